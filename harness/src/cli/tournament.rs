//! `explorandum tournament`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::Out;
use super::common::{self, BuildTime, LimitFlags, new_path};
use super::series::SeriesFlags;
use crate::bot::Entrant;
use crate::entrant::{Entry, roster};
use crate::game::{maps, playback};
use crate::store::Shard;
use crate::tournament;

/// It names the default folder, so a new built-in bot must not join it.
const DEFAULT_FIELD: [&str; 8] =
    ["pioneer", "frontier", "coast", "sectors", "scouts", "cardinal", "flood", "random"];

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
    /// A TOML file that gives each entrant's name, command and folder, as `roster` writes
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    #[command(flatten)]
    build: BuildTime,
    /// Take this entrant's new version, and play only her games again
    #[arg(long, value_name = "NAME", conflicts_with = "game")]
    replace: Vec<String>,
    /// How many bots play in one game [default: all, or 4 for a roster of over 32]
    #[arg(long, value_name = "P")]
    seats: Option<usize>,
    /// How many draws of arrival points to play in each setting
    #[arg(long, value_name = "R", default_value_t = 10)]
    rounds: u64,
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
        let foreign = Vec::from_iter(self.series.map.iter().chain(&self.out).cloned());
        let entries =
            self.roster.as_deref().map(|file| roster::read(file, &foreign)).transpose()?;
        let entrants = self.entrants(entries.as_deref().unwrap_or_default())?;
        self.series.map.iter().try_for_each(|map| maps::require_seed(map))?;
        let mut outputs = self.series.outputs(&entrants, self.roster.iter().cloned().collect());
        let mut series = self.series.series(&[maps::DEFAULT], &self.limits, &outputs)?;
        series.secrets.extend(self.roster.clone());
        let options = tournament::Options {
            seats: self.seats,
            rounds: self.rounds,
            folder: self.out,
            shard: self.shard,
            roster: self.roster.zip(entries),
            build_time: self.build.limit(),
            replace: self.replace,
        };
        let mut tournament = tournament::Tournament::new(series, entrants, options)?;
        if let Some(index) = self.game {
            outputs.add_inputs(crate::store::records(&tournament.folder));
            let mut replay =
                self.replay.map(|file| outputs.create(&file, playback::REPLAY)).transpose()?;
            common::make_way_for(replay.as_ref(), out);
            let mut played = tournament.play_one(index, replay.is_some())?;
            replay
                .iter_mut()
                .try_for_each(|file| played.copy_replay(file))
                .context("cannot write the replay")?;
            return super::play::conclude(
                out,
                &played.report,
                &played.game,
                replay,
                self.series.json,
            );
        }
        super::standings::check_folder(&tournament.folder, &outputs)?;
        tournament.play(self.replays)?;
        super::standings::publish(out, &tournament.folder, &outputs, self.series.json)
    }

    fn entrants(&self, entries: &[Entry]) -> Result<Vec<Entrant>> {
        let mut entrants = Vec::from_iter(entries.iter().map(Entry::as_found));
        for bot in &self.bots {
            entrants.push(Entrant::parse(bot)?);
        }
        if entrants.is_empty() {
            return Ok(DEFAULT_FIELD.map(Entrant::built_in).into());
        }
        Ok(entrants)
    }
}
