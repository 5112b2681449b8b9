//! The one reader of a tournament's games. It merges shards, and decides which games count.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use explorandum_engine::Replay;
use serde::Serialize;
use serde_json::Number;

use super::standings::Listing;
use crate::entrant::version::Inventory;
use crate::game::{maps, playback};
use crate::store::game_set::GameSet;
use crate::store::manifest::Manifest;
use crate::store::record::{Lines, Record, Seated};
use crate::store::schedule::{self, Pairing, Schedule};
use crate::store::{Shard, inventory, replays};
use crate::util::text;

/// A tournament's folders. It holds one bit for each game, and reads the games when asked.
pub(super) struct Games {
    /// The first folder's, with a bot marked as changed if the shards played different versions.
    pub(super) manifest: Manifest,
    /// The entrants' names, safe to print.
    pub(super) names: Vec<String>,
    /// The maps' names without their seeds, numbered where they would be equal.
    pub(super) public_maps: Vec<String>,
    /// Whether the games that count are a fair basis for ranks.
    pub(super) can_be_ranked: bool,
    schedule: Schedule,
    shards: Vec<(PathBuf, Shard)>,
    counted: GameSet,
}

/// How much of the schedule the folders hold, and what else is in them.
#[derive(Debug, Default, Serialize)]
pub(super) struct Coverage {
    pub(super) scheduled: u64,
    pub(super) games: u64,
    /// How many of the `games` every figure comes from.
    pub(super) counted: u64,
    pub(super) missing: Listing<u64>,
    pub(super) foreign: Listing<String>,
    pub(super) unreadable: Listing<String>,
    pub(super) repeated: u64,
}

pub(super) struct Game {
    pub(super) record: Record,
    pub(super) pairing: Pairing,
    folder: PathBuf,
}

#[derive(Serialize)]
pub(super) struct Setting {
    pub(super) map: String,
    #[serde(skip)]
    pub(super) public_map: String,
    pub(super) range: Number,
    pub(super) hours: u32,
}

impl Games {
    /// The first folder says what the tournament is.
    pub(super) fn open(folders: &[PathBuf]) -> Result<(Self, Coverage)> {
        let manifest = Manifest::read(&folders[0])?;
        let schedule = manifest.settings.schedule();
        let public_name = |name: &str| text::printable(&maps::without_seed(name), 80);
        let maps = Vec::from_iter(manifest.settings.map.iter().map(|map| public_name(&map.name)));
        let mut coverage = Coverage { scheduled: schedule.count(), ..Coverage::default() };
        let mut games = Self {
            names: manifest.bots.iter().map(|bot| text::printable(&bot.name, 50)).collect(),
            public_maps: text::distinguish(&maps),
            can_be_ranked: false,
            shards: vec![(folders[0].clone(), manifest.shard)],
            counted: GameSet::new(0),
            schedule,
            manifest,
        };
        if folders.len() > 1 {
            let files = inventory::read(&folders[0])?;
            for folder in &folders[1..] {
                games.add_shard(folder, &files, &mut coverage.foreign)?;
            }
        }
        let played = games.scan(&mut coverage, |_| Ok(()))?;
        let all = games.schedule.games();
        all.filter(|&game| !played.contains(game)).for_each(|game| coverage.missing.push(game));
        let comparable = games.schedule.comparable_games(&played);
        games.can_be_ranked = comparable.count() > 0;
        games.counted = if games.can_be_ranked { comparable } else { played };
        coverage.counted = games.counted.count();
        Ok((games, coverage))
    }

    /// Adds a further folder, unless it holds another tournament. `our_files` are the first folder's.
    fn add_shard(
        &mut self,
        folder: &Path,
        our_files: &[Option<Inventory>],
        foreign: &mut Listing<String>,
    ) -> Result<()> {
        let other = Manifest::read(folder)?;
        if let Some(difference) = self.manifest.settings.difference(&other.settings) {
            let mut lines = Lines::open(folder)?;
            while lines.next()?.is_some() {}
            foreign.push(format!("all of {} ({difference})", text::path(folder)));
            foreign.count += lines.number.saturating_sub(1);
            return Ok(());
        }
        let its_files = inventory::read(folder)?;
        for (index, (bot, its_version)) in self.manifest.bots.iter_mut().zip(other.bots).enumerate()
        {
            let sources = bot.snapshot.as_ref().zip(its_version.snapshot.as_ref());
            let sources = sources.filter(|(ours, theirs)| ours.is_copied && theirs.is_copied);
            let differs = match (our_files.get(index), its_files.get(index)) {
                // Two builds of the same source need not be the same bytes.
                _ if sources.is_some() => {
                    sources.is_some_and(|(ours, theirs)| ours.sha256 != theirs.sha256)
                }
                (Some(Some(ours)), Some(Some(theirs))) => ours.contradicts(theirs),
                _ => its_version.fingerprint != bot.fingerprint,
            };
            bot.changed |= its_version.changed || differs;
        }
        self.manifest.contained &= other.contained;
        self.shards.push((folder.into(), other.shard));
        Ok(())
    }

    /// Visits each game that counts. Games that a running tournament has added since are skipped.
    pub(super) fn for_each(&self, mut visit: impl FnMut(Game) -> Result<()>) -> Result<()> {
        let if_counted =
            |game: Game| if self.counted.contains(game.record.game) { visit(game) } else { Ok(()) };
        self.scan(&mut Coverage::default(), if_counted).map(drop)
    }

    /// How many games of a round count, and whether that is all of those in the given shards.
    pub(super) fn counted_in(&self, round: u64) -> (usize, bool) {
        let games = || self.schedule.games_in(round);
        let is_due =
            |&game: &u64| self.shards.iter().any(|(_, shard)| self.schedule.is_in(*shard, game));
        let counts = |game| self.counted.contains(game);
        (games().filter(|&game| counts(game)).count(), games().filter(is_due).all(counts))
    }

    pub(super) fn setting(&self, setting: usize) -> Setting {
        let settings = &self.manifest.settings;
        let [map, range, hours] = schedule::split(setting, settings.shape());
        Setting {
            map: text::printable(&settings.map[map].name, 80),
            public_map: self.public_maps[map].clone(),
            range: settings.range[range].clone(),
            hours: settings.hours[hours],
        }
    }

    /// Visits each game once, and returns the set of them. It takes the shard with the lowest index
    /// next, so that few rounds are open at a time.
    fn scan(
        &self,
        coverage: &mut Coverage,
        mut visit: impl FnMut(Game) -> Result<()>,
    ) -> Result<GameSet> {
        let mut sources = Vec::new();
        for (folder, _) in &self.shards {
            let mut lines = Lines::open(folder)?;
            sources.push((self.next_game(&mut lines, folder, coverage)?, lines));
        }
        let mut seen = self.schedule.game_set();
        let index = |next: &Option<Game>| next.as_ref().map_or(u64::MAX, |game| game.record.game);
        while let Some((next, lines)) = sources.iter_mut().min_by_key(|(next, _)| index(next))
            && let Some(game) = next.take()
        {
            *next = self.next_game(lines, &game.folder, coverage)?;
            if seen.insert(game.record.game) {
                coverage.games += 1;
                visit(game)?;
            } else {
                coverage.repeated += 1;
            }
        }
        Ok(seen)
    }

    fn next_game(
        &self,
        lines: &mut Lines,
        folder: &Path,
        coverage: &mut Coverage,
    ) -> Result<Option<Game>> {
        while let Some(line) = lines.next()? {
            let Some(record) = line else {
                coverage.unreadable.push(lines.place());
                continue;
            };
            match record.pairing(&self.manifest.settings, &self.schedule) {
                Some(pairing) => return Ok(Some(Game { record, pairing, folder: folder.into() })),
                None => coverage.foreign.push(format!("game {} ({})", record.game, lines.place())),
            }
        }
        Ok(None)
    }
}

impl Game {
    pub(super) fn players(&self) -> &[Seated] {
        &self.record.report.players
    }

    pub(super) fn score(&self, seat: usize) -> f64 {
        f64::from(self.players()[seat].player.cells) / f64::from(self.record.report.available)
    }

    pub(super) fn replay_file(&self) -> Option<PathBuf> {
        replays::find(&self.folder, self.record.game)
    }

    /// Its replay, if one was kept. One that is damaged, or of another game, is an error.
    pub(super) fn replay(&self) -> Option<Result<Replay>> {
        Some(playback::open(&self.replay_file()?).and_then(|replay| {
            let outcome = replay.outcome();
            ensure!(outcome.digest().to_string() == self.record.report.digest);
            ensure!(outcome.seats().len() == self.players().len());
            Ok(replay)
        }))
    }
}
