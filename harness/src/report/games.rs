//! Reads a tournament's games for every report. It merges shards, and decides which games count.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use explorandum_engine::Replay;
use serde::Serialize;
use serde_json::Number;

use super::listing::ShortList;
use crate::entrant::version::Inventory;
use crate::game::{maps, playback};
use crate::store::game_set::GameSet;
use crate::store::manifest::Manifest;
use crate::store::record::{Lines, Record, Seated};
use crate::store::schedule::{self, Pairing, Schedule};
use crate::store::{Shard, inventory, replays};
use crate::util::text;

/// The games in a tournament's folders. It keeps one bit per game, and rereads the files on demand.
pub(super) struct Games {
    /// The shards' merged manifest, in which a bot is marked as changed if they played different versions.
    pub(super) manifest: Manifest,
    /// The names of the field and then of the entrants, safe to print.
    pub(super) names: Vec<String>,
    /// The maps' names without their seeds, numbered where they would be equal.
    pub(super) public_maps: Vec<String>,
    /// For each bot, whether its counted games are a fair basis for a rank.
    pub(super) can_be_ranked: Vec<bool>,
    schedule: Schedule,
    shards: Vec<(PathBuf, Shard)>,
    counted: GameSet,
}

/// How much of the schedule the folders hold, and what else is in them.
#[derive(Debug, Default, Serialize)]
pub(super) struct Coverage {
    pub(super) scheduled: u64,
    pub(super) games: u64,
    /// The number of `games` that the figures are computed from.
    pub(super) counted: u64,
    pub(super) missing: ShortList<u64>,
    pub(super) foreign: ShortList<String>,
    pub(super) unreadable: ShortList<String>,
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
    /// Opens the folders, of which the first defines the tournament. No game counts until
    /// [`count`](Self::count).
    pub(super) fn open(folders: &[PathBuf]) -> Result<(Self, Coverage)> {
        let manifest = Manifest::read(&folders[0])?;
        let public_name = |name: &str| text::printable(&maps::without_seed(name), 80);
        let maps = Vec::from_iter(manifest.settings.map.iter().map(|map| public_name(&map.name)));
        let mut coverage = Coverage::default();
        let mut games = Self {
            names: Vec::new(),
            public_maps: text::make_unique(&maps),
            can_be_ranked: Vec::new(),
            shards: vec![(folders[0].clone(), manifest.shard)],
            counted: GameSet::new(0),
            schedule: manifest.settings.schedule(),
            manifest,
        };
        if folders.len() > 1 {
            let mut files = inventory::read(&folders[0])?;
            for folder in &folders[1..] {
                games.add_shard(folder, &mut files, &mut coverage.foreign)?;
            }
            games.schedule = games.manifest.settings.schedule();
        }
        games.names.extend(games.manifest.bots.iter().map(|bot| text::printable(&bot.name, 50)));
        let (field, entrants) = games.names.split_at_mut(games.schedule.field());
        for name in field.iter_mut().filter(|name| entrants.contains(name)) {
            name.push_str(" (field)");
        }
        coverage.scheduled = games.schedule.count();
        Ok((games, coverage))
    }

    /// Returns the indices of the bots that are not in the field.
    pub(super) fn entrants(&self) -> Range<usize> {
        self.schedule.field()..self.names.len()
    }

    /// Decides which games count, and visits each of those. In a gauntlet all do, so that no entrant's
    /// figures depend on another's games, and an entrant is ranked once it has played them all.
    pub(super) fn count(
        &mut self,
        coverage: &mut Coverage,
        mut visit: impl FnMut(&Self, Game),
    ) -> Result<()> {
        let is_gauntlet = self.manifest.settings.is_gauntlet();
        let played = self.scan(coverage, |game| {
            if is_gauntlet {
                visit(self, game);
            }
            Ok(())
        })?;
        let mut is_complete = vec![true; self.names.len()];
        for game in self.schedule.games().filter(|&game| !played.contains(game)) {
            coverage.missing.push(game);
            self.schedule.challenger(game).into_iter().for_each(|bot| is_complete[bot] = false);
        }
        if is_gauntlet {
            (self.can_be_ranked, self.counted) = (is_complete, played);
        } else {
            let comparable = self.schedule.comparable_games(&played);
            let has_any = comparable.count() > 0;
            self.can_be_ranked = vec![has_any; self.names.len()];
            self.counted = if has_any { comparable } else { played };
            self.for_each(|game| {
                visit(self, game);
                Ok(())
            })?;
        }
        coverage.counted = self.counted.count();
        Ok(())
    }

    /// Merges another folder, unless it holds a different tournament. `our_files` are the inventories so far.
    fn add_shard(
        &mut self,
        folder: &Path,
        our_files: &mut Vec<Option<Inventory>>,
        foreign: &mut ShortList<String>,
    ) -> Result<()> {
        let other = Manifest::read(folder)?;
        let Manifest { settings, bots, .. } = &mut self.manifest;
        if let Some(difference) = settings.grown_like(&other.settings).difference(&other.settings) {
            let mut lines = Lines::open(folder)?;
            while lines.next()?.is_some() {}
            foreign.push(format!("all of {} ({difference})", text::path(folder)));
            foreign.count += lines.number.saturating_sub(1);
            return Ok(());
        }
        let its_files = inventory::read(folder)?;
        settings.rounds = settings.rounds.max(other.settings.rounds);
        settings.entrants.extend(other.settings.entrants.into_iter().skip(settings.entrants.len()));
        our_files.resize(bots.len(), None);
        our_files.extend(its_files.iter().skip(bots.len()).cloned());
        bots.extend(other.bots.iter().skip(bots.len()).cloned());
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

    /// Returns the entrant that plays this game of a gauntlet.
    pub(super) fn owner(&self, game: u64) -> Option<usize> {
        self.schedule.challenger(game).filter(|_| self.manifest.settings.is_gauntlet())
    }

    /// Returns how many games of a round count, and whether the round is then complete. In a
    /// gauntlet, each entrant is the `owner` of its own rounds.
    pub(super) fn counted_in(&self, round: u64, owner: Option<usize>) -> (usize, bool) {
        let is_due =
            |&game: &u64| self.shards.iter().any(|(_, shard)| self.schedule.is_in(*shard, game));
        if let Some(bot) = owner {
            let games = || self.schedule.own_games_in(round, bot);
            return (games().filter(is_due).count(), games().all(|game| is_due(&game)));
        }
        let games = || self.schedule.games_in(round);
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

    /// Loads the game's replay, if one was kept. A damaged replay, or one of another game, is an error.
    pub(super) fn replay(&self) -> Option<Result<Replay>> {
        Some(playback::open(&self.replay_file()?).and_then(|replay| {
            let outcome = replay.outcome();
            ensure!(outcome.digest().to_string() == self.record.report.digest);
            ensure!(outcome.seats().len() == self.players().len());
            Ok(replay)
        }))
    }
}
