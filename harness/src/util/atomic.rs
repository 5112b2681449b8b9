//! Writes files atomically.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result, ensure};
pub(crate) use explorandum_engine::files::temporary_in;
use explorandum_engine::files::{self, Durability};

use super::outputs::ReplacePolicy;
use super::text;

/// Collects bytes in an anonymous temporary file, which vanishes if the process is killed, and puts
/// them in place on [`commit`](Self::commit).
pub(crate) struct AtomicFile {
    /// The destination, or `None` for standard output.
    target: Option<PathBuf>,
    spool: BufWriter<File>,
    /// What the file may replace, if it is one of the command's outputs.
    pub(super) policy: Option<ReplacePolicy>,
}

impl AtomicFile {
    /// Starts a file. It fails now, before any work is lost, if the folder is not writable.
    pub(crate) fn create(path: &Path) -> Result<Self> {
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(is_separator);
        ensure!(!is_folder, "cannot write {}: it is a folder; name a file", text::path(path));
        let spool = if files::is_device(path) {
            tempfile::tempfile()
        } else {
            tempfile::tempfile_in(files::folder(&files::resolve(path)))
        };
        let spool = spool.with_context(|| {
            format!(
                "cannot write {}; check that its folder exists and is writable",
                text::path(path)
            )
        })?;
        Ok(Self { target: Some(path.into()), spool: BufWriter::new(spool), policy: None })
    }

    pub(super) fn stdout() -> Result<Self> {
        let spool = tempfile::tempfile().context("cannot make a temporary file")?;
        Ok(Self { target: None, spool: BufWriter::new(spool), policy: None })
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
        let Some(target) = &self.target else {
            return Ok(io::copy(spool, &mut io::stdout()).and_then(|_| io::stdout().flush())?);
        };
        // The old file may have been edited while the work went on.
        self.policy.map(|policy| policy.check(target)).transpose()?;
        let kind = self.policy.map(|policy| policy.kind.name);
        files::write(target, spool, kind, Durability::Synced).with_context(failed)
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

/// Writes one of the harness's internal files. A file that the user names goes through `Outputs`.
pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut AtomicFile) -> io::Result<()>,
) -> Result<()> {
    AtomicFile::create(path)?.fill(fill)
}

/// Writes a file that can be regenerated, without an fsync. With a `kind`, it is listed in the ledger.
pub(crate) fn write_cached(path: &Path, bytes: &[u8], kind: Option<&str>) -> Result<()> {
    fs::create_dir_all(files::folder(path))
        .and_then(|()| files::write(path, bytes, kind, Durability::Cached))
        .with_context(|| cannot_write(Some(path)))
}

fn cannot_write(target: Option<&Path>) -> String {
    format!("cannot write {}", target.map_or("a temporary file".into(), text::path))
}
