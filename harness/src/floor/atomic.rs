//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::floor::text;

/// Collects bytes in a file without a name, which vanishes if the process is killed, and puts them
/// in place on [`commit`](Self::commit).
pub(crate) struct AtomicFile {
    target: PathBuf,
    spool: BufWriter<File>,
}

impl AtomicFile {
    /// Fails now, before any work is lost, if the file's folder cannot be written to.
    pub(crate) fn create(path: &Path) -> Result<Self> {
        // Follows a link, which renaming would replace.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let is_folder = target.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/");
        ensure!(!is_folder, "cannot write {}: it is a folder; name a file", text::path(path));
        let spool = if is_device(&target) {
            tempfile::tempfile()
        } else {
            tempfile::tempfile_in(folder(&target))
        };
        let spool = spool.with_context(|| {
            format!(
                "cannot write {}; check that its folder exists and is writable",
                text::path(path)
            )
        })?;
        Ok(Self { target, spool: BufWriter::new(spool) })
    }

    pub(crate) fn commit(self) -> Result<()> {
        let Self { target, spool } = self;
        put_in_place(spool, &target)
            .with_context(|| format!("cannot write {}", text::path(&target)))
    }
}

impl Write for AtomicFile {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.spool.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.spool.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.spool.flush()
    }
}

/// Writes a whole file with `fill`.
pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut AtomicFile) -> io::Result<()>,
) -> Result<()> {
    let mut file = AtomicFile::create(path)?;
    fill(&mut file).with_context(|| format!("cannot write {}", text::path(path)))?;
    file.commit()
}

/// Whether writing to `target` would replace `source`, or take its name.
pub(crate) fn would_replace(target: &Path, source: &Path) -> bool {
    same_file::is_same_file(target, source)
        .unwrap_or_else(|_| std::path::absolute(target).ok() == std::path::absolute(source).ok())
}

fn put_in_place(spool: BufWriter<File>, target: &Path) -> io::Result<()> {
    let mut spool = spool.into_inner()?;
    spool.rewind()?;
    if is_device(target) {
        return io::copy(&mut spool, &mut File::options().write(true).open(target)?).map(drop);
    }
    let mut named = temporary_in(folder(target))?;
    if let Ok(old) = fs::metadata(target) {
        named.as_file().set_permissions(old.permissions())?;
    }
    io::copy(&mut spool, named.as_file_mut())?;
    named.as_file().sync_all()?;
    named.persist(target)?;
    Ok(())
}

/// It has the permissions of any new file, and not the private ones of a temporary.
pub(crate) fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

/// A device or a pipe is written to, never replaced.
fn is_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

fn folder(file: &Path) -> &Path {
    file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
