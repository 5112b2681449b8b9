//! Makes the snapshots that a tournament plays from, and replaces one with a corrected bot.
//!
//! The manifest says which snapshot is current. A new one is made beside it, then the bot's games
//! are discarded, and only then does the manifest change, so that no kill can mix two versions.

use std::collections::HashSet;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Tournament;
use crate::bot::Entrant;
use crate::entrant::{Builder, Entry, Snapshot, names};
use crate::os;
use crate::store::manifest::{BotRecord, Manifest, SnapshotRecord};
use crate::util::{Usage, parallel, processors, text, warn};

const SNAPSHOTS: &str = "snapshots";

/// Whether to replace a bot with its current version.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Replace {
    No,
    /// Keep this version, since a later entrant is a newer version of the same folder.
    Superseded,
    IfChanged,
    /// `--replace` named the bot, so it is also rebuilt if its last build failed.
    Named,
}

impl Replace {
    pub(super) fn is_wanted(self) -> bool {
        matches!(self, Self::IfChanged | Self::Named)
    }
}

/// A bot that is ready to play.
pub(super) struct Prepared {
    pub(super) entrant: Entrant,
    pub(super) snapshot: Option<SnapshotRecord>,
    /// Whether the snapshot is of another version than the saved games.
    pub(super) is_new_version: bool,
    /// Whether the original has changed while the old snapshot still plays.
    pub(super) is_outdated: bool,
}

impl From<Entrant> for Prepared {
    fn from(entrant: Entrant) -> Self {
        Self { entrant, snapshot: None, is_new_version: false, is_outdated: false }
    }
}

impl Tournament {
    /// Returns, for each bot, whether to replace it.
    pub(super) fn to_replace(&self, stored: Option<&Manifest>) -> Result<Vec<Replace>> {
        let folder = text::path(&self.folder);
        ensure!(
            stored.is_some() || self.options.replace.is_empty(),
            Usage(format!("--replace is for a tournament that has begun, and {folder} holds none"))
        );
        let usual = if self.options.replaces_changed { Replace::IfChanged } else { Replace::No };
        let mut replace = vec![usual; self.bots.len()];
        let own_folder = |index: usize| {
            let entry = self.bots[index].as_ref()?.entry.as_ref()?;
            (self.settings.is_gauntlet() && !entry.is_untrusted())
                .then(|| os::real_path(&entry.folder))
        };
        let mut later = HashSet::new();
        for index in (0..self.bots.len()).rev() {
            if own_folder(index).is_some_and(|folder| !later.insert(folder)) {
                replace[index] = Replace::Superseded;
            }
        }
        let known = stored.iter().flat_map(|stored| &stored.bots);
        let known = Vec::from_iter(known.map(|bot| text::printable(&bot.name, 50)));
        for name in &self.options.replace {
            let found = &known[names::find(&known, Some(name), "--replace")?];
            // An entrant may have the name of a bot in the field.
            for index in (0..known.len()).filter(|&index| known[index] == *found) {
                ensure!(
                    self.bots[index].is_some(),
                    Usage(format!("to replace {found}, name it as a bot too"))
                );
                replace[index] = Replace::Named;
            }
        }
        Ok(replace)
    }

    pub(super) fn builder(&self) -> Builder {
        let logs = self.series.logs.iter().map(|logs| logs.path.as_path());
        let secrets = self.series.secrets.iter().map(PathBuf::as_path).chain(logs);
        Builder::new(self.series.limits, self.options.build_time, secrets)
    }

    /// Prepares each bot, or gives `None` if the command does not name it. New snapshots go in `root`.
    pub(super) fn prepare(
        &self,
        stored: Option<&Manifest>,
        replace: &[Replace],
        root: &Path,
        builder: &Builder,
    ) -> Result<Vec<Option<Prepared>>> {
        let prepare = |&index: &usize| {
            let Some(bot) = &self.bots[index] else { return Ok(None) };
            let Some(entry) = &bot.entry else {
                return Ok(Some(bot.entrant.clone().into()));
            };
            let record = stored.and_then(|stored| stored.bots.get(index));
            let place =
                |root: &Path, version| root.join(SNAPSHOTS).join(format!("{index}-{version}"));
            let places = (&|version| place(&self.folder, version), &|version| place(root, version));
            take_snapshot(entry, record, replace[index], places.0, places.1, builder).map(Some)
        };
        let threads = processors().min(self.series.threads);
        parallel::map(threads, &Vec::from_iter(0..self.bots.len()), prepare)
    }
}

fn take_snapshot(
    entry: &Entry,
    record: Option<&BotRecord>,
    replace: Replace,
    old_place: &dyn Fn(u32) -> PathBuf,
    new_place: &dyn Fn(u32) -> PathBuf,
    builder: &Builder,
) -> Result<Prepared> {
    let prepared = |snapshot: Snapshot, version, is_new_version| {
        let record =
            SnapshotRecord { version, sha256: snapshot.digest(), is_copied: snapshot.is_copied };
        Ok(Prepared { snapshot: Some(record), is_new_version, ..snapshot.entrant(entry)?.into() })
    };
    let make = |version| Snapshot::make(entry, &new_place(version), builder);
    let Some(kept) = record.and_then(|record| record.snapshot.as_ref()) else {
        return match record {
            // The tournament began without a snapshot, under the first release or without a roster.
            Some(_) if replace != Replace::Named => Ok(entry.in_place()?.into()),
            _ => prepared(make(0)?, 0, record.is_some()),
        };
    };
    let (version, name) = (kept.version, &entry.name);
    let how = format!("add --replace {}", os::shell::quote(name));
    let old = match Snapshot::open(&old_place(version)) {
        Err(_) if replace.is_wanted() => return prepared(make(version + 1)?, version + 1, true),
        opened => opened
            .with_context(|| format!("the snapshot of {name} is lost; restore it, or {how}"))?,
    };
    let change = old.change(entry, builder).filter(|_| replace != Replace::Superseded);
    let is_stale = change.is_some()
        || record.is_some_and(|record| record.changed)
        || (old.is_absent() && replace == Replace::Named);
    // A bot that is built in place has no copy to compare with, so it is rebuilt and then checked.
    if replace.is_wanted() && (is_stale || !(old.is_copied || old.is_absent())) {
        return prepared(make(version + 1)?, version + 1, is_stale);
    }
    let change = change.filter(|_| old.is_copied || old.is_absent());
    if let Some(change) = &change {
        warn(format_args!(
            "{name} has changed since this tournament began, in {}, and its old version still plays; to play its games again with the new version, {how}",
            text::path(change.as_ref()),
        ));
    }
    Ok(Prepared { is_outdated: change.is_some(), ..prepared(old, version, false)? })
}
