//! `explorandum compare`

use anyhow::Result;
use clap::Args;
use explorandum_engine::Seat;

use super::Out;
use super::common::LimitFlags;
use super::series::SeriesFlags;
use crate::bot::{Entrant, serial};
use crate::store::schedule;
use crate::tournament::compare;
use crate::util::{Usage, json};

const DEFAULT_MAPS: [&str; 6] = ["haven", "fjords", "lakes", "passes", "isles", "plain"];
const DEFAULT_FIELD: [&str; 3] = ["frontier", "coast", "flood"];

const EXAMPLES: &str = "Examples:
  explorandum compare new.py old.py
  explorandum compare new.py old.py --field coast --field rival.py --range 3,10 --margin 0.005";

/// Find out whether one bot is stronger than another, in as few games as it takes
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Compare {
    /// The bot in question, as in `play`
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
        let mut field: Vec<_> =
            self.field.iter().map(|bot| Entrant::parse(bot)).collect::<Result<_>>()?;
        if field.is_empty() && !self.solo {
            field = DEFAULT_FIELD.map(Entrant::built_in).into();
        }
        if field.len() >= Seat::COUNT {
            Err(Usage(format!(
                "a field has at most {} bots, not {}",
                Seat::COUNT - 1,
                field.len()
            )))?;
        }
        let entrants =
            [vec![Entrant::parse(&self.new)?, Entrant::parse(&self.old)?], field].concat();
        for side in &entrants[..2] {
            serial::require_separate_devices(entrants[2..].iter().chain([side]))?;
        }
        let outputs = self.series.outputs(&entrants, Vec::new());
        let series = self.series.series(&DEFAULT_MAPS, &self.limits, &outputs)?;
        let stop = compare::Stop { margin: self.margin, max_pairs: self.max_pairs };
        let finding = compare::run(&series, &entrants, stop)?;
        Ok(if self.series.json { json::write_line(out, &finding) } else { finding.write(out) }?)
    }
}
