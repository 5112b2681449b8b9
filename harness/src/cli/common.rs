//! Options and values that several commands take.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use explorandum_engine::{Hour, Position, Range, RangeError, Replay, Seat};

use super::Out;
use crate::bot::{Entrant, Limits, SandboxMode, TimeLimits};
use crate::entrant::{self, Builder};
use crate::os;
use crate::util::atomic::AtomicFile;
use crate::util::{Outputs, Usage};

const READY_MS: u32 = 10_000;
const TURN_MS: u32 = 1000;
const MEMORY_MB: u32 = 2048;

/// A limit of 0 means none.
#[derive(Args)]
#[command(next_help_heading = "Limits on bots (0 for none)")]
pub(super) struct LimitFlags {
    /// Time to start and answer `hello`
    #[arg(long, value_name = "MS", default_value_t = READY_MS)]
    ready_ms: u32,
    /// Time for one move
    #[arg(long, value_name = "MS", default_value_t = TURN_MS)]
    turn_ms: u32,
    /// Time for all the moves of a game
    #[arg(long, value_name = "MS", default_value_t = 0)]
    game_ms: u32,
    /// Memory for all of a bot's processes together
    #[arg(long, value_name = "MB", default_value_t = MEMORY_MB)]
    memory_mb: u32,
    /// Sandbox the bots on the command line too: no network, and no files but their own
    #[arg(long)]
    sandbox: bool,
    /// Do not sandbox a roster's entrants, which can then do all that you can
    #[arg(long, conflicts_with = "sandbox")]
    no_sandbox: bool,
    /// Time for each bot's `build`, at least 1
    #[arg(long, value_name = "S", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) build_seconds: u32,
}

impl LimitFlags {
    /// Returns the flags that differ from their defaults, as command-line text.
    pub(super) fn changed(&self) -> impl Iterator<Item = String> {
        let numbers = [
            ("--ready-ms", self.ready_ms, READY_MS),
            ("--turn-ms", self.turn_ms, TURN_MS),
            ("--game-ms", self.game_ms, 0),
            ("--memory-mb", self.memory_mb, MEMORY_MB),
        ];
        let changed = numbers.into_iter().filter(|(_, value, default)| value != default);
        let sandbox = self.sandbox.then(|| "--sandbox".into());
        changed.map(|(flag, value, _)| format!("{flag} {value}")).chain(sandbox)
    }

    pub(super) fn build_time(&self) -> Duration {
        Duration::from_secs(self.build_seconds.into())
    }

    /// Returns a builder that hides `secrets` from the builds.
    pub(super) fn builder<'a>(&self, secrets: impl IntoIterator<Item = &'a Path>) -> Builder {
        Builder::new(self.limits(), self.build_time(), secrets)
    }

    /// Resolves a `BOT` argument, builds it if needed, and rejects `human`.
    pub(super) fn load<'a>(
        &self,
        bot: &str,
        secrets: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Entrant> {
        entrant::load(bot, &self.builder(secrets))?.reject_human()
    }

    pub(super) fn limits(&self) -> Limits {
        let Self { ready_ms, turn_ms, game_ms, memory_mb, sandbox, no_sandbox, .. } = *self;
        let sandbox_mode = match (sandbox, no_sandbox) {
            (true, _) => SandboxMode::All,
            (_, true) => SandboxMode::Off,
            _ => SandboxMode::Untrusted,
        };
        Limits { time: TimeLimits { ready_ms, turn_ms, game_ms }, memory_mb, sandbox_mode }
    }
}

#[derive(Args)]
pub(super) struct Force {
    /// Let an output replace a file that was edited, or that Explorandum did not write
    #[arg(long)]
    force: bool,
}

impl Force {
    pub(super) fn outputs(&self, inputs: impl IntoIterator<Item = PathBuf>) -> Outputs {
        Outputs::new(self.force, inputs)
    }
}

/// Redirects the command's printed output to stderr if `file` goes to stdout.
pub(super) fn redirect_if_stdout(file: Option<&AtomicFile>, out: &mut Out) {
    if file.is_some_and(AtomicFile::is_stdout) {
        *out = Out::new(Box::new(anstream::stderr()));
    }
}

pub(super) fn parse_hour(text: &str) -> Result<Hour, String> {
    let hour = text.trim().parse().ok().map(Hour).filter(|&hour| hour <= Hour::LIMIT);
    hour.ok_or(format!(
        "hours are a whole number from 0 to {}, in digits alone, such as 1000",
        Hour::LIMIT
    ))
}

pub(super) fn parse_range(text: &str) -> Result<Range, RangeError> {
    text.trim().parse()
}

pub(super) fn parse_position(text: &str) -> Result<Position, &'static str> {
    let parse =
        |(x, y): (&str, &str)| Some(Position::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
    text.split_once(',').and_then(parse).ok_or("a cell is its column and row, such as 12,7")
}

/// Returns a parser for the path of a file or folder that the command creates.
pub(super) fn new_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| os::check_new_path(&path).map(|()| path))
}

/// Checks `--hour` against a replay. The default is the last hour.
pub(super) fn hour_within(replay: &Replay, hour: Option<Hour>) -> Result<Hour> {
    let last = replay.end().hours();
    match hour {
        Some(hour) if hour > last => {
            Err(Usage(format!("the game ends at hour {last}; give --hour 0 to {last}")))?
        }
        _ => Ok(hour.unwrap_or(last)),
    }
}

pub(super) fn seat_within(replay: &Replay, seat: usize) -> Result<Seat> {
    let last = replay.end().explorers().len() - 1;
    let known = Seat::new(seat).filter(|_| seat <= last);
    Ok(known
        .ok_or_else(|| Usage(format!("the game has no seat {seat}; give --seat 0 to {last}")))?)
}
