//! A tournament, from its entrants to the games in its folder.

mod archive;
mod arena;
mod breakdown;
pub(crate) mod compare;
mod entry;
mod games;
mod machine;
mod replace;
mod sequential;
mod series;
mod versions;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use explorandum_engine::{Map, Seat};

use crate::bot::{Contains, Entrant, Limits, TimeLimits, serial};
use crate::entrant::{Entry, fingerprint, roster};
use crate::game::IdleBots;
use crate::store::folder::Folder;
use crate::store::manifest::{Manifest, MapRecord, Settings};
use crate::store::{Shard, schedule};
use crate::util::{Usage, inform, json, text};
use crate::{os, util};
pub(crate) use archive::KeptReplays;
pub(crate) use arena::SettingGrid;
use arena::{Arena, Played};
pub(crate) use series::Series;

const SEATS_FOR_A_LARGE_CLASS: usize = 4;

/// As the user gives them.
pub(crate) struct Options {
    pub(crate) seats: Option<usize>,
    pub(crate) rounds: u64,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) shard: Option<Shard>,
    /// Its entries are the first of the entrants.
    pub(crate) roster: Option<(PathBuf, Vec<Entry>)>,
    pub(crate) build_time: Duration,
    pub(crate) replace: Vec<String>,
}

/// A tournament whose settings are within the limits. Nothing has been written yet.
pub(crate) struct Tournament {
    series: Series,
    entrants: Vec<Entrant>,
    settings: Settings,
    shard: Shard,
    roster: Option<PathBuf>,
    entries: Vec<Entry>,
    build_time: Duration,
    replace: Vec<String>,
    pub(crate) folder: PathBuf,
}

impl Tournament {
    pub(crate) fn new(
        mut series: Series,
        entrants: Vec<Entrant>,
        options: Options,
    ) -> Result<Self> {
        let settings = settings(&series, &entrants, &options)?;
        settings.check().map_err(|error| Usage(error.to_string()))?;
        if settings.seats > 1 {
            serial::require_separate_devices(&entrants)?;
        }
        let default = || default_folder(&settings, series.seed, options.shard);
        let folder = options.folder.unwrap_or_else(default);
        ensure!(
            folder != Path::new("-"),
            Usage("--out takes a folder; --json prints the standings".into())
        );
        series.secrets.push(folder.clone());
        let shard = options.shard.unwrap_or(Shard::WHOLE);
        let (roster, entries) = options.roster.unzip();
        let Options { build_time, replace, .. } = options;
        let entries = entries.unwrap_or_default();
        Ok(Self { series, entrants, settings, shard, roster, entries, build_time, replace, folder })
    }

    /// Plays the games that the folder lacks.
    pub(crate) fn play(&mut self, replays: KeptReplays) -> Result<()> {
        // Another tournament's folder, or a sandbox that cannot work, is refused before anything is written.
        let begun = self.stored(Some(self.shard))?;
        self.to_replace(begun.as_ref())?;
        let is_begun = begun.is_some();
        if let Some(roster) = self.roster.as_ref().filter(|_| !is_begun) {
            roster::require_a_player(roster, &self.entries)?;
        }
        ensure!(
            is_begun || self.series.seed.is_some() || self.shard == Shard::WHOLE,
            Usage("a new shard needs the --seed that all the shards share; to resume one, give its folder as --out".into())
        );
        self.series.limits.conditions(None, &[], &[])?;
        let mut folder = Folder::lock(&self.folder)?;
        // Another run may have begun the folder in the meantime.
        let stored = self.stored(Some(self.shard))?;
        let replaced = self.to_replace(stored.as_ref())?;
        let snapshots = self.take_snapshots(stored.as_ref(), &replaced, &self.folder.clone())?;
        let schedule = self.settings.schedule();
        let has_any_of = |entrants: &[usize], game| {
            !entrants.is_empty()
                && game < schedule.games()
                && schedule.pairing(game).lineup.iter().any(|who| entrants.contains(who))
        };
        let mut saved = folder.recover(&self.settings)?;
        let games = (0..schedule.games()).filter(|&game| self.shard.contains(game));
        let may_be_played = |game| {
            self.shard.contains(game) && (!saved.contains(game) || has_any_of(&replaced, game))
        };
        let conditions = &self.series.conditions(&self.entrants, may_be_played)?;
        let may_have_games = games.clone().any(may_be_played);
        let (mut manifest, versions, renewed) =
            self.enter(stored, conditions, may_have_games, &snapshots, &replaced)?;
        if !renewed.is_empty() {
            folder = folder.take_back(|game| has_any_of(&renewed, game))?;
            saved = folder.recover(&self.settings)?;
        }
        let pending = games.filter(|&game| !saved.contains(game));
        let count = pending.clone().count() as u64;
        inform(format_args!(
            "{} to play, into {}",
            text::count(count, "game"),
            text::path(&self.folder)
        ));
        if count == 0 && renewed.is_empty() {
            return manifest.write(&self.folder);
        }
        self.save_versions(&mut manifest, &versions)?;
        os::note_if_interrupted(format!(
            "the same command resumes the tournament; to see the standings so far: explorandum standings {}",
            os::path_word(&self.folder)
        ));
        let entrants = &self.named(Some(&manifest));
        let arena = Arena::new(&self.series, entrants, conditions);
        let mut save_news = || {
            if versions.take_news() { self.save_versions(&mut manifest, &versions) } else { Ok(()) }
        };
        self.play_games(&arena, &versions, pending, replays, |line| {
            save_news().and_then(|()| folder.save(line))
        })?;
        folder.sync()?;
        versions.finish(&arena)?;
        self.save_versions(&mut manifest, &versions)
    }

    /// Plays one game, and leaves the folder as it is.
    pub(crate) fn play_one(&mut self, game: u64, records: bool) -> Result<Played> {
        let stored = self.stored(None)?;
        let schedule = self.settings.schedule();
        let last = schedule.games() - 1;
        ensure!(game <= last, Usage(format!("there is no game {game}; give --game 0 to {last}")));
        ensure!(
            stored.is_some() || self.series.seed.is_some(),
            Usage("--game needs the tournament's --seed, or its folder as --out".into())
        );
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        self.take_snapshots(stored.as_ref(), &[], scratch.path())?;
        let entrants = &self.named(stored.as_ref());
        let conditions = &self.series.conditions(entrants, |_| false)?;
        let arena = Arena::new(&self.series, entrants, conditions);
        arena.play(&mut IdleBots::new(false), game, &schedule.pairing(game), records)
    }

    /// The folder's manifest, if it has one and agrees with the settings, which then take its seed.
    fn stored(&mut self, shard: Option<Shard>) -> Result<Option<Manifest>> {
        let Some(stored) = Folder::manifest(&self.folder)? else { return Ok(None) };
        self.settings.seed = self.series.seed.unwrap_or(stored.settings.seed);
        let other_shard = shard.filter(|&shard| shard != stored.shard);
        let other_shard =
            other_shard.map(|shard| format!("--shard {shard} in place of {}", stored.shard));
        if let Some(difference) = stored.settings.difference(&self.settings).or(other_shard) {
            bail!(
                "{} holds another tournament: {difference}; resume it with its own settings, or give another --out",
                text::path(&self.folder)
            );
        }
        Ok(Some(stored))
    }
}

fn settings(series: &Series, entrants: &[Entrant], options: &Options) -> Result<Settings> {
    let Limits { time: TimeLimits { ready_ms, turn_ms, game_ms }, memory_mb, contains } =
        series.limits;
    let grid = &series.grid;
    let record = |map: &Map| MapRecord {
        name: map.name().into(),
        sha256: fingerprint::of_bytes(map.packed().as_bytes()),
    };
    Ok(Settings {
        schedule: schedule::VERSION,
        seed: series.seed.map_or_else(util::fresh_seed, Ok)?,
        entrants: entrants.iter().map(|entrant| entrant.label().into()).collect(),
        map: grid.maps.iter().map(record).collect(),
        range: grid.ranges.iter().copied().map(json::range).collect(),
        hours: grid.hours.iter().map(|hours| hours.0).collect(),
        seats: options.seats.unwrap_or(match entrants.len() {
            count if count > Seat::COUNT && options.roster.is_some() => SEATS_FOR_A_LARGE_CLASS,
            count => count,
        }),
        rounds: options.rounds,
        shared_start: grid.shared_start,
        ready_ms,
        turn_ms,
        game_ms,
        memory_mb,
        sandbox: contains == Contains::Everybody,
        reuse: series.reuses_processes,
    })
}

/// The same for the same command, in every release, so that it resumes.
fn default_folder(settings: &Settings, seed: Option<u64>, shard: Option<Shard>) -> PathBuf {
    let given = (Settings { seed: 0, ..settings.clone() }, seed, shard);
    let hash = fingerprint::of_bytes(&serde_json::to_vec(&given).unwrap_or_default());
    format!("tournament-{}", &hash[..8]).into()
}
