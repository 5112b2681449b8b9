//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf, is_separator};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::util::text;

const RENAME_TRIES: u32 = 20;
const RENAME_PAUSE: Duration = Duration::from_millis(50);

/// Collects bytes in a file without a name, which vanishes if the process is killed, and puts them
/// in place on [`commit`](Self::commit).
pub(crate) struct AtomicFile {
    /// `None` for standard output.
    target: Option<PathBuf>,
    spool: BufWriter<File>,
}

impl AtomicFile {
    /// Fails now, before any work is lost, if the file's folder cannot be written to.
    pub(crate) fn create(path: &Path) -> Result<Self> {
        // Follows a link, which renaming would replace.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let is_folder = target.is_dir() || path.to_string_lossy().ends_with(is_separator);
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
        Ok(Self { target: Some(target), spool: BufWriter::new(spool) })
    }

    pub(super) fn stdout() -> Result<Self> {
        let spool = tempfile::tempfile().context("cannot make a temporary file")?;
        Ok(Self { target: None, spool: BufWriter::new(spool) })
    }

    pub(crate) fn is_stdout(&self) -> bool {
        self.target.is_none()
    }

    /// Writes the rest with `fill`, and commits.
    pub(crate) fn fill(mut self, fill: impl FnOnce(&mut Self) -> io::Result<()>) -> Result<()> {
        fill(&mut self).with_context(|| cannot_write(self.target.as_deref()))?;
        self.commit()
    }

    pub(crate) fn commit(mut self) -> Result<()> {
        let failed = || cannot_write(self.target.as_deref());
        self.spool.rewind().with_context(failed)?;
        let spool = self.spool.get_mut();
        match &self.target {
            Some(target) => put_in_place(spool, target).with_context(failed),
            None => Ok(io::copy(spool, &mut io::stdout()).and_then(|_| io::stdout().flush())?),
        }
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

/// Writes a whole file that is the harness's own. What a user names goes through `Outputs`.
pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut AtomicFile) -> io::Result<()>,
) -> Result<()> {
    AtomicFile::create(path)?.fill(fill)
}

fn cannot_write(target: Option<&Path>) -> String {
    format!("cannot write {}", target.map_or("a temporary file".into(), text::path))
}

fn put_in_place(spool: &mut File, target: &Path) -> io::Result<()> {
    if is_device(target) {
        return io::copy(spool, &mut File::options().write(true).open(target)?).map(drop);
    }
    let mut named = temporary_in(folder(target))?;
    if let Ok(old) = fs::metadata(target) {
        named.as_file().set_permissions(old.permissions())?;
    }
    io::copy(spool, named.as_file_mut())?;
    named.as_file().sync_all()?;
    let mut named = named.into_temp_path();
    // On Windows a file that is open cannot be replaced, and a virus scanner opens each for a moment.
    for _ in 0..RENAME_TRIES {
        match fs::rename(&named, target) {
            Err(error) if is_in_use(&error, target) => std::thread::sleep(RENAME_PAUSE),
            renamed => return renamed.map(|()| named.disable_cleanup(true)),
        }
    }
    Err(io::Error::other(
        "it is read-only, or open in another program; close that, and run this again",
    ))
}

fn is_in_use(error: &io::Error, target: &Path) -> bool {
    let is_locked = || File::options().append(true).open(target).is_err() && target.exists();
    error.kind() == io::ErrorKind::PermissionDenied || is_locked()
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

/// As [`write`], for one of many files that can be made again. It does not wait for the disk.
pub(crate) fn write_quickly(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        fs::create_dir_all(folder(path))?;
        let mut file = temporary_in(folder(path))?;
        file.write_all(bytes)?;
        Ok(file.persist(path).map(drop)?)
    };
    write().with_context(|| cannot_write(Some(path)))
}
