//! The time, memory and sandbox limits on bots.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::bot::{Entrant, LogFolder};
use crate::os::{Containment, Launch, Sandbox};

/// The limits as given on the command line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) time: TimeLimits,
    pub(crate) memory_mb: u32,
    pub(crate) sandbox_mode: SandboxMode,
}

/// Selects the bots that run in a sandbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SandboxMode {
    Off,
    /// Sandboxes only a roster's entrants.
    Untrusted,
    All,
}

/// The limits, sandbox and log folder with which a set of bots runs.
#[derive(Clone, Debug)]
pub(crate) struct RunConfig {
    pub(crate) time: TimeLimits,
    pub(crate) containment: Containment,
    pub(crate) logs: Option<LogFolder>,
}

impl Limits {
    /// Builds the configuration for `entrants`. A sandbox hides `secrets`, the logs and each other's files.
    pub(crate) fn config(
        &self,
        logs: Option<LogFolder>,
        entrants: &[Entrant],
        secrets: &[&Path],
    ) -> Result<RunConfig> {
        let scripts = entrants.iter().filter_map(Entrant::script_file);
        let logs_folder = logs.as_ref().map(|logs| &*logs.path);
        let secrets = Vec::from_iter(secrets.iter().copied().chain(logs_folder).chain(scripts));
        let launches = entrants.iter().filter_map(Entrant::launch);
        let has_untrusted = launches.clone().any(|launch| launch.scope.is_untrusted);
        let sandbox = self.sandbox(has_untrusted, &secrets, launches)?;
        let containment =
            Containment { memory_mb: self.memory_mb, sandbox, covers_all: self.covers(false) };
        Ok(RunConfig { time: self.time, containment, logs })
    }

    /// Returns whether a bot with this trust runs in a sandbox.
    pub(crate) fn covers(&self, is_untrusted: bool) -> bool {
        self.sandbox_mode == SandboxMode::All
            || (self.sandbox_mode == SandboxMode::Untrusted && is_untrusted)
    }

    /// Fails if a sandbox is needed and this machine has none.
    pub(crate) fn require_sandbox(&self, has_untrusted: bool) -> Result<()> {
        self.sandbox(has_untrusted, &[], [].into_iter()).map(drop)
    }

    /// Creates a sandbox, if these limits need one.
    pub(crate) fn sandbox<'a>(
        &self,
        has_untrusted: bool,
        secrets: &[&Path],
        bots: impl Iterator<Item = &'a Launch>,
    ) -> Result<Option<Sandbox>> {
        let (what, flag) = match self.sandbox_mode {
            SandboxMode::All => {
                ("--sandbox", "leave out --sandbox, and give --no-sandbox for a roster")
            }
            _ => ("a roster's entrants run in a sandbox, which", "give --no-sandbox"),
        };
        let to_error = |why| {
            anyhow!(
                "{what} cannot work on this machine: {why}. Use another machine. Or, if you trust every bot, \
                 {flag}: each can then read the maps and its rivals, change the results and your files, \
                 and use the network"
            )
        };
        self.covers(has_untrusted)
            .then(|| Sandbox::new(secrets, bots).map_err(to_error))
            .transpose()
    }
}

/// Time limits in milliseconds, where 0 means no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeLimits {
    pub(crate) ready_ms: u32,
    pub(crate) turn_ms: u32,
    pub(crate) game_ms: u32,
}

/// The limit that applies to one answer.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Limit {
    Ready(u32),
    Turn(u32),
    RestOfGame { game_ms: u32, left: Duration },
}

impl TimeLimits {
    pub(crate) fn for_turn(self, spent: Duration) -> Limit {
        let turn = Limit::Turn(self.turn_ms);
        let left = Duration::from_millis(self.game_ms.into()).saturating_sub(spent);
        if self.game_ms > 0 && turn.duration().is_none_or(|turn| left < turn) {
            Limit::RestOfGame { game_ms: self.game_ms, left }
        } else {
            turn
        }
    }
}

impl Limit {
    pub(super) fn duration(self) -> Option<Duration> {
        match self {
            Self::Ready(ms) | Self::Turn(ms) => (ms > 0).then(|| Duration::from_millis(ms.into())),
            Self::RestOfGame { left, .. } => Some(left),
        }
    }

    pub(super) fn flag(self) -> &'static str {
        match self {
            Self::Ready(_) => "--ready-ms",
            Self::Turn(_) => "--turn-ms",
            Self::RestOfGame { .. } => "--game-ms",
        }
    }
}
