//! Programs on `PATH`, and locks.

use std::fs::{self, File, Permissions, TryLockError};
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};
use std::{env, io};

use crate::util::{text, warn};

pub(crate) fn is_executable(file: &Path) -> bool {
    path::absolute(file).is_ok_and(|file| which::which(file).is_ok())
}

/// Gives execute permission to whoever can read `file`, if its file system has modes.
pub(crate) fn make_executable(file: &File) {
    if let Ok(mode) = file.metadata().map(|metadata| metadata.permissions().mode()) {
        let _ = file.set_permissions(Permissions::from_mode(mode | (mode & 0o444) >> 2));
    }
}

/// Returns the program that a command's first word runs, as a shell in `folder` would find it.
pub(crate) fn find_program(word: &str, folder: &Path) -> Option<PathBuf> {
    which::which_in(word, env::var_os("PATH"), env::current_dir().ok()?.join(folder)).ok()
}

/// Opens or creates a file with a lock that allows readers. Fails with `WouldBlock` if another run holds it.
pub(crate) fn lock_for_writing(path: &Path) -> io::Result<File> {
    let file = File::options().append(true).create(true).open(path)?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock)?,
        Err(TryLockError::Error(error)) => warn(format_args!(
            "cannot lock {}: {error}; see that no other run uses it",
            text::path(path)
        )),
    }
    Ok(file)
}

/// Accepts any name, as Unix does.
pub(crate) fn check_new_path(_: &Path) -> Result<(), String> {
    Ok(())
}

/// Lets only its owner open a file or folder.
pub(crate) fn make_private(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(if path.is_dir() { 0o700 } else { 0o600 }))
}
