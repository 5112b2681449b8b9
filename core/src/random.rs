//! All the randomness that derives from the game's seed. Replays depend on each formula here, so
//! none can change; `docs/replay-format.md` states them.

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro128StarStar};

use crate::seat::Seats;
use crate::{Map, Position, Seat};

/// Keeps the uses of one seed independent of each other.
#[derive(Clone, Copy)]
enum Purpose {
    Ties = 1,
    Deal = 2,
    Bots = 3,
}

/// SplitMix64's first output from the state `state`.
#[inline]
pub(crate) fn mix(state: u64) -> u64 {
    SplitMix64::seed_from_u64(state).next_u64()
}

fn key(seed: u64, purpose: Purpose) -> u64 {
    mix(mix(seed) ^ purpose as u64)
}

/// Scales 32 random bits to a number below `count`.
fn below(count: u32, random: u32) -> u32 {
    ((u64::from(random) * u64::from(count)) >> 32) as u32
}

pub(crate) fn bot_seed(seed: u64, seat: Seat) -> u32 {
    (mix(key(seed, Purpose::Bots) ^ seat.index() as u64) >> 32) as u32
}

/// The draw among explorers who saw a cell from the same distance in the same hour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TieDraw(u64);

impl TieDraw {
    pub(crate) fn new(seed: u64) -> Self {
        Self(key(seed, Purpose::Ties))
    }

    pub(crate) fn winner(self, cell: Position, mut tied: Seats) -> Option<Seat> {
        let place = u64::from(cell.x as u32) | u64::from(cell.y as u32) << 32;
        let random = (mix(self.0 ^ place) >> 32) as u32;
        tied.nth(below(tied.len(), random) as usize)
    }
}

/// Deals arrival points without replacement, and reshuffles when they run out.
pub(crate) fn deal(map: Map<'_>, seed: u64) -> impl Iterator<Item = Position> {
    let mut random = Xoshiro128StarStar::seed_from_u64(key(seed, Purpose::Deal));
    let points = map.arrival_point_count();
    let mut dealt_ascending = heapless::Vec::<u32, { Seat::COUNT }>::new();
    core::iter::from_fn(move || {
        if dealt_ascending.len() as u32 == points {
            dealt_ascending.clear();
        }
        let mut pick = below(points - dealt_ascending.len() as u32, random.next_u32());
        let mut passed = 0;
        while dealt_ascending.get(passed).is_some_and(|&dealt| dealt <= pick) {
            pick += 1;
            passed += 1;
        }
        // `insert` would link `memmove`, which takes 768 bytes of a Cortex-M0's flash.
        let later = dealt_ascending.iter_mut().skip(passed);
        let last = later.fold(pick, |carried, place| core::mem::replace(place, carried));
        dealt_ascending.push(last).ok()?;
        map.arrival_point(pick)
    })
}
