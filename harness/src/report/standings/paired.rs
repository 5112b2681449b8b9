//! Which differences between a gauntlet's entrants are real: Student's paired t-test over the rounds, two-sided
//! at 5% for each pair. It is not corrected for the number of pairs, so no verdict depends on who else entered.

use serde::Serialize;

use super::Row;
use super::summary::{Summary, quantile};

/// With fewer rounds, the variance is too poorly known.
pub(super) const MIN_ROUNDS: u64 = 5;

/// The entrants that one entrant leads significantly.
#[derive(Debug, Serialize)]
pub(crate) struct Lead {
    /// The indices of those entrants, in rank order.
    pub(crate) ahead_of: Vec<usize>,
    /// The entrant leads everyone with this rank or a worse one.
    pub(crate) ahead_of_rank: Option<usize>,
}

/// Sets the lead of each ranked row. `rows` are in rank order, and have all played the same `rounds`.
pub(super) fn add_leads(rows: &mut [Row], summaries: &[Summary], rounds: u64) {
    let ranked = Vec::from_iter(rows.iter().filter_map(|row| Some((row.rank?, row.entrant))));
    let Some(quantile) = quantile(rounds).filter(|_| rounds >= MIN_ROUNDS && ranked.len() > 1)
    else {
        return;
    };
    for (row, &(own_rank, own)) in rows.iter_mut().zip(&ranked) {
        let scores = |entrant: usize| &summaries[entrant].round_scores;
        let (behind, others): (Vec<_>, Vec<_>) =
            ranked.iter().copied().partition(|&(rank, other)| {
                rank > own_rank && scores(own).is_ahead_of(scores(other), quantile)
            });
        let last_rival = others.last().map_or(own_rank, |&(rank, _)| rank);
        row.lead = Some(Lead {
            ahead_of: behind.iter().map(|&(_, entrant)| entrant).collect(),
            ahead_of_rank: behind.iter().map(|&(rank, _)| rank).find(|&rank| rank > last_rival),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::standings::summary::{RoundScores, Sample};
    use crate::util::simulation::{SHAPES, TestRng};

    const RUNS: u64 = 4000;

    /// Returns how often either bot is declared ahead, when they share most of each round's luck.
    fn rate(rounds: u64, own_luck: [fn(&mut TestRng) -> f64; 2], lead: f64) -> f64 {
        let quantile = quantile(rounds).unwrap();
        let is_called = |&run: &u64| {
            let (mut rng, mut bots) = (TestRng::new(run), <[RoundScores; 2]>::default());
            for round in 0..rounds {
                let shared = 0.7 * SHAPES[2].1(&mut rng);
                for ((bot, own), lead) in bots.iter_mut().zip(own_luck).zip([lead, 0.0]) {
                    let mut sample = Sample::default();
                    sample.add(((shared + 0.3 * own(&mut rng) + lead) * 1e6) as u32, 1_000_000);
                    bot.add(round, sample);
                }
            }
            bots[0].is_ahead_of(&bots[1], quantile) || bots[1].is_ahead_of(&bots[0], quantile)
        };
        (0..RUNS).filter(is_called).count() as f64 / RUNS as f64
    }

    #[test]
    fn equal_bots_are_told_apart_about_as_often_as_stated() {
        for rounds in [MIN_ROUNDS, 10, 40] {
            for (one, other) in
                (0..3).flat_map(|one| (one..3).map(move |it| (SHAPES[one], SHAPES[it])))
            {
                let wrong = rate(rounds, [one.1, other.1], 0.0);
                println!("paired, {rounds} rounds, {} and {}: {wrong} wrong", one.0, other.0);
                assert!((0.03..0.075).contains(&wrong));
            }
        }
    }

    #[test]
    fn a_lead_that_is_smaller_than_the_shared_luck_is_found() {
        assert!(rate(10, [SHAPES[0].1; 2], 0.04) > 0.95);
    }
}
