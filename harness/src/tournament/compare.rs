//! Plays pairs of games until it is known which of two bots is stronger.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::Result;
use serde::Serialize;

use super::Series;
use super::breakdown::{Breakdown, Sorter};
use super::sequential::{Comparison, Verdict};
use super::versions::Versions;
use crate::bot::{Entrant, FailureReport};
use crate::game::IdleBots;
use crate::show::scoreboard;
use crate::store::schedule;
use crate::store::schedule::Pairing;
use crate::tournament::arena::Arena;
use crate::util;
use crate::util::parallel;
use crate::util::{json, text};

/// When to stop, short of a difference.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub(crate) margin: f64,
    pub(crate) max_pairs: u64,
}

#[derive(Serialize)]
pub(crate) struct Finding {
    verdict: Verdict,
    difference: f64,
    interval: [f64; 2],
    margin: f64,
    pairs: u64,
    seed: u64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changed_bots: Vec<String>,
    new: Side,
    old: Side,
    #[serde(flatten)]
    breakdown: Breakdown,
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
type SideResult = (f64, Option<FailureReport>);

/// `entrants` are the new bot, the old one, and then the field.
pub(crate) fn run(series: &Series, entrants: &[Entrant], stop: Stop) -> Result<Finding> {
    let conditions = series.conditions(entrants, |_| true)?;
    let arena = Arena::new(series, entrants, &conditions);
    let versions = Versions::begin(series, entrants, |_| Ok(()))?;
    let seed = series.seed.map_or_else(util::fresh_seed, Ok)?;
    let settings = series.grid.shape().iter().product();
    let draw = |pair| draw(seed, pair, settings, entrants.len() - 2);
    let play_pair =
        |idle: &mut IdleBots, pair| play_pair(&arena, &versions, idle, pair, draw(pair));
    let mut sorter = Sorter::new(&series.grid);
    let (comparison, mut sides) =
        decide(series, stop, play_pair, |pair, scores| sorter.add(draw(pair), scores))?;
    versions.finish(&arena)?;
    let changed = (0..entrants.len()).filter(|&entrant| versions.has_changed(entrant));
    let names = text::distinguish(&[entrants[0].name(""), entrants[1].name("")]);
    for ((side, name), mean) in sides.iter_mut().zip(names).zip(comparison.means()) {
        (side.name, side.mean) = (name, json::rounded(mean, 6));
    }
    let [new, old] = sides;
    Ok(Finding {
        verdict: comparison.verdict(stop.margin),
        difference: json::rounded(comparison.difference(), 6),
        interval: comparison.interval().map(|end| json::rounded(end, 6)),
        margin: stop.margin,
        pairs: comparison.pairs,
        seed,
        changed_bots: changed.map(|entrant| entrants[entrant].name("")).collect(),
        new,
        old,
        breakdown: sorter.finish(entrants),
    })
}

/// Takes pairs in their own order, so that the number of jobs changes nothing.
fn decide(
    series: &Series,
    stop: Stop,
    play_pair: impl Fn(&mut IdleBots, u64) -> Result<[SideResult; 2]> + Sync,
    mut count: impl FnMut(u64, [f64; 2]) + Send,
) -> Result<(Comparison, [Side; 2])> {
    let (mut comparison, mut sides) = (Comparison::default(), <[Side; 2]>::default());
    let mut early = BTreeMap::new();
    let bar = util::progress(stop.max_pairs, "{spinner} {pos} pairs: {msg}");
    let collect = |pair, results: [SideResult; 2]| {
        early.insert(pair, results);
        while let Some(results) = early.remove(&comparison.pairs) {
            count(comparison.pairs, [results[0].0, results[1].0]);
            comparison.add(results[0].0, results[1].0);
            for (side, (_, failure)) in sides.iter_mut().zip(results) {
                side.failures += u64::from(failure.is_some());
                side.first_failure = side.first_failure.take().or(failure);
            }
            bar.set_message(points(comparison.difference(), comparison.interval()));
            bar.inc(1);
            if comparison.verdict(stop.margin) != Verdict::Undecided {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    };
    let outcome = parallel::run(
        series.threads,
        0..stop.max_pairs,
        || IdleBots::new(series.reuses_processes),
        play_pair,
        collect,
    );
    bar.finish_and_clear();
    outcome.map(|()| (comparison, sides))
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
    versions: &Versions<'_>,
    idle: &mut IdleBots,
    pair: u64,
    mut pairing: Pairing,
) -> Result<[SideResult; 2]> {
    let seat = pairing.lineup.iter().position(|&entrant| entrant == 0).unwrap_or_default();
    let mut play = |entrant: usize| -> Result<SideResult> {
        pairing.lineup[seat] = entrant;
        let mut report = arena.play(idle, 2 * pair + entrant as u64, &pairing, false)?.report;
        versions.after_game(arena, &pairing)?;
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
    pub(crate) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { new: Side { name: new, .. }, old: Side { name: old, .. }, .. } = self;
        match self.verdict {
            Verdict::Better => writeln!(out, "{new} is better than {old}."),
            Verdict::Worse => writeln!(out, "{new} is worse than {old}."),
            Verdict::NoDifferent => writeln!(
                out,
                "{new} is no different from {old}, within {} in 100.",
                json::rounded(100.0 * self.margin, 6)
            ),
            Verdict::Undecided => {
                writeln!(out, "Undecided between {new} and {old}; raise --max-pairs or --margin.")
            }
        }?;
        writeln!(out, "The difference is {}.", points(self.difference, self.interval))?;
        let new_mean = 100.0 * self.new.mean;
        let old_mean = 100.0 * self.old.mean;
        let pairs = text::count(self.pairs, "pair");
        writeln!(
            out,
            "Mean scores {new_mean:.2}% and {old_mean:.2}%, over {pairs} of games, seed {}.",
            self.seed
        )?;
        self.changed_bots
            .iter()
            .try_for_each(|name| writeln!(out, "{name} was changed between games."))?;
        self.breakdown.write(out, new, old)?;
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
