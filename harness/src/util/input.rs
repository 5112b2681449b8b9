//! Reads files of bounded length.

use std::borrow::Cow;
use std::fs::File;
use std::io::{Read, Take};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use crate::util::text;

/// Opens a file, refusing one of more than `max_mib`. An endless stream is cut off just past that.
pub(crate) fn open(file: &Path, max_mib: u64) -> Result<Take<File>> {
    let opened = File::open(file).with_context(|| cannot_read(file))?;
    let length = opened.metadata().with_context(|| cannot_read(file))?.len();
    ensure!(length <= max_mib << 20, too_large(file, max_mib));
    Ok(opened.take((max_mib << 20) + 1))
}

/// Reads a whole file, refusing one of more than `max_mib`.
pub(crate) fn bytes(file: &Path, max_mib: u64) -> Result<Vec<u8>> {
    let mut opened = open(file, max_mib)?;
    let mut bytes =
        Vec::with_capacity(opened.get_ref().metadata().map_or(0, |file| file.len() as usize));
    opened.read_to_end(&mut bytes).with_context(|| cannot_read(file))?;
    ensure!(opened.limit() > 0, too_large(file, max_mib));
    Ok(bytes)
}

fn cannot_read(file: &Path) -> String {
    format!("cannot read {}", text::path(file))
}

pub(crate) fn too_large(file: &Path, max_mib: u64) -> String {
    format!("{} is larger than the limit of {max_mib} MiB", text::path(file))
}

/// Reads a text file in any encoding that a map may have, and normalizes its line endings.
pub(crate) fn read_text(file: &Path, max_mib: u64) -> Result<String> {
    let bytes = bytes(file, max_mib)?;
    let text = match explorandum_maps::decode(&bytes) {
        // The bytes are already UTF-8, and may be too large to copy.
        Cow::Borrowed(text) if text.len() == bytes.len() => String::from_utf8(bytes)?,
        text => text.into_owned(),
    };
    ensure!(!text.contains('\0'), "{} is not a text file; save it as UTF-8", text::path(file));
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

pub(crate) const BACKSLASH: &str = "between double quotes a backslash begins an escape, so write a path with / or put it in single quotes";

/// Reads a handwritten TOML file. An error gives the line, and a fix or else the expected `form`.
pub(crate) fn toml<T: serde::de::DeserializeOwned>(
    file: &Path,
    max_mib: u64,
    form: &str,
) -> Result<T> {
    let content = read_text(file, max_mib)?;
    toml::from_str(&content).map_err(|error| {
        let before = content.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        let text = content.lines().nth(line - 1).unwrap_or_default();
        let fix = if text.contains('\u{a0}') {
            "the line has a non-breaking space, so type it again"
        } else if text.contains(['“', '”', '‘', '’']) {
            "the line has curly quotes, so type straight ones"
        } else if text.contains('\\') {
            BACKSLASH
        } else {
            form
        };
        let cause = text::printable(error.message().trim(), 200);
        anyhow!("{}, line {line}: {cause}; {fix}", text::path(file))
    })
}
