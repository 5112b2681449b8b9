//! What `tournament` and `compare` both take.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use explorandum_core::{Hour, Range};
use indicatif::{ProgressBar, ProgressStyle};

use super::common;
use crate::tournament::arena::Grid;
use crate::{maps, os};

#[derive(Args)]
pub(super) struct Series {
    /// A map file, a folder of them, a bundled map, or a recipe such as gen:lakes,seed=1..20; give it once for each
    #[arg(long)]
    map: Vec<PathBuf>,
    /// The ranges of sight
    #[arg(long, value_name = "D,D", default_value = "5", value_delimiter = ',')]
    range: Vec<Range>,
    /// The lengths of the games
    #[arg(long, value_name = "N,N", default_value = "500", value_delimiter = ',', value_parser = common::parse_hour)]
    hours: Vec<Hour>,
    /// Decides every game [default: drawn at random]
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,
    /// Start all explorers of a game on one arrival point
    #[arg(long)]
    shared_start: bool,
    /// How many games to play at once [default: one for each processor]
    #[arg(long, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Keep bots' processes from game to game
    #[arg(long)]
    pub(super) reuse: bool,
    /// Keep each bot's stderr and the lines it was sent, in a folder here for each game
    #[arg(long, value_name = "DIR")]
    pub(super) logs: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub(super) json: bool,
}

impl Series {
    pub(super) fn grid(&self, default_maps: &[&str]) -> Result<Grid> {
        let defaults: Vec<_> = default_maps.iter().map(PathBuf::from).collect();
        let maps = maps::load_all(if self.map.is_empty() { &defaults } else { &self.map })?;
        Ok(Grid {
            maps,
            ranges: distinct(&self.range),
            hours: distinct(&self.hours),
            shared_start: self.shared_start,
        })
    }

    pub(super) fn map_paths(&self) -> impl Iterator<Item = &Path> {
        self.map.iter().map(PathBuf::as_path)
    }

    /// Also makes room for that many games' descriptors.
    pub(super) fn threads(&self) -> NonZeroUsize {
        os::allow_many_descriptors();
        let given = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        given.or(std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}

fn distinct<T: Copy + PartialEq>(values: &[T]) -> Vec<T> {
    let firsts =
        values.iter().enumerate().filter(|&(index, value)| !values[..index].contains(value));
    firsts.map(|(_, &value)| value).collect()
}

/// It shows only on a terminal.
pub(super) fn progress(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(length).with_style(style)
}
