//! The options that a tournament and a comparison share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use explorandum_engine::{Hour, Map, Range};

use crate::bot::{Entrant, Limits, LogFolder, RunConfig};

pub(crate) struct Series {
    pub(crate) grid: SettingGrid,
    /// The `--seed`, if one was given.
    pub(crate) seed: Option<u64>,
    pub(crate) threads: NonZeroUsize,
    pub(crate) reuses_processes: bool,
    pub(crate) limits: Limits,
    pub(crate) logs: Option<LogFolder>,
    /// The paths that a sandbox hides from every bot.
    pub(crate) secrets: Vec<PathBuf>,
}

impl Series {
    pub(super) fn config(&self, entrants: &[Entrant]) -> Result<RunConfig> {
        let secrets: Vec<&Path> = self.secrets.iter().map(AsRef::as_ref).collect();
        self.limits.config(self.logs.clone(), entrants, &secrets)
    }
}

/// Each map with each range and each length is one setting.
pub(crate) struct SettingGrid {
    pub(crate) maps: Vec<Map>,
    /// The `MAP` argument for each map.
    pub(crate) map_arguments: Vec<PathBuf>,
    pub(crate) ranges: Vec<Range>,
    pub(crate) hours: Vec<Hour>,
    pub(crate) shared_start: bool,
}

impl SettingGrid {
    pub(super) fn shape(&self) -> [usize; 3] {
        [self.maps.len(), self.ranges.len(), self.hours.len()]
    }
}
