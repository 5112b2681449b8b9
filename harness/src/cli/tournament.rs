//! `explorandum tournament`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};

use super::common::{self, LimitFlags, new_path};
use super::series::SeriesFlags;
use super::{Out, resume, standings};

use crate::entrant::{Entry, roster};
use crate::game::{maps, playback};
use crate::store::{self, Invocation, Shard};
use crate::tournament::{self, Participant};

/// These names are hashed into the default folder's name, so do not add a new built-in bot.
const DEFAULT_FIELD: [&str; 8] =
    ["pioneer", "frontier", "coast", "sectors", "scouts", "cardinal", "flood", "random"];

const EXAMPLES: &str = "Examples:
  explorandum tournament bot.py frontier coast --map fjords --map lakes --range 3,10
  explorandum tournament --roster class.toml --map islands --seats 4 --out results
  explorandum tournament --roster class.toml --field frontier --field coast --out grades
  explorandum tournament --out results --rounds 20";

/// Play every map, range and length with every bot in every seat, and rank the bots
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Tournament {
    /// As in `play` [default: those of the folder in --out, or else all the built-in bots]
    #[arg(value_name = "BOT", value_hint = clap::ValueHint::FilePath)]
    bots: Vec<String>,
    /// A TOML file that gives each entrant's name, command and folder, as `roster` writes
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Play a gauntlet: each entrant alone against this field, in the same games. Give it once for each rival
    #[arg(long, value_name = "BOT", conflicts_with = "seats")]
    field: Vec<String>,
    /// Take this entrant's new version, and play only its games again
    #[arg(long, value_name = "NAME", conflicts_with = "game")]
    replace: Vec<String>,
    /// Use --replace on every entrant that has changed
    #[arg(long, conflicts_with = "game")]
    replace_changed: bool,
    /// How many bots play in one game [default: all, or 4 for a roster of over 32]
    #[arg(long, value_name = "P")]
    seats: Option<usize>,
    /// How many draws of arrival points to play in each setting; more can be added later [default: the folder's, or else 10]
    #[arg(long, value_name = "R")]
    rounds: Option<u64>,
    /// The folder for the results; the same command resumes there [default: named after the settings]
    #[arg(long, value_name = "DIR", value_parser = new_path())]
    out: Option<PathBuf>,
    /// Play only every N-th game, from game K on
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Which games to keep a replay of
    #[arg(long, value_name = "WHICH", default_value = "reviews", ignore_case = true)]
    replays: tournament::KeptReplays,
    /// Play only the game with this index, as `play` would, and leave the folder as it is
    #[arg(long, value_name = "INDEX")]
    game: Option<u64>,
    /// With --game, record it in this file
    #[arg(long, value_name = "FILE", requires = "game", value_parser = new_path())]
    replay: Option<PathBuf>,
    #[command(flatten)]
    series: SeriesFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Tournament {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let names_bots = !self.bots.is_empty() || self.roster.is_some();
        let folder = self.out.as_deref().filter(|_| !names_bots || self.field.is_empty());
        match folder
            .map(|folder| resume::stored_command::<Self>(folder, names_bots))
            .transpose()?
            .flatten()
        {
            Some((mut stored, directory)) => {
                let paths = [&mut stored.out, &mut stored.replay, &mut stored.series.logs];
                resume::enter(&directory, paths.into_iter().flatten())?;
                stored.play(out)
            }
            None => self.play(out),
        }
    }

    fn play(self, out: &mut Out) -> Result<()> {
        let foreign = Vec::from_iter(self.series.map.iter().chain(&self.out).cloned());
        let entries =
            self.roster.as_deref().map(|file| roster::read(file, &foreign)).transpose()?;
        let mut entrants = Vec::from_iter(entries.into_iter().flatten().map(Participant::from));
        let default: &[&str] = if entrants.is_empty() { &DEFAULT_FIELD } else { &[] };
        entrants.extend(Participant::parse_all(&self.bots, default)?);
        let field = Participant::parse_all(&self.field, &[])?;
        self.series.map.iter().try_for_each(|map| maps::require_seed(map))?;
        let mut outputs =
            self.series.outputs([&field, &entrants], self.roster.iter().cloned().collect());
        let series = self.series.series(&[maps::DEFAULT], &self.limits, &outputs)?;
        let options = tournament::Options {
            invocation: Some(self.invocation()),
            seats: self.seats,
            rounds: self.rounds,
            pairs: false,
            folder: self.out,
            shard: self.shard,
            roster: self.roster,
            build_time: self.limits.build_time(),
            replace: self.replace,
            replaces_changed: self.replace_changed,
        };
        let mut tournament = tournament::Tournament::new(series, field, entrants, options)?;
        let folder = &tournament.folder.clone();
        if let Some(index) = self.game {
            outputs.add_inputs(store::records(folder));
            let mut replay =
                self.replay.map(|file| outputs.create(&file, playback::REPLAY)).transpose()?;
            common::redirect_if_stdout(replay.as_ref(), out);
            let mut played = tournament.play_one(index, replay.is_some())?;
            replay
                .iter_mut()
                .try_for_each(|file| played.copy_replay(file))
                .context("cannot write the replay")?;
            return super::play::print_result(
                out,
                &played.report,
                &played.game,
                replay,
                self.series.json,
            );
        }
        standings::check_folder(folder, &outputs)?;
        // Old reports would describe a finished tournament, and games that have been discarded.
        tournament.play(self.replays, || standings::refresh(folder, &outputs))?;
        standings::save_and_print(out, folder, &outputs, self.series.json)
    }

    fn invocation(&self) -> Invocation {
        let paths = self
            .roster
            .iter()
            .map(|it| ("roster", it))
            .chain(self.series.map.iter().map(|it| ("map", it)));
        let replays =
            self.replays.to_possible_value().map(|it| ("replays", it.get_name().to_owned()));
        let options = paths
            .map(|(option, path)| (option, crate::os::with_slashes(&path.to_string_lossy())))
            .chain(self.field.iter().map(|bot| ("field", bot.clone())))
            .chain(replays)
            .chain((!self.limits.limits().covers(true)).then(|| ("no-sandbox", String::new())))
            .chain([("build-seconds", self.limits.build_seconds.to_string())]);
        Invocation::new(
            self.bots
                .iter()
                .map(|bot| {
                    Entry::of_argument(bot)
                        .map_or(bot.clone(), |it| it.resolve_or_absent().as_argument())
                })
                .collect(),
            options.map(|(option, value)| (option.into(), value)).collect(),
        )
    }
}
