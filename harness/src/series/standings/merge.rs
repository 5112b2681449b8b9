//! Reads the games of one or more folders as one tournament.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::summary::Summary;
use super::tally::Tally;
use super::{Listing, Standings};
use crate::floor::text;
use crate::series::schedule::{Pairing, Schedule};
use crate::series::tournament::Shard;
use crate::series::tournament::game_set::GameSet;
use crate::series::tournament::manifest::Manifest;
use crate::series::tournament::record::{Lines, Record};
use crate::series::versions::Inventory;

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
    pub(super) repeated: u64,
    pub(super) missing: Listing<u64>,
    pub(super) foreign: Listing<String>,
    pub(super) unreadable: Listing<String>,
    pub(super) groups: Vec<Vec<Summary>>,
}

/// The first folder says what the tournament is.
pub(crate) fn read(first: &Path, others: &[PathBuf]) -> Result<Standings> {
    let manifest = Manifest::read(first)?;
    let schedule = manifest.settings.schedule();
    let mut sources =
        vec![Source { lines: Lines::open(first)?, shard: manifest.shard, next: None }];
    let mut merged = Merged {
        manifest,
        inventories: if others.is_empty() { Vec::new() } else { Inventory::read(first)? },
        scheduled: schedule.games(),
        played: 0,
        repeated: 0,
        missing: Listing::default(),
        foreign: Listing::default(),
        unreadable: Listing::default(),
        groups: Vec::new(),
    };
    for folder in others {
        sources.extend(merged.admit(folder)?);
    }
    merged.add_up(&mut sources, &schedule)?;
    Ok(Standings::from(merged))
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
            let differs = match (self.inventories.get(index), its_files.get(index)) {
                (Some(Some(ours)), Some(Some(theirs))) => ours.contradicts(theirs),
                _ => its_version.fingerprint != bot.fingerprint,
            };
            bot.changed |= its_version.changed || differs;
        }
        Ok(Some(Source { lines, shard: other.shard, next: None }))
    }

    /// Takes the lowest index next, so that few rounds are open at a time.
    fn add_up(&mut self, sources: &mut [Source], schedule: &Schedule) -> Result<()> {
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
                tally.add(&record, &pairing);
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
        Ok(())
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
