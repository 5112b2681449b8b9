//! Reads files of bounded length.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::floor::text;

/// Reads a whole file, refusing one of more than `max_mib`.
pub(crate) fn bytes(file: &Path, max_mib: u64) -> Result<Vec<u8>> {
    let cannot_read = || format!("cannot read {}", text::path(file));
    let too_large = || format!("{} is larger than the limit of {max_mib} MiB", text::path(file));
    let opened = File::open(file).with_context(cannot_read)?;
    let length = opened.metadata().with_context(cannot_read)?.len();
    ensure!(length <= max_mib << 20, too_large());
    let mut bytes = Vec::with_capacity(length as usize);
    opened.take((max_mib << 20) + 1).read_to_end(&mut bytes).with_context(cannot_read)?;
    ensure!(bytes.len() as u64 <= max_mib << 20, too_large());
    Ok(bytes)
}

/// Reads a file that a person wrote, in any encoding that a map may have.
pub(crate) fn typed(file: &Path, max_mib: u64) -> Result<String> {
    let bytes = bytes(file, max_mib)?;
    let text = explorandum_maps::decode(&bytes);
    ensure!(!text.contains('\0'), "{} is not a text file; save it as UTF-8", text::path(file));
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
