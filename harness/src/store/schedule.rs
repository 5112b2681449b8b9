//! Maps game indices to pairings. Stored tournaments depend on it, so any change needs a new
//! [`VERSION`] beside this one.

use std::ops::Range;

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::game_set::{GameSet, Shard};

pub(crate) const VERSION: u32 = 1;
pub(crate) const MAX_ENTRANTS: usize = 500;
pub(crate) const MAX_GAMES: u64 = 100_000_000;

/// A gauntlet's game index is `deal * DEAL_STRIDE + bot`, so no index changes when entrants join.
const DEAL_STRIDE: u64 = 1000;
/// The most games that one entrant of a gauntlet can play.
pub(crate) const MAX_DEALS: u64 = MAX_GAMES / DEAL_STRIDE;

/// The order of the games: by round, then setting, then rotation. So a partial run covers all the
/// settings, and more rounds change none of the earlier games.
pub(crate) struct Schedule {
    pub(super) seed: u64,
    pub(super) rounds: u64,
    /// The number of settings, which is at least one.
    pub(super) settings: usize,
    /// The number of entrants. It excludes the field, whose bots have the lowest indices.
    pub(super) entrants: usize,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    /// Each of a cycle of `patterns` picks seats from a ring of the entrants, so that all pairs
    /// meet about equally often.
    RoundRobin { patterns: Vec<Vec<usize>> },
    /// Each entrant plays the same deals against the `field`. A deal is a round, a setting and a seat.
    Gauntlet { field: usize },
    /// Each round is a setting, a seat and a seed drawn afresh, which two entrants play against the `field`.
    Pairs { field: usize },
}

impl Kind {
    /// Builds a round robin. `seats` must be from 1 to `entrants`.
    pub(super) fn round_robin(entrants: usize, seats: usize) -> Self {
        Self::RoundRobin { patterns: patterns(entrants, seats) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pairing {
    pub(crate) round: u64,
    pub(crate) setting: usize,
    /// The game's seed. All rotations have the same one, so that they share their arrival points.
    pub(crate) seed: u64,
    /// The entrant in each seat.
    pub(crate) lineup: Vec<usize>,
}

impl Schedule {
    /// Returns the number of bots in the field.
    pub(crate) fn field(&self) -> usize {
        match self.kind {
            Kind::RoundRobin { .. } => 0,
            Kind::Gauntlet { field } | Kind::Pairs { field } => field,
        }
    }

    /// Returns the number of sets in a round. A set has one game for each entrant.
    fn sets_per_round(&self) -> u64 {
        match self.kind {
            Kind::RoundRobin { .. } => self.settings as u64,
            Kind::Gauntlet { field } => (self.settings * (field + 1)) as u64,
            Kind::Pairs { .. } => 1,
        }
    }

    fn sets(&self) -> u64 {
        self.rounds.saturating_mul(self.sets_per_round())
    }

    /// Returns the stride between the game indices of consecutive sets, and the first game's index.
    fn numbering(&self) -> (u64, u64) {
        match self.kind {
            Kind::Gauntlet { field } => (DEAL_STRIDE, field as u64),
            _ => (self.entrants as u64, 0),
        }
    }

    fn games_of(&self, sets: Range<u64>) -> impl Iterator<Item = u64> + Clone + use<> {
        let ((stride, first), entrants) = (self.numbering(), self.entrants as u64);
        sets.flat_map(move |set| set * stride + first..set * stride + first + entrants)
    }

    /// Returns a game's set, and its position in that set.
    fn locate(&self, game: u64) -> (u64, u64) {
        let (stride, first) = self.numbering();
        (game / stride, (game % stride).wrapping_sub(first))
    }

    /// Returns all the game indices, in the order of play.
    pub(crate) fn games(&self) -> impl Iterator<Item = u64> + Clone + use<> {
        self.games_of(0..self.sets())
    }

    pub(crate) fn games_in(&self, round: u64) -> impl Iterator<Item = u64> + use<> {
        self.games_of(round * self.sets_per_round()..(round + 1) * self.sets_per_round())
    }

    /// Returns the games that one entrant of a gauntlet plays in a round.
    pub(crate) fn own_games_in(&self, round: u64, bot: usize) -> impl Iterator<Item = u64> + use<> {
        let sets = round * self.sets_per_round()..(round + 1) * self.sets_per_round();
        sets.map(move |set| set * DEAL_STRIDE + bot as u64)
    }

    pub(crate) fn count(&self) -> u64 {
        self.sets().saturating_mul(self.entrants as u64)
    }

    /// Returns an empty set that can hold all the games.
    pub(crate) fn game_set(&self) -> GameSet {
        GameSet::new(self.sets() * self.numbering().0)
    }

    pub(crate) fn has(&self, game: u64) -> bool {
        let (set, place) = self.locate(game);
        set < self.sets() && place < self.entrants as u64
    }

    /// Returns how many games come before this one.
    pub(crate) fn position(&self, game: u64) -> u64 {
        let (set, place) = self.locate(game);
        set * self.entrants as u64 + place
    }

    /// Returns whether a shard plays a game. A gauntlet's shards each get a share of every entrant's games.
    pub(crate) fn is_in(&self, shard: Shard, game: u64) -> bool {
        let (set, place) = self.locate(game);
        shard.contains(if matches!(self.kind, Kind::Gauntlet { .. }) { set + place } else { game })
    }

    /// Returns the one bot of a game that is not in the field, or `None` in a round robin.
    pub(crate) fn challenger(&self, game: u64) -> Option<usize> {
        (!matches!(self.kind, Kind::RoundRobin { .. }))
            .then(|| self.field() + self.locate(game).1 as usize)
    }

    /// Returns, for each bot, whether it has a seat in any of these games.
    pub(crate) fn entrants_in(&self, games: impl Iterator<Item = u64>) -> Vec<bool> {
        let mut is_seated = vec![false; self.field() + self.entrants];
        for game in games {
            let lineup = self.challenger(game).map(|bot| (0..self.field()).chain([bot]).collect());
            lineup
                .unwrap_or_else(|| self.pairing(game).lineup)
                .iter()
                .for_each(|&bot: &usize| is_seated[bot] = true);
            if !is_seated.contains(&false) {
                break;
            }
        }
        is_seated
    }

    /// Returns the `played` games by which entrants can be compared. A game that seats only some of
    /// them counts once all have had its map and starts.
    pub(crate) fn comparable_games(&self, played: &GameSet) -> GameSet {
        let mut comparable = self.game_set();
        let seats_all = matches!(&self.kind, Kind::RoundRobin { patterns } if patterns[0].len() == self.entrants);
        for set in 0..self.sets() {
            let games = self.games_of(set..set + 1);
            if seats_all || games.clone().all(|game| played.contains(game)) {
                games
                    .filter(|&game| played.contains(game))
                    .for_each(|game| _ = comparable.insert(game));
            }
        }
        comparable
    }

    pub(crate) fn pairing(&self, game: u64) -> Pairing {
        let (set, place) = self.locate(game);
        let (round, within, place) =
            (set / self.sets_per_round(), (set % self.sets_per_round()) as usize, place as usize);
        match self.kind {
            Kind::RoundRobin { ref patterns } => {
                let (setting, cycle_length) = (within, patterns.len() as u64);
                let mut ring: Vec<_> = (0..self.entrants).collect();
                shuffle(&mut ring, &mut stream(self.seed, [1, round / cycle_length]));
                let mut random = stream(self.seed, [2, round, setting as u64]);
                let seed = game_seed(&mut random);
                let mut pattern =
                    patterns[((round + setting as u64) % cycle_length) as usize].clone();
                shuffle(&mut pattern, &mut random);
                let lineup = pattern.iter().map(|at| ring[(at + place) % self.entrants]).collect();
                Pairing { round, setting, seed, lineup }
            }
            Kind::Gauntlet { field } => {
                let setting = within / (field + 1);
                let mut random = stream(self.seed, [4, round, setting as u64]);
                let seed = game_seed(&mut random);
                let mut lineup = Vec::from_iter([field + place].into_iter().chain(0..field));
                shuffle(&mut lineup[1..], &mut random);
                lineup.rotate_right(within % (field + 1));
                Pairing { round, setting, seed, lineup }
            }
            Kind::Pairs { field } => {
                let mut random = stream(self.seed, [3, round]);
                let mut lineup = Vec::from_iter([field + place].into_iter().chain(0..field));
                shuffle(&mut lineup, &mut random);
                let setting = below(self.settings, &mut random);
                Pairing { round, setting, seed: game_seed(&mut random), lineup }
            }
        }
    }
}

/// Returns the map, range and length that a setting's index stands for.
pub(crate) fn split(setting: usize, [_, ranges, lengths]: [usize; 3]) -> [usize; 3] {
    [setting / lengths / ranges, setting / lengths % ranges, setting % lengths]
}

/// Returns a generator that is seeded from `seed` and each element of `path`.
fn stream<const N: usize>(seed: u64, path: [u64; N]) -> SplitMix64 {
    let fork = |mut random: SplitMix64, step| SplitMix64::seed_from_u64(random.next_u64() ^ step);
    path.into_iter().fold(SplitMix64::seed_from_u64(seed), fork)
}

/// Draws a seed below 2^53, as `play` does.
fn game_seed(random: &mut SplitMix64) -> u64 {
    random.next_u64() >> 11
}

fn below(count: usize, random: &mut SplitMix64) -> usize {
    ((u128::from(random.next_u64()) * count as u128) >> 64) as usize
}

fn shuffle(items: &mut [usize], random: &mut SplitMix64) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(last + 1, random));
    }
}

/// Returns the seat patterns. Each is rotated round the ring, so two entrants meet as often as
/// their gap occurs in it. Places are chosen greedily, to add the gaps that have been rarest so
/// far.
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

    fn round_robin(
        seed: u64,
        rounds: u64,
        settings: usize,
        entrants: usize,
        seats: usize,
    ) -> Schedule {
        Schedule { seed, rounds, settings, entrants, kind: Kind::round_robin(entrants, seats) }
    }

    fn gauntlet(rounds: u64, entrants: usize) -> Schedule {
        Schedule { seed: 1, rounds, settings: 2, entrants, kind: Kind::Gauntlet { field: 2 } }
    }

    #[test]
    fn a_gauntlet_gives_each_entrant_the_same_games_in_every_seat_however_it_grows() {
        let (small, large) = (gauntlet(3, 2), gauntlet(5, 7));
        assert_eq!((small.games().count(), small.count()), (3 * 2 * 3 * 2, 36));
        for game in small.games() {
            let (own, mut first) =
                (small.challenger(game).unwrap(), small.pairing(game - game % 1000 + 2));
            let seat = first.lineup.iter().position(|&bot| bot == 2).unwrap();
            assert_eq!(seat as u64, game / 1000 % 3);
            first.lineup[seat] = own;
            assert_eq!((small.pairing(game), large.pairing(game)), (first.clone(), first));
        }
        assert_eq!(
            [1, 2, 3, 4, 17_003, 18_002].map(|game| small.has(game)),
            [false, true, true, false, true, false]
        );
        assert_eq!(
            large.pairing(7004),
            Pairing { round: 1, setting: 0, seed: 7_515_345_383_160_233, lineup: vec![0, 4, 1] }
        );
    }

    fn pairings(schedule: &Schedule) -> Vec<Pairing> {
        schedule.games().map(|game| schedule.pairing(game)).collect()
    }

    #[test]
    fn in_each_round_and_setting_every_entrant_gets_every_seat_once() {
        for (entrants, seats) in [(1, 1), (4, 1), (2, 2), (5, 5), (12, 4), (33, 32)] {
            let all = pairings(&round_robin(7, 3, 2, entrants, seats));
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
            let all = pairings(&round_robin(1, entrants as u64 - 1, 1, entrants, seats));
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
        let all = pairings(&round_robin(1, 20, 1, 5, 5));
        let after_first = all.iter().filter(|game| game.lineup[0] == 0).map(|game| game.lineup[1]);
        assert_eq!(after_first.collect::<HashSet<_>>().len(), 4);
    }

    #[test]
    fn version_1_is_pinned() {
        let pairing = round_robin(1, 99, 3, 7, 3).pairing(1000);
        assert_eq!(
            pairing,
            Pairing { round: 47, setting: 1, seed: 4_771_612_685_467_345, lineup: vec![6, 2, 5] }
        );
    }
}
