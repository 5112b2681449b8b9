//! Which game has which index. Stored tournaments depend on it, so any change needs a new
//! [`VERSION`] beside this one.

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::game_set::GameSet;

pub(crate) const VERSION: u32 = 1;
pub(crate) const MAX_ENTRANTS: usize = 500;
pub(crate) const MAX_GAMES: u64 = 100_000_000;

/// Games run by round, then setting, then rotation, so that a partial run has all the settings.
pub(crate) struct Schedule {
    seed: u64,
    rounds: u64,
    settings: usize,
    entrants: usize,
    /// A cycle of ways to pick seats from a ring of the entrants, under which all pairs meet about
    /// equally often.
    patterns: Vec<Vec<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pairing {
    pub(crate) round: u64,
    pub(crate) setting: usize,
    /// The same for all rotations, so that they share their arrival points.
    pub(crate) seed: u64,
    /// The entrant in each seat.
    pub(crate) lineup: Vec<usize>,
}

impl Schedule {
    /// `seats` is from 1 to `entrants`, and there is at least one setting.
    pub(crate) fn new(
        seed: u64,
        rounds: u64,
        settings: usize,
        entrants: usize,
        seats: usize,
    ) -> Self {
        Self { seed, rounds, settings, entrants, patterns: patterns(entrants, seats) }
    }

    pub(crate) fn games_a_round(&self) -> u64 {
        (self.settings * self.entrants) as u64
    }

    pub(crate) fn games(&self) -> u64 {
        self.rounds.saturating_mul(self.games_a_round())
    }

    pub(crate) fn games_in(&self, round: u64) -> impl Iterator<Item = u64> + use<> {
        round * self.games_a_round()..(round + 1) * self.games_a_round()
    }

    /// The `played` games by which entrants can be compared. A game that seats only some of them counts
    /// once all have had its map and starts.
    pub(crate) fn comparable_games(&self, played: &GameSet) -> GameSet {
        let set_size = if self.patterns[0].len() == self.entrants { 1 } else { self.entrants };
        let mut comparable = GameSet::new(self.games());
        for first in (0..self.games()).step_by(set_size) {
            let set = first..first + set_size as u64;
            if set.clone().all(|game| played.contains(game)) {
                set.for_each(|game| _ = comparable.insert(game));
            }
        }
        comparable
    }

    pub(crate) fn pairing(&self, game: u64) -> Pairing {
        let round = game / self.games_a_round();
        let within = (game % self.games_a_round()) as usize;
        let setting = within / self.entrants;
        let rotation = within % self.entrants;
        let cycle_length = self.patterns.len() as u64;

        let mut ring: Vec<_> = (0..self.entrants).collect();
        shuffle(&mut ring, &mut stream(self.seed, [1, round / cycle_length]));
        let mut random = stream(self.seed, [2, round, setting as u64]);
        let seed = game_seed(&mut random);
        let mut pattern = self.patterns[((round + setting as u64) % cycle_length) as usize].clone();
        shuffle(&mut pattern, &mut random);
        let lineup = pattern.iter().map(|place| ring[(place + rotation) % self.entrants]).collect();
        Pairing { round, setting, seed, lineup }
    }
}

/// The map, range and length that a setting's index stands for.
pub(crate) fn split(setting: usize, [_, ranges, lengths]: [usize; 3]) -> [usize; 3] {
    [setting / lengths / ranges, setting / lengths % ranges, setting % lengths]
}

/// Random numbers that depend on the seed and on each of `path`.
pub(crate) fn stream<const N: usize>(seed: u64, path: [u64; N]) -> SplitMix64 {
    let fork = |mut random: SplitMix64, step| SplitMix64::seed_from_u64(random.next_u64() ^ step);
    path.into_iter().fold(SplitMix64::seed_from_u64(seed), fork)
}

/// Below 2^53, as `play` draws them.
pub(crate) fn game_seed(random: &mut SplitMix64) -> u64 {
    random.next_u64() >> 11
}

pub(crate) fn below(count: usize, random: &mut SplitMix64) -> usize {
    ((u128::from(random.next_u64()) * count as u128) >> 64) as usize
}

pub(crate) fn shuffle(items: &mut [usize], random: &mut SplitMix64) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(last + 1, random));
    }
}

/// A pattern goes round the ring, so two entrants meet as often as their gap occurs in it. Each
/// place is chosen to add the gaps that have been rarest so far.
fn patterns(entrants: usize, seats: usize) -> Vec<Vec<usize>> {
    if seats == entrants {
        return vec![(0..entrants).collect()];
    }
    let gaps = |pattern: &[usize], new: usize| -> Vec<usize> {
        pattern
            .iter()
            .flat_map(|&old| [entrants + new - old, entrants + old - new].map(|gap| gap % entrants))
            .collect()
    };
    let mut meetings = vec![0u32; entrants];
    let next_pattern = |_| {
        let mut pattern = vec![0];
        while pattern.len() < seats {
            let crowding = |&new: &usize| {
                let gaps = gaps(&pattern, new);
                let mut added = 0;
                for &gap in &gaps {
                    meetings[gap] += 1;
                    added += meetings[gap];
                }
                gaps.iter().for_each(|&gap| meetings[gap] -= 1);
                added
            };
            let Some(best) =
                (1..entrants).filter(|new| !pattern.contains(new)).min_by_key(crowding)
            else {
                break;
            };
            gaps(&pattern, best).into_iter().for_each(|gap| meetings[gap] += 1);
            pattern.push(best);
        }
        pattern
    };
    (1..entrants).map(next_pattern).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn pairings(schedule: &Schedule) -> Vec<Pairing> {
        (0..schedule.games()).map(|game| schedule.pairing(game)).collect()
    }

    #[test]
    fn in_each_round_and_setting_every_entrant_gets_every_seat_once() {
        for (entrants, seats) in [(1, 1), (4, 1), (2, 2), (5, 5), (12, 4), (33, 32)] {
            let all = pairings(&Schedule::new(7, 3, 2, entrants, seats));
            for block in all.chunks(entrants) {
                let places = block.iter().flat_map(|game| game.lineup.iter().enumerate());
                assert_eq!(places.collect::<HashSet<_>>().len(), entrants * seats);
                assert!(block.iter().all(|game| game.seed == block[0].seed));
                assert!(
                    block
                        .iter()
                        .all(|game| HashSet::<&usize>::from_iter(&game.lineup).len() == seats)
                );
            }
            assert_eq!(all.iter().map(|game| game.seed).collect::<HashSet<_>>().len(), 6);
        }
    }

    #[test]
    fn over_a_cycle_all_pairs_meet_about_equally_often() {
        for (entrants, seats) in
            (3..26).flat_map(|entrants| (2..entrants.min(9)).map(move |seats| (entrants, seats)))
        {
            let all = pairings(&Schedule::new(1, entrants as u64 - 1, 1, entrants, seats));
            let has_both = |one, other| {
                all.iter()
                    .filter(|game| game.lineup.contains(&one) && game.lineup.contains(&other))
                    .count()
            };
            for (one, other) in
                (0..entrants).flat_map(|one| (0..one).map(move |other| (one, other)))
            {
                let allowance = if seats == 2 { 0 } else { 2 };
                assert!(
                    has_both(one, other).abs_diff(seats * (seats - 1)) <= allowance,
                    "{entrants} in {seats}"
                );
            }
        }
    }

    #[test]
    fn neighbours_vary_between_rounds() {
        let all = pairings(&Schedule::new(1, 20, 1, 5, 5));
        let after_first = all.iter().filter(|game| game.lineup[0] == 0).map(|game| game.lineup[1]);
        assert_eq!(after_first.collect::<HashSet<_>>().len(), 4);
    }

    #[test]
    fn version_1_is_pinned() {
        let pairing = Schedule::new(1, 99, 3, 7, 3).pairing(1000);
        assert_eq!(
            pairing,
            Pairing { round: 47, setting: 1, seed: 4_771_612_685_467_345, lineup: vec![6, 2, 5] }
        );
    }
}
