//! Tells a full disk from a program's own failure.

use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, bail};

use super::text;

/// With less room than this, no program can be blamed for failing.
const MIN_FREE_BYTES: u64 = 256 << 10;
/// As Linux, macOS and Windows word it, in lower case.
const DISK_FULL_MESSAGES: [&str; 3] =
    ["no space left on device", "quota exceeded", "not enough space"];

/// Fails if the disk of `folder` may be why a program failed that `output` this.
///
/// A program often deletes what it could not finish, and one that complains may be lying. So a complaint
/// counts if the disk cannot take the `allowance` of bytes that the program was entitled to.
pub(crate) fn fail_if_full(folder: &Path, output: &str, allowance: u64) -> Result<()> {
    let output = output.to_lowercase();
    let says_full = DISK_FULL_MESSAGES.iter().any(|message| output.contains(message));
    let mut bytes = io::repeat(1).take(if says_full { allowance } else { MIN_FREE_BYTES });
    match tempfile::tempfile_in(folder).and_then(|mut file| io::copy(&mut bytes, &mut file)) {
        Err(error) if is_full(&error) => {
            bail!("the disk of {} is full; make room, and run this again", text::path(folder))
        }
        _ => Ok(()),
    }
}

fn is_full(error: &io::Error) -> bool {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge)
}
