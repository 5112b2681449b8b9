//! `bot-files.json`: the version of each bot that is a process.

use std::path::Path;

use anyhow::{Context, Result};

use crate::entrant::version::Inventory;
use crate::util::{atomic, input, json, text};

const FILE: &str = "bot-files.json";
const MAX_MIB: u64 = 1024;

/// Reads the inventories, by bot. A folder from the first release has none.
pub(crate) fn read(folder: &Path) -> Result<Vec<Option<Inventory>>> {
    let path = folder.join(FILE);
    if !path.exists() {
        return Ok(Vec::new());
    }
    serde_json::from_slice(&input::bytes(&path, MAX_MIB)?)
        .with_context(|| format!("{} is damaged; restore it, or remove it", text::path(&path)))
}

pub(crate) fn write(inventories: &[Option<Inventory>], folder: &Path) -> Result<()> {
    if inventories.iter().all(Option::is_none) {
        return Ok(());
    }
    atomic::write(&folder.join(FILE), |file| json::write_line(file, &inventories))
}
