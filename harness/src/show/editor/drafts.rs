//! Unsaved work, kept in the user's state folder.
//!
//! A map file has a draft for each tab that has painted on it. A tab names its own draft and writes
//! no other, even if it began from another.

use std::cmp::Reverse;
use std::env;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, ensure};
use explorandum_maps::Draft;
use serde::{Deserialize, Serialize};

use super::document::{Original, digest};
use crate::os;
use crate::util::{atomic, random_seed, text};

/// What a tab shows. The page sends and receives it as JSON, and a draft's file holds the same.
#[derive(Serialize, Deserialize)]
pub(super) struct Painting {
    /// The digest of the map file that was painted on.
    pub(super) version: String,
    /// How far resizing has moved that file's cells, east and south.
    pub(super) shift: [i32; 2],
    /// The cells in the text format.
    pub(super) cells: String,
    /// Without one, Save rewrites the file as it then is.
    pub(super) original: Option<Original>,
}

impl Painting {
    /// Says whether `saved` has every change that this makes to `file`.
    pub(super) fn is_within(&self, saved: &Self, file: &str) -> bool {
        let [ours, theirs, old] = [&self.cells, &saved.cells, file].map(str::as_bytes);
        let shape = |cells: &str| (cells.len(), cells.find('\n'));
        let is_aligned = self.version == saved.version
            && [self.shift, saved.shift] == [[0, 0]; 2]
            && [shape(&self.cells), shape(&saved.cells)] == [shape(file); 2];
        ours == theirs
            || is_aligned && (0..old.len()).all(|at| ours[at] == old[at] || ours[at] == theirs[at])
    }

    pub(super) fn parse(json: &[u8]) -> Result<(Self, Draft)> {
        let painting: Self = serde_json::from_slice(json)?;
        let draft = Draft::parse(painting.cells.as_bytes())?;
        Ok((Self { cells: draft.to_string(), ..painting }, draft))
    }
}

#[derive(Serialize)]
pub(super) struct Entry {
    name: String,
    /// When it was stored, in milliseconds since 1970.
    time: u64,
}

/// The drafts of one map file.
pub(super) struct DraftStore {
    folder: PathBuf,
    /// The start of each draft's file name: the digest of the map's path.
    prefix: String,
}

impl DraftStore {
    pub(super) fn new(map: &Path) -> Result<Self> {
        let variable =
            |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let state = variable("XDG_STATE_HOME")
            .or_else(|| variable("LOCALAPPDATA"))
            .or_else(|| Some(env::home_dir()?.join(".local/state")))
            .context("there is no home folder for drafts; set XDG_STATE_HOME to a folder")?;
        let prefix = digest(os::real_path(map).as_os_str().as_encoded_bytes()) + "-";
        Ok(Self { folder: state.join("explorandum").join("drafts"), prefix })
    }

    /// Makes the folder if it is missing, and opens the file that Save locks.
    pub(super) fn prepare(&self) -> Result<File> {
        fs::create_dir_all(&self.folder)
            .and_then(|()| os::make_private(&self.folder))
            .and_then(|()| {
                File::options()
                    .write(true)
                    .create(true)
                    .truncate(false)
                    .open(self.folder.join("lock"))
            })
            .with_context(|| {
                let folder = text::path(&self.folder);
                format!("cannot keep drafts in {folder}; set XDG_STATE_HOME to a writable folder")
            })
    }

    /// Returns the secret of this map's address. It is the same whenever the port is, so that an
    /// open tab works again after a restart, and never on another map.
    pub(super) fn secret(&self, port: u16) -> Result<String> {
        let _lock = self.prepare().inspect(|file| drop(file.lock()))?;
        let path = self.folder.join("key");
        let mut key = fs::read_to_string(&path).unwrap_or_default();
        if key.is_empty() {
            key = format!("{:016x}{:016x}", random_seed()?, random_seed()?);
            atomic::write(&path, |file| file.write_all(key.as_bytes()))?;
        }
        Ok(digest(format!("{key}{}{port}", self.prefix).as_bytes()))
    }

    /// Lists the drafts, newest first.
    pub(super) fn list(&self) -> Vec<Entry> {
        let entry = |file: fs::DirEntry| {
            let name = file.file_name().to_str()?.strip_prefix(&self.prefix)?.into();
            let time = file.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
            Some(Entry { name, time: time.as_millis() as u64 })
        };
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut entries = Vec::from_iter(files.filter_map(entry));
        entries.sort_by_key(|entry| Reverse(entry.time));
        entries
    }

    /// Reads the drafts that can be read, with their names: `first`, and then the newest.
    pub(super) fn load(&self, first: &str) -> impl Iterator<Item = (String, Painting)> {
        let mut entries = self.list();
        entries.sort_by_key(|entry| entry.name != first);
        entries.into_iter().filter_map(|Entry { name, .. }| {
            let (painting, _) = Painting::parse(&fs::read(self.path(&name)).ok()?).ok()?;
            Some((name, painting))
        })
    }

    pub(super) fn store(&self, painting: &Painting, name: &str) -> Result<()> {
        let is_valid = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        ensure!(is_valid && !name.is_empty(), "a draft's name is letters, digits and hyphens");
        let json = serde_json::to_vec(painting)?;
        if !self.folder.exists() {
            self.prepare()?;
        }
        atomic::write(&self.path(name), |file| file.write_all(&json))
    }

    /// Does nothing if there is no such draft.
    pub(super) fn remove(&self, name: &str) -> Result<()> {
        // Only a listed name becomes a path.
        if !self.list().iter().any(|entry| entry.name == name) {
            return Ok(());
        }
        match fs::remove_file(self.path(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.context("cannot remove the old draft"),
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{}{name}", self.prefix))
    }
}
