//! The snapshots that a tournament plays from, and replacing an entrant with a corrected one.
//!
//! The manifest says which snapshot counts. A new one is made beside it, then her games are taken
//! back, and only then does the manifest change, so that no kill can mix two versions.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Tournament;
use crate::entrant::names;
use crate::entrant::{Entry, Snapshot, Workshop};
use crate::os;
use crate::store::manifest::{Manifest, SnapshotRecord};
use crate::util::{Usage, text, warn};

const SNAPSHOTS: &str = "snapshots";

impl Tournament {
    /// The entrants whom `--replace` names.
    pub(super) fn to_replace(&self, stored: Option<&Manifest>) -> Result<Vec<usize>> {
        ensure!(
            stored.is_some() || self.replace.is_empty(),
            Usage(format!(
                "--replace is for a tournament that has begun, and {} holds none",
                text::path(&self.folder)
            ))
        );
        let known = Vec::from_iter(
            stored.iter().flat_map(|stored| &stored.bots).map(|bot| text::printable(&bot.name, 50)),
        );
        Ok(self
            .replace
            .iter()
            .map(|name| names::find(&known, Some(name), "--replace"))
            .collect::<Result<_, _>>()?)
    }

    /// Puts each of the roster's entrants as she is to play in `self.entrants`, and says from which
    /// snapshot. Those that have to be made go in `root`.
    pub(super) fn take_snapshots(
        &mut self,
        stored: Option<&Manifest>,
        replaced: &[usize],
        root: &Path,
    ) -> Result<Vec<Option<SnapshotRecord>>> {
        let workshop =
            Workshop::new(self.series.limits, self.build_time, self.series.secrets.clone());
        let mut records = vec![None; self.entrants.len()];
        for (index, entry) in self.entries.iter().enumerate() {
            let kept = stored.and_then(|stored| stored.bots[index].snapshot.as_ref());
            let is_replaced = replaced.contains(&index);
            if stored.is_some() && kept.is_none() && !is_replaced {
                // The tournament was begun without one, by an earlier release or without a roster.
                self.entrants[index] = entry.in_place()?;
                continue;
            }
            let (version, snapshot) = match kept {
                None => (0, None),
                Some(kept) => {
                    match reusable(entry, &place(&self.folder, index, kept.version), is_replaced)? {
                        None => (kept.version + 1, None),
                        snapshot => (kept.version, snapshot),
                    }
                }
            };
            let snapshot = snapshot
                .map_or_else(|| workshop.prepare(entry, &place(root, index, version)), Ok)?;
            self.entrants[index] = snapshot.entrant(entry)?;
            let is_copied = snapshot.is_copied;
            if is_copied {
                self.series.secrets.push(entry.folder.clone());
            }
            records[index] = Some(SnapshotRecord { version, sha256: snapshot.digest(), is_copied });
        }
        Ok(records)
    }
}

fn place(root: &Path, entrant: usize, version: u32) -> PathBuf {
    root.join(SNAPSHOTS).join(format!("{entrant}-{version}"))
}

/// The snapshot at `place`, unless she is replaced and has something new to offer.
fn reusable(entry: &Entry, place: &Path, is_replaced: bool) -> Result<Option<Snapshot>> {
    let replace = format!("add --replace {}", os::shell::quote(&entry.name));
    let opened = Snapshot::open(place);
    if is_replaced {
        return Ok(opened.ok().filter(|kept| !kept.is_absent() && kept.change(entry).is_none()));
    }
    let kept = opened.with_context(|| {
        format!("the snapshot of {} is lost; restore it, or {replace}", entry.name)
    })?;
    if let Some(change) = kept.change(entry).filter(|_| kept.is_copied || kept.is_absent()) {
        warn(format_args!(
            "{} has changed since this tournament began, in {}, and plays on as it was; to play its games again with the new version, {replace}",
            entry.name,
            text::path(change.as_ref()),
        ));
    }
    Ok(Some(kept))
}
