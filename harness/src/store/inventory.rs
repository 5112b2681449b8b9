//! The hashes of one bot's files, as a tournament folder keeps them in `bot-files.json`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::util::{atomic, input, json, text};

const FILE: &str = "bot-files.json";
const MAX_MIB: u64 = 1024;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Inventory {
    pub(crate) command: Vec<String>,
    /// By the path from the folder that it runs in.
    pub(crate) files: BTreeMap<String, String>,
    /// Those that the bot writes itself, which are not among the `files`.
    pub(crate) written: BTreeSet<String>,
    /// Whether the run came to its end, and so listed all that the bot had made.
    pub(crate) is_complete: bool,
}

impl Inventory {
    /// One for each entrant that is a process. A folder of an earlier release has none.
    pub(crate) fn read(folder: &Path) -> Result<Vec<Option<Self>>> {
        let path = folder.join(FILE);
        if !path.exists() {
            return Ok(Vec::new());
        }
        serde_json::from_slice(&input::bytes(&path, MAX_MIB)?)
            .with_context(|| format!("{} is damaged; restore it, or remove it", text::path(&path)))
    }

    pub(crate) fn write(inventories: &[Option<Self>], folder: &Path) -> Result<()> {
        if inventories.iter().all(Option::is_none) {
            return Ok(());
        }
        atomic::write(&folder.join(FILE), |file| json::write_line(file, &inventories))
    }

    /// Whether another shard played another version, going by the files that both know.
    pub(crate) fn contradicts(&self, other: &Self) -> bool {
        let differs = |(name, hash)| other.files.get(name).is_some_and(|its| its != hash);
        self.command != other.command || self.files.iter().any(differs)
    }
}
