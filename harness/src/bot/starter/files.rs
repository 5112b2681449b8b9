//! Creates a set of files, either all or none.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::util::{atomic, text};

/// Creates each file, given as its path in `folder` and its text.
pub(super) fn create_all(folder: &Path, files: &[(&str, String)]) -> Result<()> {
    for path in files.iter().map(|(name, _)| folder.join(name)) {
        ensure!(
            path.symlink_metadata().is_err(),
            "{} already exists, so nothing was written; name another folder",
            text::path(&path)
        );
    }
    let mut created = Created::default();
    let outcome = files.iter().try_for_each(|(name, content)| {
        let path = folder.join(name);
        created.add(&path, content).with_context(|| format!("cannot write {}", text::path(&path)))
    });
    outcome.inspect_err(|_| created.remove())
}

/// The files and folders made so far, in order.
#[derive(Default)]
struct Created(Vec<PathBuf>);

impl Created {
    fn add(&mut self, path: &Path, text: &str) -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        self.add_folders(folder)?;
        let mut file = atomic::temporary_in(folder)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist_noclobber(path)?;
        self.0.push(path.into());
        Ok(())
    }

    fn add_folders(&mut self, innermost: &Path) -> io::Result<()> {
        let mut folder = PathBuf::new();
        for part in innermost.components() {
            folder.push(part);
            if folder.is_dir() {
                continue;
            }
            if folder.exists() {
                return Err(io::Error::other(format!("{} is not a folder", text::path(&folder))));
            }
            fs::create_dir(&folder)?;
            self.0.push(folder.clone());
        }
        Ok(())
    }

    fn remove(self) {
        for path in self.0.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}
