//! What bots are held to.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::bot::{Entrant, LogFolder};
use crate::os::{Containment, Sandbox};

/// As the user gives them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) time: TimeLimits,
    pub(crate) memory_mb: u32,
    pub(crate) sandbox: bool,
}

/// Limits that are ready to apply to certain bots, and where their logs go.
#[derive(Clone, Debug)]
pub(crate) struct Conditions {
    pub(crate) time: TimeLimits,
    pub(crate) containment: Containment,
    pub(crate) logs: Option<LogFolder>,
}

impl Limits {
    /// A sandbox hides `secrets`, the logs and the `entrants` from every bot.
    pub(crate) fn conditions(
        &self,
        logs: Option<LogFolder>,
        entrants: &[Entrant],
        secrets: &[&Path],
    ) -> Result<Conditions> {
        let Self { time, memory_mb, sandbox } = *self;
        let scripts = entrants.iter().filter_map(Entrant::script_file);
        let secrets: Vec<_> = secrets
            .iter()
            .copied()
            .chain(logs.as_ref().map(|logs| &*logs.path))
            .chain(scripts)
            .collect();
        let enclose = || Sandbox::new(&secrets, entrants.iter().filter_map(Entrant::launch));
        let containment = Containment { memory_mb, sandbox: sandbox.then(enclose).transpose()? };
        Ok(Conditions { time, containment, logs })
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
