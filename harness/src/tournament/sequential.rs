//! A sequential test that decides from pairs of scores which bot is stronger.
//!
//! The interval is a normal-mixture confidence sequence: it holds the true difference at every
//! count of pairs at once, so checking it after each pair does not raise the error rate.

use serde::Serialize;

/// Half the 5% that we state, because the bound assumes a known variance and ours is estimated.
const NOMINAL_ERROR_RATE: f64 = 0.025;
/// With fewer pairs, the variance is too poorly known.
const MIN_PAIRS: u64 = 30;
/// This makes the interval tightest, relative to its count, at about 200 pairs.
const MIXTURE: f64 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Better,
    Worse,
    NoDifferent,
    Undecided,
}

#[derive(Debug, Default)]
pub(crate) struct Comparison {
    pub(crate) pairs: u64,
    sums: [f64; 2],
    squared_differences: f64,
}

impl Comparison {
    pub(crate) fn add(&mut self, new: f64, old: f64) {
        self.pairs += 1;
        self.sums = [self.sums[0] + new, self.sums[1] + old];
        self.squared_differences += (new - old).powi(2);
    }

    /// Returns the mean scores of the new and the old bot.
    pub(crate) fn means(&self) -> [f64; 2] {
        let ([new, old], pairs) = (self.sums, self.pairs as f64);
        [new / pairs, old / pairs]
    }

    pub(crate) fn difference(&self) -> f64 {
        let [new, old] = self.means();
        new - old
    }

    pub(crate) fn interval(&self) -> [f64; 2] {
        let (count, [new, old]) = (self.pairs as f64, self.means());
        let spread = (self.squared_differences - count * self.difference().powi(2)).max(0.0);
        // Add two pairs in which a bot lost its whole score. Without them, a rare crash that has
        // not happened yet would look like no difference.
        let variance = (spread + 2.0 * new.max(old).powi(2)) / count;
        let weight = count * MIXTURE + 1.0;
        let half = (variance * 2.0 * weight / (count * count * MIXTURE)
            * (weight.sqrt() / NOMINAL_ERROR_RATE).ln())
        .sqrt();
        [self.difference() - half, self.difference() + half]
    }

    pub(crate) fn verdict(&self, margin: f64) -> Verdict {
        match self.interval() {
            _ if self.pairs < MIN_PAIRS => Verdict::Undecided,
            [low, _] if low > 0.0 => Verdict::Better,
            [_, high] if high < 0.0 => Verdict::Worse,
            [low, high] if -margin < low && high < margin => Verdict::NoDifferent,
            _ => Verdict::Undecided,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::simulation::{SHAPES, TestRng};

    const ERROR_RATE: f64 = 0.05;
    const RUNS: u64 = 1000;
    const MARGIN: f64 = 0.01;

    /// Returns how often the verdict is wrong, and how often the final interval misses the truth.
    fn error_rates(truth: f64, pair: impl Fn(&mut TestRng) -> (f64, f64)) -> (f64, f64) {
        let mut wrong = 0;
        let mut missed = 0;
        for run in 0..RUNS {
            let mut rng = TestRng::new(run);
            let mut comparison = Comparison::default();
            while comparison.verdict(MARGIN) == Verdict::Undecided {
                let (new, old) = pair(&mut rng);
                comparison.add(new, old);
            }
            wrong += u32::from(match comparison.verdict(MARGIN) {
                Verdict::Better => truth <= 0.0,
                Verdict::Worse => truth >= 0.0,
                _ => truth.abs() >= MARGIN,
            });
            let [low, high] = comparison.interval();
            missed += u32::from(!(low..=high).contains(&truth));
        }
        (f64::from(wrong) / RUNS as f64, f64::from(missed) / RUNS as f64)
    }

    #[test]
    fn it_errs_no_more_often_than_stated() {
        for ((name, score, _), truth) in
            SHAPES.into_iter().flat_map(|shape| [0.0, MARGIN, -0.03].map(|truth| (shape, truth)))
        {
            let (wrong, missed) = error_rates(truth, |rng| (score(rng) + truth, score(rng)));
            println!("{name}, true difference {truth}: {wrong} wrong, {missed} missed");
            assert!(wrong <= ERROR_RATE && missed <= ERROR_RATE);
        }
    }

    #[test]
    fn a_rare_crash_is_not_taken_for_no_difference() {
        let (wrong, _) =
            error_rates(-MARGIN, |rng| (if rng.unit() < 0.04 { 0.0 } else { 0.25 }, 0.25));
        println!("rare crash: {wrong} wrong");
        assert!(wrong <= ERROR_RATE);
    }
}
