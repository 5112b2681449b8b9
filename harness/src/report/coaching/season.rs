//! Each entrant's scores by setting, and her best and worst games.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::entrant::names;
use crate::report::standings::Mishap;
use crate::store::game_set::GameSet;
use crate::store::manifest::Manifest;
use crate::store::record::{Lines, Record, Seated};
use crate::store::replays;
use crate::util::{Usage, text};

const NAMED_GAMES: usize = 3;
/// At each end.
pub(crate) const WATCHABLE_GAMES: usize = 2;
const LISTED_FAILURES: usize = 200;
const KINDS_OF_FAILURE: usize = 20;

#[derive(Clone, Copy, Default)]
pub(crate) struct Mean {
    sum: f64,
    pub(crate) count: u64,
}

impl Mean {
    pub(crate) fn add(&mut self, value: f64) {
        self.sum += value;
        self.count += 1;
    }

    pub(crate) fn value(self) -> f64 {
        self.sum / self.count.max(1) as f64
    }
}

/// One entrant in one game.
#[derive(Clone)]
pub(crate) struct Appearance {
    pub(crate) game: u64,
    pub(crate) setting: usize,
    pub(crate) seat: usize,
    pub(crate) score: f64,
    /// The mean score in that game.
    pub(crate) field: f64,
    pub(crate) status: String,
    pub(crate) replay: Option<PathBuf>,
}

impl Appearance {
    /// Alone, she has only her score to go by.
    fn merit(&self) -> (f64, f64) {
        (self.score - self.field, self.score)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Results {
    pub(crate) overall: Mean,
    pub(crate) by_setting: BTreeMap<usize, Mean>,
    /// The very worst first.
    pub(crate) worst: Vec<Appearance>,
    /// Of the games with a replay: the worst few and then the best few, in rising order.
    pub(crate) watchable: Vec<Appearance>,
    /// Those with the same reason and fix go together.
    pub(crate) failures: Vec<Failures>,
}

#[derive(Clone)]
pub(crate) struct Failures {
    pub(crate) first: Mishap,
    pub(crate) count: u64,
    /// The game and the hour of the first so many.
    pub(crate) listed: Vec<(u64, u32)>,
}

/// A game that has a replay.
pub(super) struct Recorded {
    pub(super) file: PathBuf,
    pub(super) digest: String,
    pub(super) lineup: Vec<usize>,
}

pub(crate) struct Season {
    pub(crate) manifest: Manifest,
    /// By entrant. They are safe to print.
    pub(crate) names: Vec<String>,
    pub(crate) results: Vec<Results>,
    /// Everyone's scores, by setting.
    pub(crate) field: HashMap<usize, Mean>,
    pub(super) recorded: Vec<Recorded>,
}

impl Season {
    /// The first folder says what the tournament is.
    pub(crate) fn read(folders: &[PathBuf]) -> Result<Self> {
        let manifest = Manifest::read(&folders[0])?;
        let schedule = manifest.settings.schedule();
        let mut season = Self {
            names: manifest.bots.iter().map(|bot| text::printable(&bot.name, 50)).collect(),
            results: vec![Results::default(); manifest.bots.len()],
            field: HashMap::new(),
            recorded: Vec::new(),
            manifest,
        };
        let mut seen = GameSet::new(schedule.games());
        for folder in folders {
            let settings = Manifest::read(folder)?.settings;
            if let Some(difference) = season.manifest.settings.difference(&settings) {
                bail!("{} holds another tournament, with {difference}", text::path(folder));
            }
            let mut lines = Lines::open(folder)?;
            while let Some(line) = lines.next()? {
                let Some(record) = line else { continue };
                let pairing = record.pairing(&settings, &schedule);
                if let Some(pairing) = pairing.filter(|_| seen.insert(record.game)) {
                    season.add(&record, pairing.setting, replays::find(folder, record.game));
                }
            }
        }
        Ok(season)
    }

    fn add(&mut self, record: &Record, setting: usize, replay: Option<PathBuf>) {
        let players = &record.report.players;
        let score =
            |seated: &Seated| f64::from(seated.player.cells) / f64::from(record.report.available);
        let field = players.iter().map(score).sum::<f64>() / players.len() as f64;
        for (seat, seated) in players.iter().enumerate() {
            if let Some(mishap) = Mishap::of(record.game, &seated.player) {
                self.results[seated.entrant].add_failure(mishap);
            }
            self.field.entry(setting).or_default().add(score(seated));
            self.results[seated.entrant].add(Appearance {
                game: record.game,
                setting,
                seat,
                score: score(seated),
                field,
                status: text::name(&seated.player.status),
                replay: replay.clone(),
            });
        }
        self.recorded.extend(replay.map(|file| Recorded {
            file,
            digest: record.report.digest.clone(),
            lineup: players.iter().map(|seated| seated.entrant).collect(),
        }));
    }

    pub(crate) fn find(&self, name: Option<&str>) -> Result<usize, Usage> {
        names::find(&self.names, name, "--entrant")
    }
}

impl Results {
    fn add(&mut self, appearance: Appearance) {
        self.overall.add(appearance.score);
        self.by_setting.entry(appearance.setting).or_default().add(appearance.score);
        // Games come in any order, so their numbers settle ties.
        let key = |each: &Appearance| (each.merit(), each.game);
        let place = self.worst.partition_point(|worse| key(worse) < key(&appearance));
        self.worst.insert(place, appearance.clone());
        self.worst.truncate(NAMED_GAMES);
        if appearance.replay.is_some() {
            let place = self.watchable.partition_point(|worse| key(worse) < key(&appearance));
            self.watchable.insert(place, appearance);
        }
        if self.watchable.len() > 2 * WATCHABLE_GAMES {
            self.watchable.remove(WATCHABLE_GAMES);
        }
    }

    /// Past the most kinds, one goes with the last of its status.
    fn add_failure(&mut self, mishap: Mishap) {
        let is_full = self.failures.len() >= KINDS_OF_FAILURE;
        let is_same = |known: &Failures| {
            (&known.first.reason, &known.first.fix) == (&mishap.reason, &mishap.fix)
        };
        let is_alike = |known: &Failures| is_full && known.first.status == mishap.status;
        let when = (mishap.game, mishap.hour);
        match self.failures.iter().position(is_same).or(self.failures.iter().rposition(is_alike)) {
            Some(kind) => {
                let failures = &mut self.failures[kind];
                failures.count += 1;
                failures
                    .listed
                    .insert(failures.listed.partition_point(|&other| other < when), when);
                failures.listed.truncate(LISTED_FAILURES);
                if mishap.game < failures.first.game {
                    failures.first = mishap;
                }
            }
            None => self.failures.push(Failures { first: mishap, count: 1, listed: vec![when] }),
        }
    }
}
