//! What a tournament and a comparison both need.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::arena::SettingGrid;
use crate::bot::{Conditions, Entrant, Limits, LogFolder};

/// What a tournament and a comparison both need.
pub(crate) struct Series {
    pub(crate) grid: SettingGrid,
    /// As the user gave it.
    pub(crate) seed: Option<u64>,
    pub(crate) threads: NonZeroUsize,
    pub(crate) reuses_processes: bool,
    pub(crate) limits: Limits,
    pub(crate) logs: Option<LogFolder>,
    /// What no bot in a sandbox may see.
    pub(crate) secrets: Vec<PathBuf>,
}

impl Series {
    /// Any logs of the games that are `stale` move aside.
    pub(super) fn conditions(
        &self,
        entrants: &[Entrant],
        is_stale: impl Fn(u64) -> bool,
    ) -> Result<Conditions> {
        self.logs.iter().try_for_each(|logs| logs.begin(&is_stale))?;
        let secrets: Vec<&Path> = self.secrets.iter().map(AsRef::as_ref).collect();
        self.limits.conditions(self.logs.clone(), entrants, &secrets)
    }
}
