//! Follows one bot's files through a run.
//!
//! No system says portably who changed a file. So when a file of data changes, the bot plays the
//! same game again, off the record: if the file changes once more, and then rests while no game runs,
//! it is the bot that writes it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use same_file::Handle;

use super::Inventory;
use super::belongings::{Belongings, is_code};
use crate::entrant::files;
use crate::os;

/// The games get this many times as long as the last look at the files took.
const PLAY_TO_LOOKING: u32 = 20;
const LONGEST_REST: Duration = Duration::from_secs(10);
const QUICK_LOOK: Duration = Duration::from_millis(1);

/// A file's length and time, if it exists.
type Stamp = Option<(u64, SystemTime)>;
type Stamps = BTreeMap<String, Stamp>;

pub(super) struct Tracker<'a> {
    belongings: Belongings<'a>,
    pub(super) inventory: Inventory,
    stamps: Stamps,
    /// Files that have changed, and how many games have failed to change them again.
    doubts: BTreeMap<String, usize>,
    makes_files: bool,
    next_look: Instant,
}

impl<'a> Tracker<'a> {
    /// `trial` plays a short game, which shows most of what the bot writes.
    pub(super) fn begin(
        belongings: Belongings<'a>,
        mut trial: impl FnMut() -> Result<()>,
    ) -> Result<Self> {
        let inventory =
            Inventory { command: belongings.launch.words.clone(), ..Inventory::default() };
        let mut tracker = Self {
            belongings,
            inventory,
            stamps: Stamps::new(),
            doubts: BTreeMap::new(),
            makes_files: false,
            next_look: Instant::now(),
        };
        let before = tracker.list();
        trial()?;
        let after = tracker.list();
        tracker.makes_files = after.keys().any(|name| !before.contains_key(name));
        let is_touched =
            |name: &&String| before.get(*name) != after.get(*name) && !is_code(name.as_ref());
        let touched = Vec::from_iter(after.keys().filter(is_touched).cloned());
        tracker.inventory.written = tracker.changed_by(touched, trial)?;
        let found = tracker.list();
        let new = found.keys().filter(|name| !before.contains_key(*name));
        let its_patterns = BTreeSet::from_iter(new.map(|name| without_digits(name)));
        let is_made = |name: &&String| its_patterns.contains(&without_digits(name));
        let made = found.keys().filter(|name| is_made(name) || tracker.is_our_output(name));
        tracker.mark_written(made.cloned().collect());
        tracker.adopt(found);
        Ok(tracker)
    }

    /// What has changed since the run that left `stored`, if anything.
    pub(super) fn compare(&mut self, stored: &Inventory) -> Option<String> {
        self.mark_written(stored.written.clone());
        let Inventory { command, files, written, .. } = &self.inventory;
        let is_altered = |name: &&String| {
            !written.contains(*name) && files.get(*name) != stored.files.get(*name)
        };
        let could_have_made_it = self.makes_files || !stored.is_complete;
        let is_added = |name: &&String| {
            !stored.files.contains_key(*name) && (is_code(name.as_ref()) || !could_have_made_it)
        };
        let file = stored.files.keys().find(is_altered).or(files.keys().find(is_added)).cloned();
        file.or((*command != stored.command).then(|| "its command".into()))
    }

    /// A file that someone else has changed, once `tries` games `again` have not changed it.
    pub(super) fn look<G>(
        &mut self,
        tries: usize,
        again: impl FnOnce() -> Result<G>,
    ) -> Result<Option<String>> {
        let started = Instant::now();
        if started >= self.next_look {
            let is_touched = |(name, stamp): &(&String, &Stamp)| self.stamp(name) != **stamp;
            let touched =
                Vec::from_iter(self.stamps.iter().filter(is_touched).map(|(name, _)| name.clone()));
            self.doubt(touched);
            self.next_look =
                Instant::now() + started.elapsed().saturating_sub(QUICK_LOOK) * PLAY_TO_LOOKING;
        }
        self.settle_doubts(tries, again)
    }

    /// As [`look`](Self::look) at the end of a run, trusting no file's time.
    pub(super) fn finish<G>(
        &mut self,
        again: impl FnOnce() -> Result<G>,
    ) -> Result<Option<String>> {
        self.doubt(self.stamps.keys().cloned().collect());
        let changed = self.settle_doubts(1, again)?;
        let mut new = self.list();
        new.retain(|name, _| {
            !self.stamps.contains_key(name) && !self.inventory.written.contains(name)
        });
        let (added, made): (Stamps, Stamps) =
            new.into_iter().partition(|(name, _)| self.is_another_version(name));
        self.mark_written(made.into_keys().collect());
        let changed = changed.or(added.keys().next().cloned());
        self.adopt(added);
        self.inventory.is_complete = true;
        Ok(changed)
    }

    /// Whether a new file is named as one that the bot plays from, but for a number.
    fn is_another_version(&self, name: &str) -> bool {
        let new = without_digits(name);
        !self.makes_files && self.stamps.keys().any(|known| without_digits(known) == new)
    }

    /// As after `> run.txt`.
    fn is_our_output(&self, name: &str) -> bool {
        let file = Handle::from_path(self.belongings.launch.folder().join(name));
        file.is_ok_and(|file| {
            [Handle::stdout(), Handle::stderr()].iter().flatten().any(|ours| *ours == file)
        })
    }

    fn doubt(&mut self, names: Vec<String>) {
        for name in names {
            self.stamps.insert(name.clone(), self.stamp(&name));
            if self.inventory.files.get(&name) != Some(&self.hash(&name)) {
                self.doubts.entry(name).or_default();
            }
        }
    }

    fn settle_doubts<G>(
        &mut self,
        tries: usize,
        again: impl FnOnce() -> Result<G>,
    ) -> Result<Option<String>> {
        let data =
            Vec::from_iter(self.doubts.keys().filter(|name| !is_code(name.as_ref())).cloned());
        let written = self.changed_by(data, again)?;
        self.mark_written(written);
        let is_settled = |name: &String, failed: &mut usize| {
            *failed += 1;
            *failed >= tries || is_code(name.as_ref())
        };
        let changed = Vec::from_iter(self.doubts.extract_if(.., is_settled).map(|(name, _)| name));
        for name in &changed {
            self.inventory.files.insert(name.clone(), self.hash(name));
        }
        Ok(changed.into_iter().next())
    }

    fn changed_by<G>(
        &self,
        names: Vec<String>,
        game: impl FnOnce() -> Result<G>,
    ) -> Result<BTreeSet<String>> {
        if names.is_empty() {
            return Ok(BTreeSet::new());
        }
        let stamps = || Vec::from_iter(names.iter().map(|name| self.stamp(name)));
        let before = stamps();
        let started = Instant::now();
        let _no_other_game = game()?;
        let after = stamps();
        if before != after {
            std::thread::sleep(LONGEST_REST.min(2 * started.elapsed()));
        }
        let at_rest = stamps();
        let is_own = |&at: &usize| before[at] != after[at] && after[at] == at_rest[at];
        Ok((0..names.len()).filter(is_own).map(|at| names[at].clone()).collect())
    }

    fn mark_written(&mut self, names: BTreeSet<String>) {
        for name in names {
            self.doubts.remove(&name);
            self.stamps.remove(&name);
            self.inventory.files.remove(&name);
            self.inventory.written.insert(name);
        }
    }

    /// Follows those of these files that are new to it.
    fn adopt(&mut self, found: Stamps) {
        for (name, stamp) in found {
            if !self.inventory.written.contains(&name) && !self.stamps.contains_key(&name) {
                self.inventory.files.insert(name.clone(), self.hash(&name));
                self.stamps.insert(name, stamp);
            }
        }
    }

    fn list(&self) -> Stamps {
        let names = self
            .belongings
            .list()
            .into_iter()
            .map(|path| os::with_slashes(&path.to_string_lossy()));
        names.map(|name| (name.clone(), self.stamp(&name))).collect()
    }

    fn stamp(&self, name: &str) -> Stamp {
        let file = fs::metadata(self.belongings.launch.folder().join(name)).ok()?;
        Some((file.len(), file.modified().ok()?))
    }

    /// Empty for a file that cannot be read.
    fn hash(&self, name: &str) -> String {
        files::hash(&self.belongings.launch.folder().join(name)).unwrap_or_default()
    }
}

/// What the files of a series have in common, as `game-1.log` and `game-2.log` do.
fn without_digits(name: &str) -> String {
    name.replace(|symbol: char| symbol.is_ascii_digit(), "")
}
