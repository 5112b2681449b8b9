//! Temporary folders that are cleaned up even after a kill. Each is locked while in use, and a
//! later run removes the unlocked ones.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::{Context, Result};

use crate::util::text;

pub(super) const PREFIX: &str = "explorandum-tmp-";
const LOCK: &str = "lock";
const CONTENT: &str = "work";

/// A temporary folder, which is removed when it is dropped.
#[derive(Debug)]
pub(crate) struct Scratch {
    root: PathBuf,
    content: PathBuf,
    lock: Option<File>,
}

impl Scratch {
    pub(crate) fn new() -> Result<Self> {
        Self::create().with_context(|| {
            let folder = text::path(&env::temp_dir());
            format!(
                "cannot write in {folder}; free some space there, or set TMPDIR to another folder"
            )
        })
    }

    /// Creates the folder as [`new`](Self::new) does, but returns the raw I/O error.
    pub(super) fn create() -> io::Result<Self> {
        loop {
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            let root =
                builder.prefix(PREFIX).tempdir_in(dunce::canonicalize(env::temp_dir())?)?.keep();
            // Until it is locked, another run may remove it as abandoned.
            match Self::claim(root) {
                Ok(Some(scratch)) => return fs::create_dir(&scratch.content).map(|()| scratch),
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.content
    }

    /// Locks a folder, or returns `None` if another process holds it.
    fn claim(root: PathBuf) -> io::Result<Option<Self>> {
        let path = root.join(LOCK);
        let lock = File::create_new(&path).or_else(|_| File::open(&path))?;
        let is_ours = !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) && path.exists();
        Ok(is_ours.then(|| Self { content: root.join(CONTENT), root, lock: Some(lock) }))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if remove_folder(&self.content).is_ok() {
            let _ = fs::remove_file(self.root.join(LOCK));
            self.lock = None;
            let _ = fs::remove_dir(&self.root);
        }
    }
}

/// Removes the folders that killed runs have left.
pub(crate) fn remove_abandoned() {
    for entry in fs::read_dir(env::temp_dir()).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_dir())
        {
            drop(Scratch::claim(entry.path()));
        }
    }
}

/// Removes a folder if it exists, even if a bot has removed the permissions of its subfolders.
pub(crate) fn remove_folder(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            let open = fs::metadata(folder.parent().unwrap_or(folder))?.permissions();
            let mut pending = vec![folder.to_owned()];
            while let Some(inner) = pending.pop() {
                fs::set_permissions(&inner, open.clone())?;
                let entries = fs::read_dir(inner)?.flatten();
                let folders = entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_dir()));
                pending.extend(folders.map(|entry| entry.path()));
            }
            fs::remove_dir_all(folder)
        }
        removed => removed,
    }
}
