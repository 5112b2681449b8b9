//! `explorandum compare`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::common::{LimitFlags, new_path};
use super::series::SeriesFlags;
use super::{Out, standings};

use crate::game::maps;
use crate::os::{self, Scratch};
use crate::store::schedule;
use crate::tournament::{KeptReplays, Options, Participant, Tournament, compare};
use crate::util::{inform, json};

const DEFAULT_MAPS: [&str; 6] = ["haven", "fjords", "lakes", "passes", "isles", "plain"];
const DEFAULT_FIELD: [&str; 3] = ["frontier", "coast", "flood"];

const EXAMPLES: &str = "Examples:
  explorandum compare new-bot old-bot --out trial
  explorandum compare new.py old.py --field coast --field rival.py --range 3,10 --margin 0.005";

/// Find out whether one bot is stronger than another, in as few games as possible
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Compare {
    /// The bot to test, as in `play`
    new: String,
    /// The bot to measure it against
    old: String,
    /// A rival in every game; give it once for each [default: frontier, coast and flood]
    #[arg(long, value_name = "BOT")]
    field: Vec<String>,
    /// Play without rivals
    #[arg(long, conflicts_with = "field")]
    solo: bool,
    /// A difference in mean score that is too small to matter; 0.01 is one point of 100
    #[arg(long, value_name = "M", default_value_t = 0.01, value_parser = parse_margin)]
    margin: f64,
    /// Give up after this many pairs of games
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(1..=schedule::MAX_GAMES))]
    max_pairs: u64,
    /// Keep the games in this folder, to resume, add more pairs or review them
    #[arg(long, value_name = "DIR", value_parser = new_path())]
    out: Option<PathBuf>,
    #[command(flatten)]
    series: SeriesFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

fn parse_margin(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|margin| (0.0..1.0).contains(margin))
        .ok_or("a margin is a score from 0 to below 1, such as 0.01")
}

impl Compare {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let field =
            Participant::parse_all(&self.field, if self.solo { &[] } else { &DEFAULT_FIELD })?;
        let sides = Participant::parse_all(&[self.new, self.old], &[])?;
        let outputs = self.series.outputs([&field, &sides], Vec::new());
        let scratch = Scratch::new()?;
        if let Some(folder) = &self.out {
            self.series.map.iter().try_for_each(|map| maps::require_seed(map))?;
            standings::check_folder(folder, &outputs)?;
        }
        let options = Options {
            rounds: Some(self.max_pairs),
            pairs: true,
            folder: Some(self.out.clone().unwrap_or_else(|| scratch.path().into())),
            build_time: self.limits.build_time(),
            // The verdict must be about the bots' current versions.
            replaces_changed: true,
            ..Options::default()
        };
        let series = self.series.series(&DEFAULT_MAPS, &self.limits, &outputs)?;
        let stop = compare::StopRule { margin: self.margin, max_pairs: self.max_pairs };
        let replays = if self.out.is_some() { KeptReplays::Reviews } else { KeptReplays::None };
        let report = Tournament::new(series, field, sides, options)?.compare(stop, replays)?;
        if let Some(folder) = &self.out {
            standings::save(folder, &outputs)?;
            let (folder, name) = (os::quote_path(folder), os::shell::quote(report.new_name()));
            inform(format_args!("to learn why: explorandum review {folder} --entrant {name}"));
        }
        Ok(if self.series.json { json::write_line(out, &report) } else { report.write(out) }?)
    }
}
