//! Lists, copies and hashes the files in a bot's folder.

use std::collections::{BTreeMap, VecDeque};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use sha2::{Digest, Sha256};

use crate::os::{self, toolchains};
use crate::util::outputs;

/// The file that records a folder's hashes after its last build in place.
pub(super) const BUILD_STAMP: &str = ".explorandum-build";
/// This is in 1990, which every file system and archive can store.
const LONG_AGO: Duration = Duration::from_secs(20 * 365 * 24 * 60 * 60);
/// Files and folders that tools and operating systems leave behind.
const JUNK: [&str; 15] = [
    BUILD_STAMP,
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

pub(crate) fn is_junk(name: &str) -> bool {
    JUNK.iter().any(|junk| junk.eq_ignore_ascii_case(name))
        || ["._", "~$"].iter().any(|start| name.starts_with(start))
        || [".swp", "~"].iter().any(|suffix| name.ends_with(suffix))
}

/// Returns whether a folder is a tool's cache or a tournament's. A virtual environment may be
/// tagged as a cache.
fn is_cache_or_results(folder: &Path) -> bool {
    let has = |name| folder.join(name).exists();
    (has("CACHEDIR.TAG") && !has("pyvenv.cfg")) || (has("tournament.json") && has("games.jsonl"))
}

/// How a directory walk treats symbolic links.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Walk {
    /// Follows every link, except to a toolchain, which must stay where it is installed.
    FollowLinks,
    /// Follows no link out of the folder, since an untrusted link could lead to a secret.
    StayInside,
    /// Follows no link, and includes junk and caches.
    NoFollow,
}

/// The contents of a folder, breadth first. Paths are relative to `root`.
pub(crate) struct Listing {
    root: PathBuf,
    folders: Vec<PathBuf>,
    pub(crate) files: Vec<PathBuf>,
    /// The links that were not followed, with their targets.
    links: Vec<(PathBuf, PathBuf)>,
    pub(crate) is_complete: bool,
}

impl Listing {
    /// Walks `root`, skipping the canonical paths in `excluded`, and stops after `max` entries.
    pub(crate) fn of(
        root: &Path,
        walk: Walk,
        excluded: &[PathBuf],
        max: usize,
    ) -> io::Result<Self> {
        let real_root = dunce::canonicalize(root)?;
        let (folders, files, links) = Default::default();
        let mut listing = Self { root: root.into(), folders, files, links, is_complete: false };
        // Each folder is queued with its own and its ancestors' canonical paths, to detect link cycles.
        let mut pending = VecDeque::from([(PathBuf::new(), vec![real_root.clone()])]);
        while let Some((folder, above)) = pending.pop_front() {
            let entries = match fs::read_dir(root.join(&folder)) {
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => continue,
                entries => entries?,
            };
            let mut entries =
                entries.take(max.saturating_add(1)).collect::<io::Result<Vec<_>>>()?;
            entries.sort_by_key(fs::DirEntry::file_name);
            for entry in entries {
                if listing.folders.len() + listing.files.len() + listing.links.len() >= max {
                    return Ok(listing);
                }
                let (path, is_link) = (folder.join(entry.file_name()), entry.path().is_symlink());
                if walk == Walk::NoFollow && is_link {
                    listing.links.push((path, fs::read_link(entry.path())?));
                    continue;
                }
                let Ok(real) = dunce::canonicalize(entry.path()) else { continue };
                let is_unwanted =
                    is_junk(&entry.file_name().to_string_lossy()) || is_cache_or_results(&real);
                if excluded.contains(&real) || (walk != Walk::NoFollow && is_unwanted) {
                    continue;
                }
                let is_hidden =
                    || excluded.iter().any(|it| real.starts_with(it) && !real_root.starts_with(it));
                let leads_out = !real.starts_with(&real_root) || (is_link && is_hidden());
                if is_link && leads_out && (walk == Walk::StayInside || toolchains::includes(&real))
                {
                    listing.links.push((path, real));
                } else if real.is_file() {
                    listing.files.push(path);
                } else if real.is_dir() && !above.contains(&real) {
                    listing.folders.push(path.clone());
                    pending.push_back((path, [&above[..], &[real]].concat()));
                }
            }
        }
        listing.is_complete = true;
        Ok(listing)
    }

    /// Returns the files' paths, with forward slashes.
    pub(crate) fn names(&self) -> Vec<String> {
        self.files.iter().map(|path| os::with_slashes(&path.to_string_lossy())).collect()
    }

    /// Returns the SHA-256 of each file, by its name.
    pub(crate) fn hashes(&self) -> io::Result<BTreeMap<String, String>> {
        let hashes = self.files.iter().map(|path| hash(&self.root.join(path)));
        self.names().into_iter().zip(hashes).map(|(name, hash)| Ok((name, hash?))).collect()
    }

    /// Copies everything to `place`, and returns the listing of the copy.
    pub(crate) fn copy_to(self, place: &Path) -> io::Result<Self> {
        let parents = self.files.iter().filter_map(|file| file.parent());
        for folder in parents.chain(self.folders.iter().map(AsRef::as_ref)).chain(["".as_ref()]) {
            fs::create_dir_all(place.join(folder))?;
        }
        self.files
            .iter()
            .try_for_each(|it| fs::copy(self.root.join(it), place.join(it)).map(drop))?;
        self.links.iter().try_for_each(|(link, target)| os::symlink(target, &place.join(link)))?;
        Ok(Self { root: place.into(), ..self })
    }
}

pub(crate) fn hash(file: &Path) -> io::Result<String> {
    let mut hash = Sha256::new();
    io::copy(&mut File::open(file)?, &mut hash)?;
    Ok(format!("{:x}", hash.finalize()))
}

/// Sets a file's modification time far back, so that `make` rebuilds it.
pub(super) fn backdate(file: &Path) {
    let opened = File::options().write(true).open(file).or_else(|_| File::open(file));
    let _ = opened.and_then(|file| file.set_modified(UNIX_EPOCH + LONG_AGO));
}

pub(super) fn is_binary(file: &Path) -> bool {
    outputs::head(file).is_ok_and(|head| head.contains(&0))
}
