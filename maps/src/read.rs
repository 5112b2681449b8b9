//! Loads a map from a file of bounded length.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::decode::HEAD_LEN;
use crate::parse::check_head;
use crate::{ParseError, Parsed, parse};

/// The longest file that [`read`] takes: 1280 MiB. The largest map needs up to 68 bytes a cell as
/// course XML, which is 1088 MiB.
pub const MAX_FILE_BYTES: u64 = 1280 << 20;

/// Why [`read`] failed. The message does not include the path.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file cannot be opened or read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is longer than [`MAX_FILE_BYTES`].
    #[error("the file is larger than the limit of {} MiB for a map", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// The content is not a map.
    #[error(transparent)]
    Parse(#[from] ParseError),
}

/// Reads a map from a file or a pipe, as [`parse`] does from bytes.
///
/// A file that is too long or starts with binary data is refused without reading the rest.
pub fn read(path: &Path) -> Result<Parsed, ReadError> {
    let file = File::open(path)?;
    // A pipe or a device gives no length, so the reading is bounded too.
    let length = file.metadata()?.len();
    check_length(length)?;
    let mut file = file.take(MAX_FILE_BYTES + 1);

    let mut bytes = Vec::new();
    file.by_ref().take(HEAD_LEN as u64).read_to_end(&mut bytes)?;
    check_head(&bytes)?;

    bytes.try_reserve_exact(length as usize).map_err(io::Error::from)?;
    file.read_to_end(&mut bytes)?;
    check_length(bytes.len() as u64)?;
    Ok(parse(&bytes)?)
}

/// Whether a file looks as if it was meant to be a map, judging by its first 64 KiB. It tells a
/// broken map from an unrelated file. A file that cannot be read counts as a map.
pub fn resembles_a_map(path: &Path) -> bool {
    const SAMPLE_BYTES: u64 = 64 << 10;
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(SAMPLE_BYTES).read_to_end(&mut head));
    read.is_err() || crate::parse::resembles_a_map(&head)
}

fn check_length(length: u64) -> Result<(), ReadError> {
    if length > MAX_FILE_BYTES { Err(ReadError::TooLarge) } else { Ok(()) }
}
