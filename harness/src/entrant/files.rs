//! The files in an entrant's folder, and their hashes.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::os;

/// What tools and systems leave about.
const LITTER: [&str; 14] = [
    ".DS_Store",
    ".git",
    ".hg",
    ".idea",
    ".ipynb_checkpoints",
    ".mypy_cache",
    ".pytest_cache",
    ".vs",
    ".vscode",
    "Thumbs.db",
    "__MACOSX",
    "__pycache__",
    "desktop.ini",
    "nohup.out",
];
/// A folder with one of these holds a tool's cache, or a tournament.
const NOT_A_BOTS: [&str; 2] = ["CACHEDIR.TAG", "games.jsonl"];

pub(crate) fn is_litter(name: &str) -> bool {
    LITTER.iter().any(|litter| litter.eq_ignore_ascii_case(name))
        || ["._", "~$"].iter().any(|start| name.starts_with(start))
        || [".swp", "~"].iter().any(|ending| name.ends_with(ending))
}

pub(crate) fn is_a_bots(entry: &fs::DirEntry) -> bool {
    !is_litter(&entry.file_name().to_string_lossy())
        && !NOT_A_BOTS.iter().any(|sign| entry.path().join(sign).exists())
}

/// The files and folders in `root`, through links too and relative to it, unless there are over `most`.
pub(crate) fn list(root: &Path, most: usize) -> io::Result<Option<Vec<PathBuf>>> {
    let mut found = Vec::new();
    // Each with the folders above it, without links, so that a loop of them ends.
    let mut pending = vec![(PathBuf::new(), HashSet::from([fs::canonicalize(root)?]))];
    while let Some((folder, above)) = pending.pop() {
        for entry in fs::read_dir(root.join(&folder))? {
            let entry = entry?;
            let Some(real) = fs::canonicalize(entry.path()).ok().filter(|_| is_a_bots(&entry))
            else {
                continue;
            };
            let path = folder.join(entry.file_name());
            if real.is_dir() && !above.contains(&real) {
                pending.push((path.clone(), above.iter().cloned().chain([real]).collect()));
            } else if !real.is_file() {
                continue;
            }
            found.push(path);
            if found.len() > most {
                return Ok(None);
            }
        }
    }
    found.sort();
    Ok(Some(found))
}

/// Of those that are files, by their paths with slashes.
pub(crate) fn hashes(root: &Path, paths: &[PathBuf]) -> io::Result<BTreeMap<String, String>> {
    let files = paths.iter().filter(|path| root.join(path).is_file());
    files
        .map(|path| Ok((os::with_slashes(&path.to_string_lossy()), hash(&root.join(path))?)))
        .collect()
}

pub(crate) fn hash(file: &Path) -> io::Result<String> {
    let mut hash = Sha256::new();
    io::copy(&mut File::open(file)?, &mut hash)?;
    Ok(format!("{:x}", hash.finalize()))
}
