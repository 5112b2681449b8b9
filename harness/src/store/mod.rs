//! A tournament's folder, and the formats of the files in it.

pub(crate) mod folder;
pub(crate) mod game_set;
pub(crate) mod inventory;
mod invocation;
pub(crate) mod manifest;
pub(crate) mod migrate;
pub(crate) mod record;
pub(crate) mod replays;
pub(crate) mod schedule;

use std::path::{Path, PathBuf};

pub(crate) use game_set::Shard;
pub(crate) use invocation::Invocation;

/// Returns the files of a folder that hold its results.
pub(crate) fn records(folder: &Path) -> [PathBuf; 2] {
    [manifest::FILE, record::FILE].map(|name| folder.join(name))
}
