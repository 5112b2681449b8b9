//! `explorandum compare`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::Result;
use clap::Args;
use explorandum_core::Seat;
use serde::Serialize;

use super::common::{self, Limits};
use super::series::{self, Series};
use super::{Out, Usage};
use crate::entrant::{self, Entrant};
use crate::report::{self, FailureReport, rounded, scoreboard};
use crate::tournament::arena::{Arena, Worker};
use crate::tournament::schedule::{self, Pairing};
use crate::tournament::sequential::{Comparison, Verdict};
use crate::{parallel, text};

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
    series: Series,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Serialize)]
struct Finding {
    verdict: Verdict,
    difference: f64,
    interval: [f64; 2],
    margin: f64,
    pairs: u64,
    seed: u64,
    new: Side,
    old: Side,
}

#[derive(Default, Serialize)]
struct Side {
    name: String,
    mean: f64,
    failures: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_failure: Option<FailureReport>,
}

/// How one of the two did in one game.
type Showing = (f64, Option<FailureReport>);

fn parse_margin(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|margin| (0.0..1.0).contains(margin))
        .ok_or("a margin is a score from 0 to below 1, such as 0.01")
}

impl Compare {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let field = if self.field.is_empty() && !self.solo {
            DEFAULT_FIELD.map(Into::into).into()
        } else {
            self.field.clone()
        };
        if field.len() >= Seat::COUNT {
            Err(Usage(format!(
                "a field has at most {} bots, not {}",
                Seat::COUNT - 1,
                field.len()
            )))?;
        }
        let bots = [&self.new, &self.old].into_iter().chain(&field);
        let entrants: Vec<_> = bots.map(|bot| Entrant::parse(bot)).collect::<Result<_>>()?;
        for side in &entrants[..2] {
            entrant::require_separate_devices(entrants[2..].iter().chain([side]))?;
        }
        let grid = self.series.grid(&DEFAULT_MAPS)?;
        let secrets: Vec<_> = self.series.map_paths().collect();
        let conditions = self.limits.conditions(self.series.logs.clone(), &entrants, &secrets)?;
        let arena = Arena::new(&grid, &entrants, &conditions);
        let seed = self.series.seed.unwrap_or_else(common::fresh_seed);
        let settings = grid.shape().iter().product();

        let play_pair = |worker: &mut Worker, pair| {
            play_pair(&arena, worker, pair, draw(seed, pair, settings, field.len()))
        };
        let (comparison, mut sides) = self.decide(play_pair)?;
        let names = entrant::distinguish(&[entrants[0].name(""), entrants[1].name("")]);
        for ((side, name), mean) in sides.iter_mut().zip(names).zip(comparison.means()) {
            (side.name, side.mean) = (name, rounded(mean, 6));
        }
        let [new, old] = sides;
        let finding = Finding {
            verdict: comparison.verdict(self.margin),
            difference: rounded(comparison.difference(), 6),
            interval: comparison.interval().map(|end| rounded(end, 6)),
            margin: self.margin,
            pairs: comparison.pairs,
            seed,
            new,
            old,
        };
        Ok(if self.series.json { report::write_json(out, &finding) } else { finding.write(out) }?)
    }

    /// Takes pairs in their own order, so that the number of jobs changes nothing.
    fn decide(
        &self,
        play_pair: impl Fn(&mut Worker, u64) -> Result<[Showing; 2]> + Sync,
    ) -> Result<(Comparison, [Side; 2])> {
        let (mut comparison, mut sides) = (Comparison::default(), <[Side; 2]>::default());
        let mut early = BTreeMap::new();
        let bar = series::progress(self.max_pairs, "{spinner} {pos} pairs: {msg}");
        let collect = |pair, showings: [Showing; 2]| {
            early.insert(pair, showings);
            while let Some(showings) = early.remove(&comparison.pairs) {
                comparison.add(showings[0].0, showings[1].0);
                for (side, (_, failure)) in sides.iter_mut().zip(showings) {
                    side.failures += u64::from(failure.is_some());
                    side.first_failure = side.first_failure.take().or(failure);
                }
                bar.set_message(points(comparison.difference(), comparison.interval()));
                bar.inc(1);
                if comparison.verdict(self.margin) != Verdict::Undecided {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        };
        let outcome = parallel::run(
            self.series.threads(),
            0..self.max_pairs,
            || Worker::new(self.series.reuse),
            play_pair,
            collect,
        );
        bar.finish_and_clear();
        outcome.map(|()| (comparison, sides))
    }
}

/// A setting, a seed and a seating for the new bot, drawn afresh so that pairs are independent.
fn draw(seed: u64, pair: u64, settings: usize, rivals: usize) -> Pairing {
    let mut random = schedule::stream(seed, [3, pair]);
    let mut lineup: Vec<_> = [0].into_iter().chain(2..2 + rivals).collect();
    schedule::shuffle(&mut lineup, &mut random);
    let setting = schedule::below(settings, &mut random);
    Pairing { round: pair, setting, seed: schedule::game_seed(&mut random), lineup }
}

fn play_pair(
    arena: &Arena<'_>,
    worker: &mut Worker,
    pair: u64,
    mut pairing: Pairing,
) -> Result<[Showing; 2]> {
    let seat = pairing.lineup.iter().position(|&entrant| entrant == 0).unwrap_or_default();
    let mut play = |entrant: usize| -> Result<Showing> {
        pairing.lineup[seat] = entrant;
        let (mut report, ..) = arena.play(worker, 2 * pair + entrant as u64, &pairing, None)?;
        let player = report.players.swap_remove(seat);
        Ok((f64::from(player.cells) / f64::from(report.available), player.failure))
    };
    Ok([play(0)?, play(1)?])
}

fn points(difference: f64, [low, high]: [f64; 2]) -> String {
    format!(
        "{:+.2} points, 95% interval {:+.2} to {:+.2}",
        100.0 * difference,
        100.0 * low,
        100.0 * high
    )
}

impl Finding {
    fn write(&self, out: &mut Out) -> io::Result<()> {
        let Self { new: Side { name: new, .. }, old: Side { name: old, .. }, .. } = self;
        match self.verdict {
            Verdict::Better => writeln!(out, "{new} is better than {old}."),
            Verdict::Worse => writeln!(out, "{new} is worse than {old}."),
            Verdict::NoDifferent => writeln!(
                out,
                "{new} is no different from {old}, within {} in 100.",
                rounded(100.0 * self.margin, 6)
            ),
            Verdict::Undecided => {
                writeln!(out, "Undecided between {new} and {old}; raise --max-pairs or --margin.")
            }
        }?;
        writeln!(out, "The difference is {}.", points(self.difference, self.interval))?;
        let (new_mean, old_mean, pairs) =
            (100.0 * self.new.mean, 100.0 * self.old.mean, text::count(self.pairs, "pair"));
        writeln!(
            out,
            "Mean scores {new_mean:.2}% and {old_mean:.2}%, over {pairs} of games, seed {}.",
            self.seed
        )?;
        for side in [&self.new, &self.old] {
            if let Some(failure) = &side.first_failure {
                writeln!(
                    out,
                    "\n{} failed in {}, first at hour {}:",
                    side.name,
                    text::count(side.failures, "game"),
                    failure.hour
                )?;
                scoreboard::write_failure(out, failure)?;
            }
        }
        Ok(())
    }
}
