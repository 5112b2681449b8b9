//! Temporary files that the next run removes if this one is killed.
//!
//! Each is locked while it is in use, and the system drops a lock when its process ends.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::{Builder, NamedTempFile};

const PREFIX: &str = ".explorandum-tmp-";

/// Creates a temporary file in `folder`, with the permissions of any new file.
///
/// # Errors
/// If `folder` cannot be written to.
pub fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    remove_temporaries(folder);
    Builder::new().prefix(PREFIX).make_in(folder, create_locked)
}

/// Keeps other runs from reserving `name` in `folder`, for as long as the result lives.
///
/// # Errors
/// `AlreadyExists` if another run has it.
pub fn reserve(folder: &Path, name: &str) -> io::Result<NamedTempFile> {
    remove_temporaries(folder);
    Builder::new().prefix(PREFIX).suffix(name).rand_bytes(0).make_in(folder, create_locked)
}

fn create_locked(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // Before it is locked, another run may take it for a leftover. `tempfile` then tries a new name.
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(ErrorKind::AlreadyExists.into()),
        _ if !path.exists() => Err(ErrorKind::AlreadyExists.into()),
        _ => Ok(file),
    }
}

/// Removes what killed runs have left in `folder`. A process looks through each folder once.
pub fn remove_temporaries(folder: &Path) {
    static DONE: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let Ok(whole) = std::path::absolute(folder) else { return };
    // The guard is kept, so that no other thread makes a file there meanwhile.
    let mut done = DONE.lock().unwrap_or_else(PoisonError::into_inner);
    if !done.insert(whole) {
        return;
    }
    let is_temporary = |name: &OsStr| name.as_encoded_bytes().starts_with(PREFIX.as_bytes());
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_temporary(&entry.file_name())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock_shared().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
