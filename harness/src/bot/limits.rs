//! What bots are held to.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::bot::{Entrant, LogFolder};
use crate::os::{Containment, Launch, Sandbox, Sandboxing};

/// As the user gives them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) time: TimeLimits,
    pub(crate) memory_mb: u32,
    pub(crate) sandbox_mode: SandboxMode,
}

/// Which bots run in a sandbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SandboxMode {
    Off,
    /// A roster's entrants, and not the user's own bots.
    Untrusted,
    All,
}

/// Limits that are ready to apply to certain bots, and where their logs go.
#[derive(Clone, Debug)]
pub(crate) struct RunConfig {
    pub(crate) time: TimeLimits,
    pub(crate) containment: Containment,
    pub(crate) logs: Option<LogFolder>,
}

impl Limits {
    /// A sandbox hides `secrets`, the logs and the `entrants` from every bot.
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
        let sandboxing = match self.sandbox(has_untrusted, &secrets, launches)? {
            None => Sandboxing::Off,
            Some(sandbox) if self.sandbox_mode == SandboxMode::All => Sandboxing::All(sandbox),
            Some(sandbox) => Sandboxing::Untrusted(sandbox),
        };
        let containment = Containment { memory_mb: self.memory_mb, sandboxing };
        Ok(RunConfig { time: self.time, containment, logs })
    }

    /// Whether a stranger's bot, or else the user's own, runs in a sandbox.
    pub(crate) fn covers(&self, is_untrusted: bool) -> bool {
        self.sandbox_mode == SandboxMode::All
            || (self.sandbox_mode == SandboxMode::Untrusted && is_untrusted)
    }

    /// Refuses, before any work, to go on without a sandbox that is needed.
    pub(crate) fn require_sandbox(&self, has_untrusted: bool) -> Result<()> {
        self.sandbox(has_untrusted, &[], [].into_iter()).map(drop)
    }

    /// A sandbox, if these limits call for one.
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

/// Time limits in milliseconds; 0 is none.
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
