//! Distinguishes a full disk from a program's own failure.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};

use super::text;

/// With less free space than this, a program is not blamed for failing.
const MIN_FREE_BYTES: u64 = 256 << 10;
/// The messages of Linux, macOS and Windows, in lower case.
const DISK_FULL_MESSAGES: [&str; 3] =
    ["no space left on device", "quota exceeded", "not enough space"];

/// Fails if a full disk under `folder` may have caused the failure of a program that printed `output`.
///
/// A program often deletes a partial file, and its message may be false. So the message counts only
/// if the disk cannot take the program's `allowance` of bytes.
pub(crate) fn fail_if_full(folder: &Path, output: &str, allowance: u64) -> Result<()> {
    let output = output.to_lowercase();
    let says_full = DISK_FULL_MESSAGES.iter().any(|message| output.contains(message));
    let block = vec![1; MIN_FREE_BYTES as usize];
    let mut blocks = 0..if says_full { allowance.div_ceil(MIN_FREE_BYTES) } else { 1 };
    let fill = |mut file: std::fs::File| blocks.try_for_each(|_| file.write_all(&block));
    match tempfile::tempfile_in(folder).and_then(fill) {
        Err(error) if is_full(&error) => {
            bail!("the disk of {} is full; free some space, and run this again", text::path(folder))
        }
        _ => Ok(()),
    }
}

fn is_full(error: &io::Error) -> bool {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge)
}
