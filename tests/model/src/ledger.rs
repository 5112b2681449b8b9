use std::collections::{BTreeMap, BTreeSet};

use explorandum_core::{Offset, Position, Seat};

/// One look at one cell.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    /// The cell's `x² + y²` from the explorer.
    pub squared_distance: u32,
    /// When the explorer looked.
    pub hour: u32,
    seat: Seat,
}

/// Every sighting of every cell.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    by_row_and_column: BTreeMap<(i32, i32), Vec<Sighting>>,
}

impl Ledger {
    /// Notes that `seat` saw these offsets from `from`.
    pub fn record(&mut self, hour: u32, seat: Seat, from: Position, visible: &[Offset]) {
        for offset in visible {
            let squared_distance = (offset.x * offset.x + offset.y * offset.y) as u32;
            let sightings = self.by_row_and_column.entry((from.y + offset.y, from.x + offset.x));
            sightings.or_default().push(Sighting { squared_distance, hour, seat });
        }
    }

    /// Each cell ever seen, in reading order, with its nearest sighting's `x² + y²` and the seats
    /// that first saw it from there.
    pub fn contenders(&self) -> impl Iterator<Item = (Position, u32, Vec<Seat>)> {
        self.by_row_and_column.iter().map(|(&(y, x), sightings)| {
            let merit = |sighting: &Sighting| (sighting.squared_distance, sighting.hour);
            let best = sightings.iter().map(merit).min().expect("a listed cell was seen");
            let tied: BTreeSet<_> =
                sightings.iter().filter(|&s| merit(s) == best).map(|s| s.seat).collect();
            (Position::new(x, y), best.0, tied.into_iter().collect())
        })
    }

    /// Each claimed cell in reading order, with its `x² + y²` and its owner after the draw.
    pub fn claims(&self, seed: u64) -> Vec<(Position, u32, Seat)> {
        let claim = |(cell, squared, tied): (Position, u32, Vec<Seat>)| {
            (cell, squared, tied[draw(seed, cell, tied.len())])
        };
        self.contenders().map(claim).collect()
    }

    /// The nearest and then earliest of a seat's sightings of a cell.
    pub fn best_of(&self, seat: Seat, cell: Position) -> Option<Sighting> {
        let own = self.by_row_and_column[&(cell.y, cell.x)].iter().filter(|seen| seen.seat == seat);
        own.copied().min_by_key(|seen| (seen.squared_distance, seen.hour))
    }

    /// The hash of the claims.
    pub fn digest(&self, seed: u64) -> u64 {
        digest(&self.claims(seed))
    }
}

/// The index of the winner among `count` tied seats.
pub(crate) fn draw(seed: u64, cell: Position, count: usize) -> usize {
    let place = u64::from(cell.x as u32) + (u64::from(cell.y as u32) << 32);
    let random = mix(mix(mix(seed) ^ 1) ^ place) >> 32;
    ((random * count as u64) >> 32) as usize
}

/// The hash of claims in reading order.
pub fn digest(claims: &[(Position, u32, Seat)]) -> u64 {
    claims.iter().fold(0, |digest, (cell, _, owner)| {
        let word = u64::from(cell.x as u16)
            + (u64::from(cell.y as u16) << 16)
            + ((owner.index() as u64) << 32);
        mix(digest ^ word)
    })
}

/// The mixing function as `docs/replay-format.md` states it.
pub fn mix(z: u64) -> u64 {
    let z = z.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}
