//! Options and values that several commands take.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use explorandum_core::{Hour, Position};

use crate::entrant::Entrant;
use crate::os::{Containment, Sandbox};
use crate::player::TimeLimits;
use crate::referee::Conditions;
use crate::text;

/// A limit of 0 means none.
#[derive(Args)]
#[command(next_help_heading = "Limits on bots (0 for none)")]
pub(super) struct Limits {
    /// Time to start and answer `hello`
    #[arg(long, value_name = "MS", default_value_t = 10_000)]
    pub(super) ready_ms: u32,
    /// Time for one move
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    pub(super) turn_ms: u32,
    /// Time for all the moves of a game
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pub(super) game_ms: u32,
    /// Memory for each of a bot's processes
    #[arg(long, value_name = "MB", default_value_t = 2048)]
    pub(super) memory_mb: u32,
    /// Run each bot under bubblewrap: no network, and only its own folder, read-only
    #[arg(long)]
    pub(super) sandbox: bool,
}

impl Limits {
    /// A sandbox hides `secrets`, the logs and the `entrants` from every bot.
    pub(super) fn conditions(
        &self,
        logs: Option<PathBuf>,
        entrants: &[Entrant],
        secrets: &[&Path],
    ) -> Result<Conditions> {
        let Self { ready_ms, turn_ms, game_ms, memory_mb, sandbox } = *self;
        if let Some(logs) = &logs {
            fs::create_dir_all(logs)
                .with_context(|| format!("cannot write the logs in {}", text::path(logs)))?;
        }
        let scripts = entrants.iter().filter_map(Entrant::script_file);
        let secrets: Vec<_> =
            secrets.iter().copied().chain(logs.as_deref()).chain(scripts).collect();
        let enclose = || Sandbox::new(&secrets, entrants.iter().filter_map(Entrant::launch));
        let containment = Containment { memory_mb, sandbox: sandbox.then(enclose).transpose()? };
        Ok(Conditions { time: TimeLimits { ready_ms, turn_ms, game_ms }, containment, logs })
    }
}

pub(super) fn parse_hour(text: &str) -> Result<Hour, String> {
    let hour = text.trim().parse().ok().map(Hour).filter(|&hour| hour <= Hour::LIMIT);
    hour.ok_or(format!("hours are a whole number from 0 to {}", Hour::LIMIT))
}

pub(super) fn parse_position(text: &str) -> Result<Position, &'static str> {
    let parse =
        |(x, y): (&str, &str)| Some(Position::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
    text.split_once(',').and_then(parse).ok_or("a cell is its column and row, such as 12,7")
}

/// Below 2^53, so that it survives JSON readers that have only floating point.
pub(super) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) >> 11
}
