//! Summarises one bot's results, with each round as one sample. Sums are integers, so the order of
//! the games makes no difference.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// Scores are in fixed point, and this is 1.
const UNIT: u64 = 1 << 30;

/// The scores of some games, such as one bot's in one round.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    pub(super) score: u64,
    pub(crate) games: u64,
}

impl Sample {
    pub(crate) fn mean(self) -> f64 {
        self.score as f64 / self.games.max(1) as f64 / UNIT as f64
    }

    pub(crate) fn add(&mut self, cells: u32, available: u32) {
        self.score += u64::from(cells) * UNIT / u64::from(available);
        self.games += 1;
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Summary {
    pub(super) rounds: u64,
    /// The number of rounds that have all their games.
    pub(super) whole_rounds: u64,
    total: Sample,
    /// The sums over the rounds of score², score × games and games².
    products: [u128; 3],
    /// The score of each round, kept only for a gauntlet's overall table.
    pub(super) round_scores: RoundScores,
    pub(super) firsts: u64,
    pub(super) failures: u64,
    /// The turns that `think_microseconds` were spent on.
    pub(super) turns: u64,
    pub(super) think_microseconds: u64,
}

impl Summary {
    pub(super) fn add_round(&mut self, sample: Sample, is_whole: bool) {
        let score = u128::from(sample.score);
        let games = u128::from(sample.games);
        self.rounds += u64::from(games > 0);
        self.whole_rounds += u64::from(games > 0 && is_whole);
        self.total = Sample {
            score: self.total.score + sample.score,
            games: self.total.games + sample.games,
        };
        for (sum, product) in
            self.products.iter_mut().zip([score * score, score * games, games * games])
        {
            *sum += product;
        }
    }

    pub(super) fn games(&self) -> u64 {
        self.total.games
    }

    pub(super) fn mean(&self) -> f64 {
        self.total.mean()
    }

    /// Returns Student's 95% interval over the rounds, once two are complete. A partial round is
    /// weighted by its games.
    pub(super) fn interval(&self) -> Option<[f64; 2]> {
        if self.whole_rounds < 2 {
            return None;
        }
        let rounds = self.rounds as f64;
        let quantile = quantile(self.rounds)?;
        let [squares, cross, weights] = self.products.map(|sum| sum as f64);
        let mean = self.mean() * UNIT as f64;
        let residuals = (squares - 2.0 * mean * cross + mean * mean * weights).max(0.0);
        let error =
            (residuals * rounds / (rounds - 1.0)).sqrt() / self.total.games as f64 / UNIT as f64;
        Some([-1.0, 1.0].map(|side| (self.mean() + side * quantile * error).clamp(0.0, 1.0)))
    }
}

/// Returns the half-width of a 95% interval, in standard errors.
pub(super) fn quantile(rounds: u64) -> Option<f64> {
    Some(StudentsT::new(0.0, 1.0, (rounds as f64 - 1.0).min(1e5)).ok()?.inverse_cdf(0.975))
}

/// The sum of an entrant's scores in each round.
#[derive(Clone, Debug, Default)]
pub(super) struct RoundScores(Vec<u64>);

impl RoundScores {
    pub(super) fn add(&mut self, round: u64, sample: Sample) {
        self.0.resize(self.0.len().max(round as usize + 1), 0);
        self.0[round as usize] += sample.score;
    }

    /// Returns whether the mean lead over `other`, in the same rounds, exceeds `quantile` standard errors.
    pub(super) fn is_ahead_of(&self, other: &Self, quantile: f64) -> bool {
        let leads = || self.0.iter().zip(&other.0).map(|(&own, &its)| own as f64 - its as f64);
        let rounds = self.0.len() as f64;
        let mean = leads().sum::<f64>() / rounds;
        let variance = leads().map(|lead| (lead - mean).powi(2)).sum::<f64>() / (rounds - 1.0);
        mean > quantile * (variance / rounds).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::simulation::{SHAPES, TestRng};

    fn summary(rounds: impl Iterator<Item = Vec<f64>>) -> Summary {
        let mut summary = Summary::default();
        for scores in rounds {
            let mut sample = Sample::default();
            scores.iter().for_each(|score| sample.add((score * 1e6) as u32, 1_000_000));
            summary.add_round(sample, true);
        }
        summary
    }

    #[test]
    fn the_interval_is_students_over_the_rounds() {
        // Round means of 0.4, 0.5 and 0.6 have a standard error of 0.0577, and t is 4.303.
        let rounds = [vec![0.1, 0.7], vec![0.5, 0.5], vec![0.6, 0.6]];
        let [low, high] = summary(rounds.into_iter()).interval().unwrap();
        assert!((low - 0.2516).abs() < 1e-4 && (high - 0.7484).abs() < 1e-4, "{low} {high}");
        assert_eq!(summary([vec![0.5, 0.1]].into_iter()).interval(), None);
    }

    #[test]
    fn it_covers_the_truth_although_a_rounds_games_go_together() {
        const RUNS: u64 = 4000;
        for ((name, score, truth), rounds) in
            SHAPES.into_iter().flat_map(|shape| [10, 40].map(|rounds| (shape, rounds)))
        {
            let covers = |&run: &u64| {
                let mut rng = TestRng::new(run);
                let round = |_| {
                    let shared = score(&mut rng);
                    (0..4).map(|_| 0.7 * shared + 0.3 * score(&mut rng)).collect()
                };
                summary((0..rounds).map(round))
                    .interval()
                    .is_some_and(|[low, high]| (low..=high).contains(&truth))
            };
            let coverage = (0..RUNS).filter(covers).count() as f64 / RUNS as f64;
            println!("{name}, {rounds} rounds: covers {coverage}");
            assert!((0.93..0.965).contains(&coverage));
        }
    }
}
