//! The map file that is being edited, as it was when it was read.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use explorandum_engine::{Offset, Size};
use explorandum_maps::{Draft, Format, MAX_FILE_BYTES};
use sha2::{Digest, Sha256};

use crate::util::{input, text};

const BLANK_WIDTH: u32 = 40;
const BLANK_HEIGHT: u32 = 30;

pub(super) struct Document<'a> {
    path: &'a Path,
    /// A missing file counts as empty.
    pub(super) bytes: Vec<u8>,
}

impl<'a> Document<'a> {
    pub(super) fn read(path: &'a Path) -> Result<Self> {
        let shown = text::path(path);
        if !path.try_exists().with_context(|| format!("cannot read {shown}"))? {
            return Ok(Self { path, bytes: Vec::new() });
        }
        ensure!(path.is_file(), "{shown} is not a regular file; give the path of a map file");
        Ok(Self { path, bytes: input::bytes(path, MAX_FILE_BYTES >> 20)? })
    }

    /// Returns the file's cells, or open sea for an empty file.
    pub(super) fn cells(&self) -> Result<Draft> {
        if self.bytes.is_empty() {
            return Ok(Draft::new(Size::new(BLANK_WIDTH, BLANK_HEIGHT)?));
        }
        Draft::parse(&self.bytes)
            .with_context(|| format!("cannot load the map {}", text::path(self.path)))
    }

    /// Returns the bytes to save. A file that holds no map gets the format of its extension.
    pub(super) fn with_cells(&self, cells: &Draft, [x, y]: [i32; 2]) -> Result<Vec<u8>> {
        if Draft::parse(&self.bytes).is_ok() {
            return Ok(cells.rewrite(&self.bytes, Offset::new(x, y))?);
        }
        let extension = self.path.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(cells.to_bytes(match extension.to_str() {
            Some("xml") => Format::Xml,
            Some("bin") => Format::Packed,
            _ => Format::Text,
        })?)
    }
}

/// Returns the first half of the SHA-256, in hexadecimal.
pub(super) fn digest(bytes: &[u8]) -> String {
    format!("{:.32x}", Sha256::digest(bytes))
}
