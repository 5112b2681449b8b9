//! `explorandum review`

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::Out;
use super::common::seat_within;
use crate::game::playback;
use crate::game::review::ReviewReport;
use crate::report::Results;
use crate::show::review;
use crate::util::{Usage, json, text};

const EXAMPLES: &str = "Examples:
  explorandum play bot.py frontier coast --replay game.replay
  explorandum review game.replay --seat 0
  explorandum review results --entrant ada";

/// Tell why a bot lost: in one game, or over a tournament
#[derive(Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub(super) struct Review {
    /// A replay, or a tournament's folder and those of any other shards
    #[arg(value_name = "REPLAY|DIR", required = true)]
    sources: Vec<PathBuf>,
    /// In a replay, only this seat. JSON has them all
    #[arg(long, value_name = "S", conflicts_with = "entrant")]
    seat: Option<usize>,
    /// In a tournament, the entrant as the standings name it
    #[arg(long, value_name = "NAME")]
    entrant: Option<String>,
    /// Print the review as JSON
    #[arg(long)]
    json: bool,
}

impl Review {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let first = &self.sources[0];
        if first.is_dir() {
            return self.of_a_tournament(out);
        }
        if first.exists() && self.entrant.is_some() {
            let file = text::path(first);
            Err(Usage(format!("--entrant is for a tournament's folder; for {file} give --seat")))?;
        }
        if self.sources.len() > 1 {
            Err(Usage("give one replay, or the folders of one tournament".into()))?;
        }
        self.of_a_game(out, first)
    }

    fn of_a_game(&self, out: &mut Out, file: &Path) -> Result<()> {
        let replay = playback::open(file)?;
        self.seat.map(|seat| seat_within(&replay, seat)).transpose()?;
        let report = ReviewReport::new(playback::report(&replay), &replay.review(), file);
        Ok(if self.json {
            json::write_line(out, &report)
        } else {
            review::write(out, &report, self.seat)
        }?)
    }

    fn of_a_tournament(&self, out: &mut Out) -> Result<()> {
        let results = Results::read(&self.sources)?;
        results.standings.require_one_tournament()?;
        let entrant = results.find(self.entrant.as_deref())?;
        let advice = results.study(Some(entrant))?.advice(entrant);
        Ok(if self.json { json::write_line(out, &advice) } else { advice.write(out) }?)
    }
}
