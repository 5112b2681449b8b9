//! The flags that `tournament` and `compare` share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use explorandum_engine::{Hour, Range};

use super::common::{Force, LimitFlags, new_path};
use super::lists::{self, List};
use crate::bot::LogFolder;
use crate::game::maps;
use crate::os;
use crate::tournament::{Participant, Series, SettingGrid};
use crate::util::{Outputs, processors};

#[derive(Args)]
pub(super) struct SeriesFlags {
    /// A map file, a folder of them, a bundled map, or a recipe such as gen:lakes,seed=1..20; give it once for each
    #[arg(long)]
    pub(super) map: Vec<PathBuf>,
    /// The ranges of sight
    #[arg(long, value_name = "D,D", default_value = "5", value_parser = lists::ranges)]
    range: Vec<List<Range>>,
    /// The lengths of the games
    #[arg(long, value_name = "N,N", default_value = "500", value_parser = lists::hours)]
    hours: Vec<List<Hour>>,
    /// The seed for all the games [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Start all explorers of a game on one arrival point
    #[arg(long)]
    shared_start: bool,
    /// How many games to play at once [default: one for each processor]
    #[arg(long, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Reuse bots' processes from game to game
    #[arg(long)]
    reuse: bool,
    /// Keep each bot's stderr and the lines it was sent, in a folder here for each game
    #[arg(long, value_name = "DIR", value_parser = new_path())]
    pub(super) logs: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    force: Force,
}

impl SeriesFlags {
    /// Returns the command's outputs, which may not replace the maps, the `bots` or the `others`.
    pub(super) fn outputs(&self, bots: [&[Participant]; 2], others: Vec<PathBuf>) -> Outputs {
        let maps = self.map.iter().flat_map(|map| maps::sources(map));
        let bots = bots.into_iter().flatten().flat_map(|bot| bot.entrant.named_files());
        self.force.outputs(maps.chain(bots).chain(others)).with_json(self.json)
    }

    /// Loads the maps, and raises the limit on open files for parallel games.
    pub(super) fn series(
        &self,
        default_maps: &[&str],
        limits: &LimitFlags,
        outputs: &Outputs,
    ) -> Result<Series> {
        let (maps, map_arguments) = match self.map.is_empty() {
            true => default_maps.iter().map(|&name| (maps::bundled(name), name.into())).unzip(),
            false => maps::load_all(&self.map)?.into_iter().unzip(),
        };
        let grid = SettingGrid {
            maps,
            map_arguments,
            ranges: lists::distinct(&self.range),
            hours: lists::distinct(&self.hours),
            shared_start: self.shared_start,
        };
        os::raise_open_file_limit();
        let jobs = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        Ok(Series {
            grid,
            seed: self.seed,
            threads: jobs.unwrap_or_else(processors),
            reuses_processes: self.reuse,
            limits: limits.limits(),
            logs: LogFolder::new(self.logs.as_deref(), outputs)?,
            secrets: self.map.clone(),
        })
    }
}
