//! `explorandum tournament`

mod entry;
mod games;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use super::common::{self, Limits};
use super::series::Series;
use super::{Out, Usage};
use crate::entrant::{self, Entrant, KINDS};
use crate::report::range_number;
use crate::tournament::arena::{Arena, Grid};
use crate::tournament::folder::Folder;
use crate::tournament::game_set::Shard;
use crate::tournament::manifest::{Manifest, MapRecord, Settings};
use crate::tournament::{fingerprint, roster, schedule};
use crate::{maps, text};

const EXAMPLES: &str = "Examples:
  explorandum tournament bot.py frontier coast --map fjords --map lakes --range 3,10
  explorandum tournament --roster class.toml --map islands --seats 4 --sandbox --out results";

/// Play every map, range and length with every bot in every seat, and rank the bots
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Tournament {
    /// As in `play` [default: all the built-in bots]
    #[arg(value_name = "BOT", value_hint = clap::ValueHint::FilePath)]
    bots: Vec<String>,
    /// A TOML file that gives each entrant's name, command and folder
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// How many bots play in one game [default: all]
    #[arg(long, value_name = "P")]
    seats: Option<usize>,
    /// How many draws of arrival points to play in each setting
    #[arg(long, value_name = "R", default_value_t = 10)]
    rounds: u64,
    /// The folder for the results; the same command resumes there [default: named after the settings]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play only every N-th game, from game K on
    #[arg(long, value_name = "K/N", requires = "seed")]
    shard: Option<Shard>,
    /// Which games to keep a replay of
    #[arg(long, value_name = "WHICH", default_value = "failures")]
    replays: Kept,
    /// Play only the game with this index, as `play` would, and leave the folder as it is
    #[arg(long, value_name = "INDEX")]
    game: Option<u64>,
    /// With --game, record it in this file
    #[arg(long, value_name = "FILE", requires = "game")]
    replay: Option<PathBuf>,
    #[command(flatten)]
    series: Series,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kept {
    All,
    Failures,
    None,
}

impl Tournament {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let entrants = self.entrants()?;
        self.series.map_paths().try_for_each(maps::require_seed)?;
        let grid = self.series.grid(&[maps::DEFAULT])?;
        let mut settings = self.settings(&entrants, &grid);
        settings.check().map_err(|error| Usage(error.to_string()))?;
        if settings.seats > 1 {
            entrant::require_separate_devices(&entrants)?;
        }
        let path = self.out.clone().unwrap_or_else(|| self.default_folder(&settings));
        let stored = self.stored(&path, &mut settings)?;
        if let Some(game) = self.game {
            return self.play_one(out, game, &path, stored, &settings, &grid, entrants);
        }

        // A sandbox that cannot work is refused before anything is written.
        self.limits.conditions(None, &[], &[])?;
        let mut folder = Folder::lock(&path)?;
        // Another run may have begun the folder in the meantime.
        let stored = self.stored(&path, &mut settings)?;
        let conditions =
            self.limits.conditions(self.series.logs.clone(), &entrants, &self.secrets(&path))?;
        let saved = folder.recover(&settings)?;
        let (shard, schedule) = (self.shard(), settings.schedule());
        let pending =
            (0..schedule.games()).filter(|&game| shard.contains(game) && !saved.contains(game));
        let has_games = pending.clone().next().is_some();
        let manifest = entry::enter(&entrants, stored, settings, shard, &conditions, has_games)?;
        manifest.write(&path)?;

        let entrants = entry::named(entrants, &manifest);
        self.play_all(
            &Arena::new(&grid, &entrants, &conditions),
            &schedule,
            pending,
            &mut folder,
            &path,
        )?;
        super::standings::publish(out, &path, self.series.json)
    }

    fn entrants(&self) -> Result<Vec<Entrant>> {
        let mut entrants =
            self.roster.as_deref().map(roster::read).transpose()?.unwrap_or_default();
        for bot in &self.bots {
            entrants.push(Entrant::parse(bot)?);
        }
        if entrants.is_empty() {
            return KINDS.iter().map(|kind| Entrant::parse(kind.name)).collect();
        }
        Ok(entrants)
    }

    fn settings(&self, entrants: &[Entrant], grid: &Grid) -> Settings {
        let Limits { ready_ms, turn_ms, game_ms, memory_mb, sandbox } = self.limits;
        let record = |map: &maps::NamedMap| MapRecord {
            name: map.name.clone(),
            sha256: fingerprint::of_bytes(map.island.map().as_bytes()),
        };
        Settings {
            schedule: schedule::VERSION,
            seed: self.series.seed.unwrap_or_else(common::fresh_seed),
            entrants: entrants.iter().map(|entrant| entrant.label().into()).collect(),
            map: grid.maps.iter().map(record).collect(),
            range: grid.ranges.iter().copied().map(range_number).collect(),
            hours: grid.hours.iter().map(|hours| hours.0).collect(),
            seats: self.seats.unwrap_or(entrants.len()),
            rounds: self.rounds,
            shared_start: grid.shared_start,
            ready_ms,
            turn_ms,
            game_ms,
            memory_mb,
            sandbox,
            reuse: self.series.reuse,
        }
    }

    /// The same for the same command, so that it resumes.
    fn default_folder(&self, settings: &Settings) -> PathBuf {
        let given = (Settings { seed: 0, ..settings.clone() }, self.series.seed, self.shard);
        let hash = fingerprint::of_bytes(&serde_json::to_vec(&given).unwrap_or_default());
        format!("tournament-{}", &hash[..8]).into()
    }

    /// The folder's manifest, if it has one and agrees with `settings`, which then take its seed.
    fn stored(&self, path: &Path, settings: &mut Settings) -> Result<Option<Manifest>> {
        let Some(stored) = Folder::manifest(path)? else { return Ok(None) };
        settings.seed = self.series.seed.unwrap_or(stored.settings.seed);
        let is_other_shard = stored.shard != self.shard() && self.game.is_none();
        let other_shard = is_other_shard
            .then(|| format!("--shard {} in place of {}", self.shard(), stored.shard));
        if let Some(difference) = stored.settings.difference(settings).or(other_shard) {
            bail!(
                "{} holds another tournament: {difference}; resume it with its own settings, or give another --out",
                text::path(path)
            );
        }
        Ok(Some(stored))
    }

    fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    fn secrets<'a>(&'a self, folder: &'a Path) -> Vec<&'a Path> {
        self.series.map_paths().chain([folder]).chain(self.roster.as_deref()).collect()
    }
}
