//! Copies a bot's folder for one game.
//!
//! Files are copied breadth first up to a budget, so that a game starts quickly whatever the folder
//! holds. The rest are links to the originals, which the bot can only read.

use std::collections::VecDeque;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::os::scratch;

const MAX_ENTRIES: usize = 1000;
/// A file up to this size is always copied, and the larger ones up to `MAX_BYTES` together.
const SMALL_BYTES: u64 = 64 << 10;
const MAX_BYTES: u64 = 64 << 20;

/// Copies `folder`, except for `hidden`, to the same path under `root`, and returns the copy's
/// path. The `readable` paths outside it are linked, so that a path such as `../common` still
/// works.
pub(super) fn make(
    folder: &Path,
    root: &Path,
    readable: &[PathBuf],
    hidden: &[PathBuf],
) -> io::Result<PathBuf> {
    let moved = |path: &Path| root.join(path.strip_prefix("/").unwrap_or(path));
    let (mut entries_left, mut bytes_left) = (MAX_ENTRIES, MAX_BYTES);
    let mut pending = VecDeque::from([folder.to_owned()]);
    while let Some(inner) = pending.pop_front() {
        let is_top = inner == folder;
        let max = if is_top { usize::MAX } else { entries_left + 1 };
        let mut entries = match fs::read_dir(&inner) {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => continue,
            listed => listed?.take(max).collect::<io::Result<Vec<_>>>()?,
        };
        if !is_top && (entries.len() > entries_left || inner.join("CACHEDIR.TAG").exists()) {
            symlink(&inner, moved(&inner))?;
            continue;
        }
        fs::create_dir_all(moved(&inner))?;
        entries_left = entries_left.saturating_sub(entries.len());
        entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with(scratch::PREFIX));
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries.iter().filter(|entry| !hidden.contains(&entry.path())) {
            let (path, Ok(about)) = (entry.path(), entry.metadata()) else { continue };
            if about.is_dir() {
                pending.push_back(path);
            } else if about.is_symlink() {
                symlink(fs::read_link(&path)?, moved(&path))?;
            } else if about.is_file() && about.len() <= SMALL_BYTES.max(bytes_left) {
                bytes_left = bytes_left.saturating_sub(about.len());
                match fs::copy(&path, moved(&path)) {
                    Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {}
                    copied => drop(copied?),
                }
            } else {
                symlink(&path, moved(&path))?;
            }
        }
    }
    link_outside_paths(folder, readable, moved)?;
    Ok(moved(folder))
}

fn link_outside_paths(
    folder: &Path,
    readable: &[PathBuf],
    moved: impl Fn(&Path) -> PathBuf,
) -> io::Result<()> {
    let mut outside = Vec::from_iter(readable.iter().flat_map(fs::canonicalize));
    outside.retain(|path| !path.starts_with(folder) && !folder.starts_with(path));
    outside.sort();
    outside.dedup_by(|inner, outer| inner.starts_with(outer));
    for path in outside {
        let link = moved(&path);
        fs::create_dir_all(link.parent().unwrap_or(&link))?;
        symlink(path, link)?;
    }
    Ok(())
}
