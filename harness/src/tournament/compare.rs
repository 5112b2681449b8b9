//! Plays pairs of games until it is known which of two bots is stronger.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::{Result, bail};
use serde::Serialize;

use super::breakdown::{Breakdown, BreakdownBuilder};
use super::sequential::{Comparison, Verdict};
use super::{KeptReplays, Tournament};
use crate::bot::FailureReport;
use crate::show::scoreboard;
use crate::store::record::{Lines, Record};
use crate::store::schedule::Schedule;
use crate::util::{self, json, text};

/// When to stop if no difference is found.
#[derive(Clone, Copy)]
pub(crate) struct StopRule {
    pub(crate) margin: f64,
    pub(crate) max_pairs: u64,
}

#[derive(Serialize)]
pub(crate) struct CompareReport {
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

/// One bot's score and failure in one game.
type SideResult = (f64, Option<FailureReport>);

/// Takes games in any order and counts pairs in schedule order, so that the result does not depend
/// on the number of jobs or on interruptions.
struct PairTally<'a> {
    schedule: Schedule,
    stop: StopRule,
    unpaired: BTreeMap<u64, SideResult>,
    comparison: Comparison,
    sides: [Side; 2],
    breakdown: BreakdownBuilder<'a>,
}

impl PairTally<'_> {
    fn add(&mut self, Record { game, report }: &Record) {
        let own = report
            .players
            .iter()
            .find(|seated| Some(seated.entrant) == self.schedule.challenger(*game));
        let player = &own.expect("a pairing seats its challenger").player;
        let score = f64::from(player.cells) / f64::from(report.available);
        self.unpaired.insert(*game, (score, player.failure.clone()));
        loop {
            let games = [0, 1].map(|side| 2 * self.comparison.pairs + side);
            if self.is_done() || !games.iter().all(|game| self.unpaired.contains_key(game)) {
                return;
            }
            let results = games.map(|game| self.unpaired.remove(&game).unwrap_or_default());
            self.breakdown.add(self.schedule.pairing(games[0]), [results[0].0, results[1].0]);
            self.comparison.add(results[0].0, results[1].0);
            for (side, (_, failure)) in self.sides.iter_mut().zip(results) {
                side.failures += u64::from(failure.is_some());
                side.first_failure = side.first_failure.take().or(failure);
            }
        }
    }

    fn is_done(&self) -> bool {
        self.comparison.pairs >= self.stop.max_pairs
            || self.comparison.verdict(self.stop.margin) != Verdict::Undecided
    }
}

impl Tournament {
    /// Plays pairs until it is known which of the two entrants is stronger, beginning with those that the
    /// folder has.
    pub(crate) fn compare(
        &mut self,
        stop: StopRule,
        replays: KeptReplays,
    ) -> Result<CompareReport> {
        let mut run = self.begin()?;
        if let Some((bot, why)) = run.entrants.iter().find_map(|bot| Some((bot, bot.absence()?))) {
            bail!("{} {}{}", bot.name(""), why.reason, why.quoted_stderr());
        }
        let field = self.settings.field.len();
        let mut tally = PairTally {
            schedule: self.settings.schedule(),
            stop,
            unpaired: BTreeMap::new(),
            comparison: Comparison::default(),
            sides: Default::default(),
            breakdown: BreakdownBuilder::new(&self.series.grid, field),
        };
        let mut lines = Lines::open(&self.folder)?;
        while let Some(line) = lines.next()? {
            line.iter()
                .filter(|it| it.pairing(&self.settings, &run.schedule).is_some())
                .for_each(|it| tally.add(it));
        }
        drop(lines);
        if !tally.is_done() {
            let bar = util::progress(stop.max_pairs, "{spinner} {pos} pairs: {msg}");
            self.play_games(&mut run, replays, |record| {
                tally.add(record);
                bar.set_position(tally.comparison.pairs);
                bar.set_message(points(tally.comparison.difference(), tally.comparison.interval()));
                if tally.is_done() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
        }
        // Discard the games after the last complete pair.
        let PairTally { comparison, mut sides, breakdown, unpaired, .. } = tally;
        let is_whole =
            |pair: &u64| [0, 1].iter().all(|side| unpaired.contains_key(&(2 * pair + side)));
        let rounds = (comparison.pairs..).find(|pair| !is_whole(pair)).unwrap_or_default();
        if unpaired.keys().any(|&game| game >= 2 * rounds) {
            run.folder = run.folder.discard_games(|game| game >= 2 * rounds)?;
        }
        run.manifest.settings.rounds = rounds;
        self.finish(&mut run)?;

        let bots = Vec::from_iter(self.bots.iter().flatten().map(|bot| bot.entrant.clone()));
        let records = &run.manifest.bots;
        for ((side, record), mean) in
            sides.iter_mut().zip(&records[field..]).zip(comparison.means())
        {
            (side.name, side.mean) = (record.name.clone(), json::rounded(mean, 6));
        }
        let [new, old] = sides;
        Ok(CompareReport {
            verdict: comparison.verdict(stop.margin),
            difference: json::rounded(comparison.difference(), 6),
            interval: comparison.interval().map(|end| json::rounded(end, 6)),
            margin: stop.margin,
            pairs: comparison.pairs,
            seed: self.settings.seed,
            changed_bots: records
                .iter()
                .filter(|bot| bot.changed)
                .map(|bot| bot.name.clone())
                .collect(),
            new,
            old,
            breakdown: breakdown.finish(&bots),
        })
    }
}

fn points(difference: f64, [low, high]: [f64; 2]) -> String {
    format!(
        "{:+.2} points, 95% interval {:+.2} to {:+.2}",
        100.0 * difference,
        100.0 * low,
        100.0 * high
    )
}

impl CompareReport {
    pub(crate) fn new_name(&self) -> &str {
        &self.new.name
    }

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
