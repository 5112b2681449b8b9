//! The figures of reviews, summed over games, and whether two entrants' figures really differ.

use std::collections::BTreeMap;

use explorandum_engine::{FindingKind, PlayerReview, Replay};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// A share of 1. Sums are whole numbers, so that the order of the games makes no difference.
const UNIT: f64 = (1 << 30) as f64;
/// With fewer samples, the variance is too poorly known.
pub(super) const MIN_SAMPLES: usize = 5;
/// The chance that one figure is called higher by luck. It is small because nine are tested, and
/// because the leaders are picked for having scored more.
const LEVEL: f64 = 0.001;

/// The JSON key and the label of each share that a review measures.
pub(super) const MEASURES: [(&str, &str); 9] = [
    ("land", "Score from land"),
    ("water", "Score from water"),
    ("mountain", "Score from mountains"),
    ("lost", "Cells seen that were lost"),
    ("fruitless", "Hours on new ground that kept nothing"),
    ("known_ground", "Hours on known ground"),
    ("blocked", "Hours blocked"),
    ("waiting", "Hours waiting"),
    ("unused", "Hours unused"),
];

/// One figure of a review, as a share.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    /// An index into [`MEASURES`].
    Measure(usize),
    /// The score gained in one quarter of the game, from 0. Mountains count as land.
    Gain { quarter: usize, at_sea: bool },
    /// The score that a fault cost.
    Cost(FindingKind),
}

#[derive(Clone, Default)]
pub(super) struct Totals {
    pub(super) games: u64,
    sums: BTreeMap<Key, u64>,
}

impl Totals {
    pub(super) fn of(review: &PlayerReview, replay: &Replay) -> Self {
        let PlayerReview { kept, hours, seen, cells, .. } = review;
        let share =
            |part: u32, whole: u32| (UNIT * f64::from(part) / f64::from(whole.max(1))) as u64;
        let score = |cells| share(cells, replay.outcome().available());
        let time = |hours| share(hours, replay.end().hours().0);
        let measures: [u64; MEASURES.len()] = [
            score(kept.land),
            score(kept.water),
            score(kept.mountain),
            share(seen - cells, *seen),
            time(hours.fruitless),
            time(hours.known_ground),
            time(hours.blocked),
            time(hours.waiting),
            time(hours.unused),
        ];
        let mut sums = BTreeMap::from_iter((0..).map(Key::Measure).zip(measures));
        for (quarter, kept) in review.kept_by_quarter.iter().enumerate() {
            sums.insert(Key::Gain { quarter, at_sea: false }, score(kept.land + kept.mountain));
            sums.insert(Key::Gain { quarter, at_sea: true }, score(kept.water));
        }
        sums.extend(review.costs.iter().map(|&(kind, cells)| (Key::Cost(kind), score(cells))));
        Self { games: 1, sums }
    }

    fn add(&mut self, other: &Self) {
        self.games += other.games;
        other.sums.iter().for_each(|(&key, sum)| *self.sums.entry(key).or_default() += sum);
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = Key> {
        self.sums.keys().copied()
    }

    /// The figure in a mean game.
    pub(super) fn mean(&self, key: Key) -> f64 {
        self.sums.get(&key).map_or(0.0, |&sum| sum as f64 / UNIT / self.games as f64)
    }
}

/// Totals by round and setting. Those games share their seed, so together they are one sample.
#[derive(Clone, Default)]
pub(super) struct Samples {
    pub(super) all: Totals,
    each: BTreeMap<(u64, usize), Totals>,
}

impl Samples {
    pub(super) fn add(&mut self, round_and_setting: (u64, usize), totals: &Totals) {
        self.all.add(totals);
        self.each.entry(round_and_setting).or_default().add(totals);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.each.iter().for_each(|(&sample, totals)| self.add(sample, totals));
    }

    pub(super) fn pairs<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = [&'a Totals; 2]> {
        self.each.iter().filter_map(|(sample, own)| Some([own, other.each.get(sample)?]))
    }

    /// Whether a figure is higher than `other`'s beyond chance, by Student's paired t-test.
    pub(super) fn exceeds(&self, other: &Self, key: Key) -> bool {
        let gaps =
            Vec::from_iter(self.pairs(other).map(|[own, its]| own.mean(key) - its.mean(key)));
        if gaps.len() < MIN_SAMPLES {
            return false;
        }
        let count = gaps.len() as f64;
        let mean = gaps.iter().sum::<f64>() / count;
        let variance = gaps.iter().map(|gap| (gap - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let student = StudentsT::new(0.0, 1.0, count - 1.0).expect("there are several samples");
        mean > 0.0 && student.sf(mean / (variance / count).sqrt().max(1e-12)) < LEVEL
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::simulation::{SHAPES, TestRng};

    /// How often the last of ten entrants is found to exceed the best three in any of nine costs.
    /// They differ only by luck, and by `fault` in the first cost of the first entrant.
    fn rate(fault: f64) -> f64 {
        let keys = || (0..9).map(Key::Measure);
        let is_found = |&run: &u64| {
            let (mut rng, mut entrants) = (TestRng::new(run), vec![Samples::default(); 10]);
            for (entrant, round) in (0..10).flat_map(|one| (0..10).map(move |round| (one, round))) {
                let own = |key| if (entrant, key) == (0, Key::Measure(0)) { fault } else { 0.0 };
                let sums =
                    keys().map(|key| (key, (UNIT * (SHAPES[0].1(&mut rng) + own(key))) as u64));
                entrants[entrant].add((round, 0), &Totals { games: 1, sums: sums.collect() });
            }
            entrants.sort_by_key(|entrant| entrant.all.sums.values().sum::<u64>());
            let mut leaders = Samples::default();
            entrants[..3].iter().for_each(|leader| leaders.merge(leader));
            keys().any(|key| entrants[9].exceeds(&leaders, key))
        };
        (0..200).filter(is_found).count() as f64 / 200.0
    }

    #[test]
    fn luck_is_seldom_taken_for_a_habit_and_a_habit_is_found() {
        let (by_luck, with_a_fault) = (rate(0.0), rate(0.5));
        println!("{by_luck} by luck");
        assert!(by_luck < 0.08 && with_a_fault > 0.9, "{by_luck} {with_a_fault}");
    }
}
