//! Text that comes from users and bots.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Untrusted text made safe for one line of a terminal, and cut to `max_chars`.
pub(crate) fn printable(text: &str, max_chars: usize) -> String {
    let mut symbols = text.chars().map(|symbol| match symbol {
        '\t' | '\n' | '\r' => ' ',
        symbol if symbol.is_control() || rearranges_text(symbol) => char::REPLACEMENT_CHARACTER,
        symbol => symbol,
    });
    let mut safe: String = symbols.by_ref().take(max_chars).collect();
    if symbols.next().is_some() {
        safe.pop();
        safe.push('…');
    }
    safe
}

/// Line separators, and the marks that reverse the direction of what follows.
fn rearranges_text(symbol: char) -> bool {
    matches!(symbol, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A player's or map's name as reports show it.
pub(crate) fn name(text: &str) -> String {
    printable(text.trim(), 40)
}

/// Untrusted text in backticks, for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", printable(text.trim(), 80))
}

/// A path for a message.
pub(crate) fn path(path: &Path) -> String {
    printable(&path.to_string_lossy(), 1000)
}

/// A file's name without its extension.
pub(crate) fn stem(path: &Path) -> String {
    name(&path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy())
}

/// A name with only the characters that are safe in a file name on any system.
pub(crate) fn file_name(name: &str) -> String {
    let is_safe = |symbol: char| symbol.is_alphanumeric() || symbol == '-';
    name.chars().map(|symbol| if is_safe(symbol) { symbol } else { '_' }).collect()
}

/// Text for the body or an attribute of a page.
pub(crate) fn html(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

/// `1 move`, `2 moves`.
pub(crate) fn count(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Reads a whole file, refusing one of more than `max_mib`.
pub(crate) fn read_bytes(file: &Path, max_mib: u64) -> Result<Vec<u8>> {
    let cannot_read = || format!("cannot read {}", path(file));
    let too_large = || format!("{} is larger than the limit of {max_mib} MiB", path(file));
    let opened = File::open(file).with_context(cannot_read)?;
    let length = opened.metadata().with_context(cannot_read)?.len();
    ensure!(length <= max_mib << 20, too_large());
    let mut bytes = Vec::with_capacity(length as usize);
    opened.take((max_mib << 20) + 1).read_to_end(&mut bytes).with_context(cannot_read)?;
    ensure!(bytes.len() as u64 <= max_mib << 20, too_large());
    Ok(bytes)
}

/// Reads a file that a person wrote, in UTF-8, UTF-16 or Windows-1252.
pub(crate) fn read(file: &Path, max_mib: u64) -> Result<String> {
    let bytes = read_bytes(file, max_mib)?;
    let unmarked = match str::from_utf8(&bytes) {
        Ok(_) => encoding_rs::UTF_8,
        Err(_) => encoding_rs::WINDOWS_1252,
    };
    // A byte-order mark overrides the guess.
    let (text, ..) = unmarked.decode(&bytes);
    ensure!(!text.contains('\0'), "{} is not a text file; save it as UTF-8", path(file));
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
