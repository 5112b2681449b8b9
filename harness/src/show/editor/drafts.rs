//! Unsaved work, kept in the user's state folder.
//!
//! A map file has a draft for each tab that has painted on it. A draft is named after its content
//! and never changes: a tab stores a new one and removes the one that it painted over. So no tab or
//! command removes work that it has not seen.

use std::cmp::Reverse;
use std::env;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use explorandum_maps::Draft;
use serde::{Deserialize, Serialize};

use super::document::digest;
use crate::os;
use crate::util::{atomic, text};

/// What a tab shows. The page sends and receives it as JSON, and a draft's file holds the same.
#[derive(Serialize, Deserialize)]
pub(super) struct Painting {
    /// The digest of the map file that was painted on.
    pub(super) version: String,
    /// How far resizing has moved that file's cells, east and south.
    pub(super) shift: [i32; 2],
    /// The cells in the text format.
    pub(super) cells: String,
}

impl Painting {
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

    /// Loads the draft called `wanted` with its name, or else the newest that can be read.
    pub(super) fn load(&self, wanted: &str) -> Option<(String, Painting)> {
        let mut entries = self.list();
        entries.sort_by_key(|entry| entry.name != wanted);
        entries.into_iter().find_map(|Entry { name, .. }| {
            let (painting, _) = Painting::parse(&fs::read(self.path(&name)).ok()?).ok()?;
            Some((name, painting))
        })
    }

    /// Stores a draft in place of the one called `replaced`, and returns its name.
    pub(super) fn store(&self, painting: &Painting, replaced: &str) -> Result<String> {
        let json = serde_json::to_vec(painting)?;
        let name = digest(&json);
        if !self.folder.exists() {
            self.prepare()?;
        }
        atomic::write(&self.path(&name), |file| file.write_all(&json))?;
        if name != replaced {
            self.remove(replaced)?;
        }
        Ok(name)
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
