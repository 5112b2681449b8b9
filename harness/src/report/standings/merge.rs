//! Reads the games of one or more folders as one tournament.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::mishap::Mishap;
use super::summary::Summary;
use super::tally::Tally;
use super::{Listing, Standings};
use crate::store::Inventory;
use crate::store::Shard;
use crate::store::game_set::GameSet;
use crate::store::manifest::Manifest;
use crate::store::record::{Lines, Record};
use crate::store::schedule::{Pairing, Schedule};
use crate::util::text;

/// A folder's games, with the next one read ahead.
struct Source {
    lines: Lines,
    shard: Shard,
    next: Option<(Record, Pairing)>,
}

pub(super) struct Merged {
    pub(super) manifest: Manifest,
    inventories: Vec<Option<Inventory>>,
    pub(super) scheduled: u64,
    pub(super) played: u64,
    pub(super) counted: u64,
    pub(super) repeated: u64,
    settings_reached: HashSet<usize>,
    pub(super) can_be_ranked: bool,
    /// By entrant.
    pub(super) first_failures: Vec<Option<Mishap>>,
    pub(super) missing: Listing<u64>,
    pub(super) foreign: Listing<String>,
    pub(super) unreadable: Listing<String>,
    pub(super) groups: Vec<Vec<Summary>>,
}

/// The first folder says what the tournament is.
pub(crate) fn read(first: &Path, others: &[PathBuf]) -> Result<Standings> {
    let (mut merged, seen) = merge(first, others, &|_| true)?;
    let settings = &merged.manifest.settings;
    // Where each game has only some of the entrants, they reach the settings at different times.
    let entrants = settings.entrants.len() as u64;
    let is_uneven = merged.missing.count > 0
        && (settings.seats as u64) < entrants
        && merged.settings_reached.len() > 1;
    if is_uneven {
        let is_whole = |set: u64| (0..entrants).all(|game| seen.contains(set * entrants + game));
        let mut whole_sets = GameSet::new(merged.scheduled / entrants);
        let count = (0..merged.scheduled / entrants)
            .filter(|&set| is_whole(set) && whole_sets.insert(set))
            .count();
        match count {
            0 => merged.can_be_ranked = false,
            _ => merged = merge(first, others, &|game| whole_sets.contains(game / entrants))?.0,
        }
    }
    Ok(Standings::from(merged))
}

/// It also gives the games that are there.
fn merge(
    first: &Path,
    others: &[PathBuf],
    counts: &dyn Fn(u64) -> bool,
) -> Result<(Merged, GameSet)> {
    let manifest = Manifest::read(first)?;
    let schedule = manifest.settings.schedule();
    let mut sources =
        vec![Source { lines: Lines::open(first)?, shard: manifest.shard, next: None }];
    let mut merged = Merged {
        first_failures: vec![None; manifest.bots.len()],
        manifest,
        inventories: if others.is_empty() { Vec::new() } else { Inventory::read(first)? },
        scheduled: schedule.games(),
        played: 0,
        counted: 0,
        repeated: 0,
        settings_reached: HashSet::new(),
        can_be_ranked: true,
        missing: Listing::default(),
        foreign: Listing::default(),
        unreadable: Listing::default(),
        groups: Vec::new(),
    };
    for folder in others {
        sources.extend(merged.admit(folder)?);
    }
    let seen = merged.add_up(&mut sources, &schedule, counts)?;
    Ok((merged, seen))
}

impl Merged {
    /// A further folder's games, unless they are another tournament's.
    fn admit(&mut self, folder: &Path) -> Result<Option<Source>> {
        let other = Manifest::read(folder)?;
        let mut lines = Lines::open(folder)?;
        if let Some(difference) = self.manifest.settings.difference(&other.settings) {
            while lines.next()?.is_some() {}
            self.foreign.push(format!("all of {} ({difference})", text::path(folder)));
            self.foreign.count += lines.number.saturating_sub(1);
            return Ok(None);
        }
        let its_files = Inventory::read(folder)?;
        for (index, (bot, its_version)) in self.manifest.bots.iter_mut().zip(other.bots).enumerate()
        {
            let sources = bot.snapshot.as_ref().zip(its_version.snapshot.as_ref());
            let sources = sources.filter(|(ours, theirs)| ours.is_copied && theirs.is_copied);
            let differs = match (self.inventories.get(index), its_files.get(index)) {
                // Two builds of the same source need not be the same bytes.
                _ if sources.is_some() => {
                    sources.is_some_and(|(ours, theirs)| ours.sha256 != theirs.sha256)
                }
                (Some(Some(ours)), Some(Some(theirs))) => ours.contradicts(theirs),
                _ => its_version.fingerprint != bot.fingerprint,
            };
            bot.changed |= its_version.changed || differs;
        }
        Ok(Some(Source { lines, shard: other.shard, next: None }))
    }

    /// Takes the lowest index next, so that few rounds are open at a time.
    fn add_up(
        &mut self,
        sources: &mut [Source],
        schedule: &Schedule,
        counts: &dyn Fn(u64) -> bool,
    ) -> Result<GameSet> {
        let settings = &self.manifest.settings;
        let shards = sources.iter().map(|source| source.shard).collect();
        let mut tally = Tally::new(settings.shape(), settings.entrants.len(), shards);
        let mut seen = GameSet::new(self.scheduled);
        for source in sources.iter_mut() {
            source.next = self.read_ahead(source, schedule)?;
        }
        let upcoming =
            |source: &&mut Source| source.next.as_ref().map_or(u64::MAX, |(record, _)| record.game);
        while let Some(source) = sources.iter_mut().min_by_key(upcoming)
            && let Some((record, pairing)) = source.next.take()
        {
            if seen.insert(record.game) {
                tally.add(&record, &pairing, counts(record.game));
                self.note_failures(&record);
                self.settings_reached.insert(pairing.setting);
                self.counted += u64::from(counts(record.game));
                self.played += 1;
            } else {
                self.repeated += 1;
            }
            source.next = self.read_ahead(source, schedule)?;
        }
        (0..self.scheduled)
            .filter(|&game| !seen.contains(game))
            .for_each(|game| self.missing.push(game));
        self.groups = tally.finish();
        Ok(seen)
    }

    fn note_failures(&mut self, record: &Record) {
        for seated in &record.report.players {
            let first = &mut self.first_failures[seated.entrant];
            if first.as_ref().is_none_or(|first| record.game < first.game) {
                *first = Mishap::of(record.game, &seated.player).or(first.take());
            }
        }
    }

    fn read_ahead(
        &mut self,
        source: &mut Source,
        schedule: &Schedule,
    ) -> Result<Option<(Record, Pairing)>> {
        while let Some(line) = source.lines.next()? {
            let Some(record) = line else {
                self.unreadable.push(source.lines.place());
                continue;
            };
            match record.pairing(&self.manifest.settings, schedule) {
                Some(pairing) => return Ok(Some((record, pairing))),
                None => {
                    self.foreign.push(format!("game {} ({})", record.game, source.lines.place()))
                }
            }
        }
        Ok(None)
    }
}
