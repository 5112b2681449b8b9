//! Atomic file writes that do not destroy a user's work, as the command and the Python module make
//! them. This module needs the Cargo feature `files`.
//!
//! A file appears whole or not at all, and replaces only an earlier output of its kind that nobody
//! has edited. A replay shows that by its own checksum. For every other kind, the checksum is kept in
//! the folder's [`ledger`].

pub mod ledger;
mod temporary;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use ledger::Checksum;
pub use temporary::{remove_temporaries, reserve, temporary_in};

/// The kind of output that carries its own checksum.
pub const REPLAY: &str = "replay";

const RENAME_TRIES: u32 = 20;
const RENAME_PAUSE: Duration = Duration::from_millis(50);

/// Whether an output of this `kind` can be written at `path` without destroying anyone's work.
pub fn may_replace(path: &Path, kind: &str) -> bool {
    let has_content = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
    !has_content || is_unedited(path, kind)
}

/// Whether the file is an output of this `kind`, byte for byte as it was written.
pub fn is_unedited(path: &Path, kind: &str) -> bool {
    match kind {
        REPLAY => is_intact_replay(path).unwrap_or(false),
        _ => ledger::lists(&resolve(path), kind),
    }
}

/// Every version of the format starts with a magic number, and ends with its checksum and a mark.
fn is_intact_replay(path: &Path) -> io::Result<bool> {
    let mut file = File::open(path)?;
    let (mut magic, mut end) = ([0; 8], [0; 12]);
    file.read_exact(&mut magic)?;
    if magic != *b"\x89XPLORE\n" {
        return Ok(false);
    }
    let body = file.metadata()?.len().saturating_sub((magic.len() + end.len()) as u64);
    let checksum = Checksum::of(magic.chain((&file).take(body)))?;
    file.read_exact(&mut end)?;
    Ok(end[..4] == checksum.crc.to_le_bytes() && end[4..] == *b"\x89XPLEND\n")
}

/// Whether a write waits until the disk has the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Durability {
    /// The write returns once the file is on the disk.
    Synced,
    /// The write may return earlier, which suits one of many files that can be regenerated.
    Cached,
}

/// Replaces `path` with `content` in one step. With a `kind`, the file is then [`is_unedited`].
///
/// # Errors
/// If it cannot be written. The old file is then unchanged.
pub fn write(
    path: &Path,
    mut content: impl Read,
    kind: Option<&str>,
    durability: Durability,
) -> io::Result<()> {
    let target = resolve(path);
    if is_device(&target) {
        return io::copy(&mut content, &mut File::options().write(true).open(target)?).map(drop);
    }
    let mut temporary = temporary_in(folder(&target))?;
    if let Ok(old) = fs::metadata(&target) {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    io::copy(&mut content, temporary.as_file_mut())?;
    if durability == Durability::Synced {
        temporary.as_file().sync_all()?;
    }
    // The ledger goes first and keeps the old entry too, so a kill leaves either file listed.
    if let Some(kind) = kind.filter(|&kind| kind != REPLAY) {
        ledger::add(&target, kind, temporary.as_file())?;
    }
    // On Windows a file that is open cannot be replaced, and a virus scanner opens each for a moment.
    for _ in 0..RENAME_TRIES {
        match fs::rename(temporary.path(), &target) {
            Err(error) if is_in_use(&error, &target) => std::thread::sleep(RENAME_PAUSE),
            renamed => return renamed.map(|()| temporary.disable_cleanup(true)),
        }
    }
    Err(io::Error::other(
        "it is read-only, or open in another program; close that, and run this again",
    ))
}

fn is_in_use(error: &io::Error, target: &Path) -> bool {
    let is_locked = || File::options().append(true).open(target).is_err() && target.is_file();
    error.kind() == io::ErrorKind::PermissionDenied || is_locked()
}

/// Resolves symlinks, since a rename would replace the link and not its target.
pub fn resolve(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// Whether `path` exists and is not a regular file. A device or a pipe is written to, never
/// replaced.
pub fn is_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// The folder that holds `file`.
pub fn folder(file: &Path) -> &Path {
    file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
