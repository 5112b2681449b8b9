//! The folder of unpacked submissions. Taking uploads in again loses nothing that was mended there.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::entrant::files;
use crate::entrant::fingerprint;
use crate::util::{Usage, atomic, inform, input, json, text};

const INDEX: &str = ".unpacked.json";
const LONGEST_NAME: usize = 60;

pub(super) struct Shelf {
    root: PathBuf,
    /// Each folder's hash as it was unpacked.
    unpacked: BTreeMap<String, String>,
    taken: HashSet<String>,
}

impl Shelf {
    pub(super) fn open(root: &Path) -> Result<Self> {
        let shown = text::path(root);
        let index = root.join(INDEX);
        let is_unused =
            fs::read_dir(root).map_or(!root.exists(), |mut entries| entries.next().is_none());
        ensure!(
            is_unused || index.is_file(),
            Usage(format!(
                "the bots would be unpacked in {shown}, which has other files; give -o another name"
            ))
        );
        fs::create_dir_all(root).with_context(|| format!("cannot create {shown}"))?;
        let unpacked =
            input::bytes(&index, 16).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let shelf = Self {
            root: root.into(),
            unpacked: unpacked.unwrap_or_default(),
            taken: HashSet::new(),
        };
        shelf.save().map(|()| shelf)
    }

    /// A folder to unpack in, which can then be moved into place.
    pub(super) fn scratch(&self) -> Result<TempDir> {
        tempfile::tempdir_in(&self.root)
            .with_context(|| format!("cannot write in {}", text::path(&self.root)))
    }

    /// Gives the entrant's folder, and its path from the roster.
    pub(super) fn put(&mut self, entrant: &str, fresh: TempDir) -> Result<(PathBuf, String)> {
        let name = self.name_for(entrant);
        let place = self.root.join(&name);
        let new = hash(fresh.path())?;
        let old = self.unpacked.insert(name.clone(), new.clone());
        if old.as_ref() != Some(&new) || !place.exists() {
            let cannot_replace = || format!("cannot replace {}", text::path(&place));
            clear(&place, old).with_context(cannot_replace)?;
            fs::rename(fresh.keep(), &place).with_context(cannot_replace)?;
            self.save()?;
        }
        Ok((
            place,
            format!("{}/{name}", self.root.file_name().unwrap_or_default().to_string_lossy()),
        ))
    }

    /// It is safe on any system, and differs from the others in any case.
    fn name_for(&mut self, entrant: &str) -> String {
        let plain = String::from_iter(
            text::file_name(entrant).trim_matches(['_', '-']).chars().take(LONGEST_NAME),
        );
        let plain = if plain.is_empty() || crate::os::check_new_path(plain.as_ref()).is_err() {
            plain + "_bot"
        } else {
            plain
        };
        let mut names =
            [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain}-{number}")));
        names.find(|name| self.taken.insert(name.to_lowercase())).expect("the numbers have no end")
    }

    fn save(&self) -> Result<()> {
        atomic::write(&self.root.join(INDEX), |file| json::write_line(file, &self.unpacked))
    }
}

/// Removes a folder that is as it was `unpacked`, and moves any other aside.
fn clear(place: &Path, unpacked: Option<String>) -> Result<()> {
    if !place.exists() {
        return Ok(());
    }
    if Some(hash(place)?) == unpacked {
        return Ok(fs::remove_dir_all(place)?);
    }
    let mut spares = (1..).map(|number| place.with_added_extension(format!("edited-{number}")));
    let spare = spares.find(|spare| !spare.exists()).expect("the numbers have no end");
    inform(format_args!(
        "a new upload replaces a folder that was edited, which is now {}",
        text::path(&spare)
    ));
    Ok(fs::rename(place, spare)?)
}

fn hash(folder: &Path) -> Result<String> {
    let paths = files::list(folder, usize::MAX)?.unwrap_or_default();
    Ok(fingerprint::of_bytes(&serde_json::to_vec(&files::hashes(folder, &paths)?)?))
}
