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
    pub(super) fn conditions(&self, entrants: &[Entrant]) -> Result<Conditions> {
        let secrets: Vec<&Path> = self.secrets.iter().map(AsRef::as_ref).collect();
        self.limits.conditions(self.logs.clone(), entrants, &secrets)
    }
}
