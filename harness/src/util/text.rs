//! Sanitizes and formats text that comes from users and bots.

use std::collections::{HashMap, HashSet};
use std::path::Path;

/// Makes untrusted text safe for one line of a terminal, and truncates it to `max_chars`.
pub(crate) fn printable(text: &str, max_chars: usize) -> String {
    let mut chars = text.chars().map(|ch| match ch {
        '\t' | '\n' | '\r' => ' ',
        ch if ch.is_control() || is_bidi_or_separator(ch) => char::REPLACEMENT_CHARACTER,
        ch => ch,
    });
    let mut safe: String = chars.by_ref().take(max_chars).collect();
    if chars.next().is_some() {
        safe.pop();
        safe.push('…');
    }
    safe
}

/// Makes untrusted text of several lines safe for a terminal, and keeps its first 60 lines.
pub(crate) fn printable_lines(text: &str) -> String {
    Vec::from_iter(text.lines().take(60).map(|line| printable(line, 600))).join("\n")
}

/// Returns whether `ch` is a Unicode line separator or a mark that changes text direction.
fn is_bidi_or_separator(ch: char) -> bool {
    matches!(ch, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Sanitizes and truncates a player's or a map's name for reports.
pub(crate) fn name(text: &str) -> String {
    printable(text.trim(), 40)
}

/// Sanitizes untrusted text and puts it in backticks, for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", printable(text.trim(), 80))
}

/// Sanitizes a path for a message.
pub(crate) fn path(path: &Path) -> String {
    printable(&path.to_string_lossy(), 1000)
}

/// Strips `folder` from the paths in a program's output, since the bot's author does not know that folder.
pub(crate) fn relative_to(folder: &Path, output: &str) -> String {
    let prefix = format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR);
    output.replace(&format!("{prefix}./"), "").replace(&prefix, "")
}

/// Returns a file's name without its extension.
pub(crate) fn stem(path: &Path) -> String {
    name(&path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy())
}

/// Returns a file's extension in lower case, or an empty string.
pub(crate) fn extension(file: impl AsRef<Path>) -> String {
    file.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Replaces every character that is not safe in a file name on all systems.
pub(crate) fn file_name(name: &str) -> String {
    let is_safe = |ch: char| ch.is_alphanumeric() || ch == '-';
    name.chars().map(|ch| if is_safe(ch) { ch } else { '_' }).collect()
}

/// Formats a number with its noun, as in `1 move` and `2 moves`.
pub(crate) fn count(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Numbers equal names, as `random#1` and `random#2`, so that no two are the same.
pub(crate) fn make_unique(names: &[String]) -> Vec<String> {
    let mut taken: HashSet<_> = names.iter().cloned().collect();
    let mut counts = HashMap::<&String, (u32, u32)>::new();
    names.iter().for_each(|name| counts.entry(name).or_default().0 += 1);
    let distinct = names.iter().map(|name| {
        let (uses, last_number) = counts.entry(name).or_default();
        let mut numbered = std::iter::repeat_with(|| {
            *last_number += 1;
            format!("{name}#{last_number}")
        });
        let free = (*uses > 1).then(|| numbered.find(|candidate| taken.insert(candidate.clone())));
        free.flatten().unwrap_or_else(|| name.clone())
    });
    distinct.collect()
}
