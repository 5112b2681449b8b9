//! The map file that is being edited, as it was when it was read.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use explorandum_engine::{Offset, Size};
use explorandum_maps::{Draft, Format, MAX_FILE_BYTES};
use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::util::{input, text};

const BLANK_WIDTH: u32 = 40;
const BLANK_HEIGHT: u32 = 30;
/// An original travels with every stroke, so a larger file has none.
const MAX_ORIGINAL_BYTES: usize = 16 << 20;

/// The file as a tab first opened it. Every Save rewrites this, so its comments outlast both a
/// resize that is undone and a file that breaks.
#[derive(Serialize, Deserialize)]
pub(super) struct Original {
    /// Deflated, in Base64.
    bytes: String,
    /// How far the saves since then have moved its cells, east and south.
    pub(super) shift: [i32; 2],
}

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

    /// Returns the cells that the file holds, or why it holds none.
    pub(super) fn map(&self) -> Result<Draft> {
        ensure!(!self.bytes.is_empty(), "{} is missing or empty", text::path(self.path));
        self.cells()
    }

    /// Returns the file's cells, or open sea for an empty file.
    pub(super) fn cells(&self) -> Result<Draft> {
        if self.bytes.is_empty() {
            return Ok(Draft::new(Size::new(BLANK_WIDTH, BLANK_HEIGHT)?));
        }
        Draft::parse(&self.bytes)
            .with_context(|| format!("cannot load the map {}", text::path(self.path)))
    }

    pub(super) fn to_original(&self) -> Option<Original> {
        (self.bytes.len() <= MAX_ORIGINAL_BYTES).then(|| Original {
            bytes: BASE64_STANDARD.encode(deflate::compress_to_vec(&self.bytes, 1)),
            shift: [0, 0],
        })
    }

    pub(super) fn from_original(path: &'a Path, original: &Original) -> Option<Self> {
        let deflated = BASE64_STANDARD.decode(&original.bytes).ok()?;
        let bytes = inflate::decompress_to_vec_with_limit(&deflated, MAX_ORIGINAL_BYTES).ok()?;
        Some(Self { path, bytes })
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
