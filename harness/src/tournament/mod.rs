//! Runs a tournament, or a comparison, into its folder.

mod archive;
mod breakdown;
pub(crate) mod compare;
mod games;
mod retry;
mod run;
mod runner;
mod sequential;
mod series;
mod settings;
mod snapshots;
mod versions;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::bot::{Entrant, serial};
use crate::entrant::Entry;
use crate::game::BotPool;
use crate::os;
use crate::store::game_set::GameSet;
use crate::store::manifest::Settings;
use crate::store::schedule::Schedule;
use crate::store::{Invocation, Shard};
use crate::util::{Usage, inform, progress, text, warn};
pub(crate) use archive::KeptReplays;
use runner::{GameRunner, Played};
pub(crate) use series::{Series, SettingGrid};
use snapshots::Replace;

/// A bot as the user named it.
pub(crate) struct Participant {
    /// The resolved bot. If there is an `entry`, this is a placeholder until that has been built.
    pub(crate) entrant: Entrant,
    entry: Option<Entry>,
}

impl Participant {
    /// Parses `BOT` arguments. If there are none, it returns the built-in bots in `default`.
    pub(crate) fn parse_all(arguments: &[String], default: &[&str]) -> Result<Vec<Self>> {
        let parse = |bot: &String| match Entry::of_argument(bot) {
            Some(entry) => Ok(entry.into()),
            None => Entrant::parse(bot).map(Into::into),
        };
        let default = default.iter().filter(|_| arguments.is_empty());
        arguments
            .iter()
            .map(parse)
            .chain(default.map(|it| Ok(Entrant::built_in(it).into())))
            .collect()
    }
}

impl From<Entrant> for Participant {
    fn from(entrant: Entrant) -> Self {
        Self { entrant, entry: None }
    }
}

impl From<Entry> for Participant {
    fn from(entry: Entry) -> Self {
        Self { entrant: entry.resolve_or_absent(), entry: Some(entry) }
    }
}

/// A tournament's options, as given on the command line.
#[derive(Default)]
pub(crate) struct Options {
    pub(crate) seats: Option<usize>,
    pub(crate) rounds: Option<u64>,
    /// Whether this is a comparison of two entrants, with a pair of games in each round.
    pub(crate) pairs: bool,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) shard: Option<Shard>,
    pub(crate) roster: Option<PathBuf>,
    pub(crate) build_time: Duration,
    pub(crate) replace: Vec<String>,
    pub(crate) replaces_changed: bool,
    pub(crate) invocation: Option<Invocation>,
}

/// A tournament with validated settings. Creating it writes nothing.
pub(crate) struct Tournament {
    series: Series,
    /// The field, and then the entrants. A gauntlet may have entrants that the command does not name.
    bots: Vec<Option<Participant>>,
    settings: Settings,
    shard: Shard,
    options: Options,
    pub(crate) folder: PathBuf,
}

impl Tournament {
    pub(crate) fn new(
        mut series: Series,
        field: Vec<Participant>,
        entrants: Vec<Participant>,
        mut options: Options,
    ) -> Result<Self> {
        let settings = settings::of(&series, &field, &entrants, &options)?;
        settings.check().map_err(|error| Usage(error.to_string()))?;
        let together = if field.is_empty() && settings.seats > 1 { entrants.len() } else { 1 };
        for bots in entrants.chunks(together) {
            serial::require_separate_devices(field.iter().chain(bots).map(|bot| &bot.entrant))?;
        }
        let default = || settings::default_folder(&settings, series.seed, options.shard);
        let folder = options.folder.clone().unwrap_or_else(default);
        ensure!(
            folder != Path::new("-"),
            Usage("--out takes a folder; --json prints the result".into())
        );
        options.invocation.iter_mut().for_each(|invocation| invocation.locate(&folder));
        let bots = Vec::from_iter(field.into_iter().chain(entrants).map(Some));
        let folders =
            bots.iter().flatten().filter_map(|bot| Some(bot.entry.as_ref()?.folder.clone()));
        series.secrets.extend(folders.chain([folder.clone()]).chain(options.roster.clone()));
        let shard = options.shard.unwrap_or(Shard::WHOLE);
        Ok(Self { series, bots, settings, shard, options, folder })
    }

    /// Plays the games that the folder lacks. It first calls `refresh` if the saved reports are out of date.
    pub(crate) fn play(
        &mut self,
        replays: KeptReplays,
        refresh: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let mut run = self.begin()?;
        let count = self.pending(&run.schedule, &run.saved).count() as u64;
        if count > 0 && run.reports_are_stale {
            // A report that is locked by a spreadsheet program must not stop the games.
            refresh().unwrap_or_else(|error| warn(format_args!("{error:#}")));
        }
        inform(format_args!(
            "{} to play, into {}",
            text::count(count, "game"),
            text::path(&self.folder)
        ));
        let folder = os::quote_path(&self.folder);
        let is_waiting = |&game: &u64| {
            run.schedule.is_in(self.shard, game)
                && !run.saved.contains(game)
                && !self.is_due(&run.schedule, game)
        };
        if let Some(bot) =
            run.schedule.games().find(is_waiting).and_then(|game| run.schedule.challenger(game))
        {
            warn(format_args!(
                "entrants that this command does not name, such as {}, have games left; to play those, name them too, or run: explorandum tournament --out {folder}",
                run.entrants[bot].name("")
            ));
        }
        os::note_if_interrupted(format!(
            "the same command resumes the tournament; to see the standings so far: explorandum standings {folder}"
        ));
        let bar = progress(count, "{wide_bar} {pos}/{len} games, {eta} left");
        self.play_games(&mut run, replays, move |_| {
            bar.inc(1);
            ControlFlow::Continue(())
        })
        .context("the tournament stopped, and the same command resumes it")?;
        self.finish(&mut run)
    }

    /// Plays one game, and leaves the folder as it is.
    pub(crate) fn play_one(&mut self, game: u64, records: bool) -> Result<Played> {
        let stored = self.stored(None)?;
        let schedule = self.settings.schedule();
        let which = match self.settings.is_gauntlet() {
            true => "the number of a game of an entrant that this command names".into(),
            false => format!("0 to {}", schedule.count() - 1),
        };
        let is_named = || schedule.challenger(game).is_none_or(|bot| self.bots[bot].is_some());
        ensure!(
            schedule.has(game) && is_named(),
            Usage(format!("there is no game {game}; give --game {which}"))
        );
        ensure!(
            stored.is_some() || self.series.seed.is_some(),
            Usage("--game needs the tournament's --seed, or its folder as --out".into())
        );
        let pairing = schedule.pairing(game);
        for (_, bot) in
            self.bots.iter_mut().enumerate().filter(|(index, _)| !pairing.lineup.contains(index))
        {
            *bot = None;
        }
        let (scratch, builder) = (os::Scratch::new()?, self.builder());
        builder.require_all(self.bots.iter().flatten().filter_map(|bot| bot.entry.as_ref()))?;
        let prepared = self.prepare(
            stored.as_ref(),
            &vec![Replace::No; self.bots.len()],
            scratch.path(),
            &builder,
        )?;
        let mut entrants = Self::entrants(&prepared);
        if let Some(stored) = &stored {
            entrants = Self::named(entrants, stored);
        }
        let config = self.series.config(&entrants)?;
        config.logs.iter().try_for_each(|logs| logs.begin(|_| false))?;
        GameRunner::new(&self.series, &entrants, &config).play(
            &mut BotPool::new(false),
            game,
            &pairing,
            records,
        )
    }

    /// Returns whether this run is responsible for a game, whether or not it is already saved.
    fn is_due(&self, schedule: &Schedule, game: u64) -> bool {
        schedule.has(game)
            && schedule.is_in(self.shard, game)
            && schedule.challenger(game).is_none_or(|bot| self.bots[bot].is_some())
    }

    fn pending(&self, schedule: &Schedule, saved: &GameSet) -> impl Iterator<Item = u64> + Send {
        schedule.games().filter(|&game| !saved.contains(game) && self.is_due(schedule, game))
    }
}
