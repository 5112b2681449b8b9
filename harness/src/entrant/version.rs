//! Detects that a bot has changed since it played its saved games.
//!
//! A bot's version is the hashes of the files in its folder. A plain command has no folder, so
//! everything beside the files that it names counts. That may give a false alarm, which names the
//! file.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use same_file::Handle;
use serde::{Deserialize, Serialize};

use super::files::{self, Listing, Walk};
use crate::bot::Entrant;
use crate::os::{self, Launch, toolchains};
use crate::util::{text, warn};

const MAX_FILES: usize = 50_000;
/// Past this many bytes per bot, files are compared by size and modification time.
const MAX_HASHED_BYTES: u64 = 256 << 20;

/// One bot's version, as a tournament stores it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Inventory {
    pub(crate) command: Vec<String>,
    /// Each file's hash, by its path from the bot's working directory.
    pub(crate) files: BTreeMap<String, String>,
    /// Each file's modification time, which reveals an edit that was undone within one run.
    #[serde(skip)]
    times: BTreeMap<String, SystemTime>,
}

impl Inventory {
    /// Returns whether the commands differ, or any file that both inventories list.
    pub(crate) fn contradicts(&self, other: &Self) -> bool {
        let differs = |(name, hash)| other.files.get(name).is_some_and(|its| its != hash);
        self.command != other.command || self.files.iter().any(differs)
    }
}

/// Takes inventories of a tournament's bots, caching listings and hashes.
pub(crate) struct Scanner {
    /// The canonical paths of the tournament's own files and folders.
    excluded: Vec<PathBuf>,
    /// The files that the bots' commands name. Adding one is not a change to the bot beside it.
    named: Vec<PathBuf>,
    listings: HashMap<PathBuf, Vec<PathBuf>>,
    hashes: HashMap<PathBuf, String>,
}

impl Scanner {
    pub(crate) fn new(entrants: &[Entrant], excluded: &[PathBuf]) -> Self {
        let named = entrants.iter().flat_map(Entrant::named_files).map(|it| os::real_path(&it));
        let excluded = excluded.iter().map(|path| os::real_path(path)).collect();
        Self { excluded, named: named.collect(), listings: HashMap::new(), hashes: HashMap::new() }
    }

    pub(crate) fn inventory(&mut self, launch: &Launch) -> Inventory {
        let base = launch.folder();
        let mut inventory = Inventory { command: launch.words.clone(), ..Inventory::default() };
        let (named, folders) = places(launch);
        let beside = folders.iter().flat_map(|folder| {
            Vec::from_iter(self.list(launch, &base.join(folder)).iter().map(|it| folder.join(it)))
        });
        let mut bytes = 0;
        for path in named.into_iter().chain(beside).collect::<Vec<_>>() {
            let (name, file) = (os::with_slashes(&path.to_string_lossy()), base.join(&path));
            let Ok(about) = fs::metadata(&file) else { continue };
            if inventory.files.contains_key(&name) || is_our_output(&file) {
                continue;
            }
            let time = about.modified().unwrap_or(UNIX_EPOCH);
            let hash = if bytes + about.len() <= MAX_HASHED_BYTES {
                bytes += about.len();
                let hash = || files::hash(&file).unwrap_or_default();
                self.hashes.entry(file.clone()).or_insert_with(hash).clone()
            } else {
                format!(
                    "{} bytes at {:?}",
                    about.len(),
                    time.duration_since(UNIX_EPOCH).unwrap_or_default()
                )
            };
            inventory.times.insert(name.clone(), time);
            inventory.files.insert(name, hash);
        }
        inventory
    }

    /// Returns the name of something that differs between `then` and `now`. A bot may add files to
    /// its snapshot.
    pub(crate) fn change(
        &self,
        launch: &Launch,
        then: &Inventory,
        now: &Inventory,
    ) -> Option<String> {
        let is_added = |name: &&String| {
            !then.files.contains_key(*name)
                && !launch.scope.is_snapshot
                && !self.named.contains(&os::real_path(&launch.folder().join(name)))
        };
        let altered = then.files.iter().find(|(name, hash)| now.files.get(*name) != Some(hash));
        let touched = || then.times.iter().find(|(name, time)| now.times.get(*name) != Some(time));
        let file = altered
            .map(|it| it.0)
            .or_else(|| now.files.keys().find(is_added))
            .or_else(|| Some(touched()?.0));
        file.cloned().or((then.command != now.command).then(|| "its command".into()))
    }

    fn list(&mut self, launch: &Launch, folder: &Path) -> &[PathBuf] {
        self.listings.entry(folder.into()).or_insert_with(|| {
            let walk = if launch.scope.is_snapshot { Walk::StayInside } else { Walk::FollowLinks };
            let Ok(listing) = Listing::of(folder, walk, &self.excluded, MAX_FILES) else { return Vec::new() };
            if !listing.is_complete {
                warn(format_args!(
                    "{} has over {MAX_FILES} files, so a change to the bot in it may go unnoticed; give the bot a folder of its own",
                    text::path(&os::real_path(folder))
                ));
            }
            listing.files
        })
    }
}

/// Returns the files that a command names and the folders to scan, relative to its working directory.
fn places(launch: &Launch) -> (Vec<PathBuf>, BTreeSet<PathBuf>) {
    let base = launch.folder();
    let named =
        launch.names().map(|name| Path::new(name).strip_prefix(".").unwrap_or(name.as_ref()));
    let named = named.filter(|path| base.join(path).exists() && !toolchains::includes(path));
    let named = named
        .filter(|_| !launch.scope.is_snapshot)
        .chain(launch.scope.reads.iter().map(AsRef::as_ref));
    let (mut files, folders): (Vec<_>, Vec<_>) =
        named.map(PathBuf::from).partition(|it| base.join(it).is_file());
    let targets = files
        .iter()
        .filter(|it| base.join(it).is_symlink())
        .map(|it| os::real_path(&base.join(it)));
    let beside = Vec::from_iter(
        files.iter().cloned().chain(targets).filter_map(|it| Some(it.parent()?.into())),
    );
    let mut folders = BTreeSet::from_iter(folders.into_iter().chain(beside));
    if launch.folder.is_some() || folders.is_empty() {
        folders.insert(PathBuf::new());
    }
    let installed = os::find_program(&launch.words[0], base).filter(|it| !toolchains::includes(it));
    files.extend(installed.filter(|_| !launch.words[0].contains(std::path::is_separator)));
    (files, folders)
}

/// Returns whether our stdout or stderr is redirected to `file`.
fn is_our_output(file: &Path) -> bool {
    let is_ours =
        |file: Handle| [Handle::stdout(), Handle::stderr()].iter().flatten().any(|it| *it == file);
    Handle::from_path(file).is_ok_and(is_ours)
}
