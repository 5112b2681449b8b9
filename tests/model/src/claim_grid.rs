use explorandum_core::{Offset, Position, Seat, Size};

use crate::ledger::draw;

/// A sighting's merit holds its hour in the low bits, under `x² + y²`. The least is the best.
const HOUR_BITS: u32 = 16;
const UNSEEN: u32 = u32::MAX;

/// The square around an explorer, with the merit of each cell that is visible at hour 0.
#[derive(Clone, Debug)]
pub struct Stencil {
    side: usize,
    merits: Vec<u32>,
}

impl Stencil {
    /// The `visible` offsets, which reach no further than `radius`.
    pub fn new(radius: u32, visible: &[Offset]) -> Self {
        let side = 2 * radius as usize + 1;
        let mut merits = vec![UNSEEN; side * side];
        for cell in visible {
            let [x, y] = [cell.x, cell.y].map(|part| (part + radius as i32) as usize);
            merits[y * side + x] = ((cell.x * cell.x + cell.y * cell.y) as u32) << HOUR_BITS;
        }
        Self { side, merits }
    }
}

/// What a [`Ledger`](crate::Ledger) says, computed on two grids so that a fuzzer can afford it.
#[derive(Clone, Debug)]
pub struct ClaimGrid {
    radius: i32,
    pitch: usize,
    best: Vec<u32>,
    /// A bit for each seat that has the best merit.
    tied: Vec<u32>,
}

impl ClaimGrid {
    /// Each sighting is an hour, a seat, its cell on a map of this `size`, and what it saw.
    pub fn new(size: Size, radius: u32, sightings: &[(u16, Seat, Position, &Stencil)]) -> Self {
        let [pitch, rows] = [size.width(), size.height()].map(|side| (side + 2 * radius) as usize);
        let mut best = vec![UNSEEN; pitch * rows];
        let mut tied = vec![0; pitch * rows];
        let start = |from: Position, row: usize| (from.y as usize + row) * pitch + from.x as usize;
        for &(hour, _, from, stencil) in sightings {
            for (row, merits) in stencil.merits.chunks_exact(stencil.side).enumerate() {
                for (best, merit) in best[start(from, row)..].iter_mut().zip(merits) {
                    *best = (merit | u32::from(hour)).min(*best);
                }
            }
        }
        for &(hour, seat, from, stencil) in sightings {
            for (row, merits) in stencil.merits.chunks_exact(stencil.side).enumerate() {
                let start = start(from, row);
                for ((tied, best), merit) in
                    tied[start..].iter_mut().zip(&best[start..]).zip(merits)
                {
                    *tied |= u32::from(merit | u32::from(hour) == *best) << seat.index();
                }
            }
        }
        Self { radius: radius as i32, pitch, best, tied }
    }

    /// Returns the same as [`Ledger::claims`](crate::Ledger::claims).
    pub fn claims(&self, seed: u64) -> Vec<(Position, u32, Seat)> {
        let mut claims = Vec::with_capacity(self.best.len());
        let rows = self.best.chunks_exact(self.pitch).zip(self.tied.chunks_exact(self.pitch));
        for (y, (best, tied)) in (-self.radius..).zip(rows) {
            for (x, (&best, &tied)) in (-self.radius..).zip(best.iter().zip(tied)) {
                if best != UNSEEN {
                    let cell = Position::new(x, y);
                    let passed = draw(seed, cell, tied.count_ones() as usize);
                    let rest = (0..passed).fold(tied, |seats, _| seats & (seats - 1));
                    let owner = Seat::new(rest.trailing_zeros() as usize).expect("someone saw it");
                    claims.push((cell, best >> HOUR_BITS, owner));
                }
            }
        }
        claims
    }

    /// The most seats that tie for one cell.
    pub fn widest_tie(&self) -> u32 {
        let seats =
            |(&best, tied): (&u32, &u32)| if best == UNSEEN { 0 } else { tied.count_ones() };
        self.best.iter().zip(&self.tied).map(seats).fold(0, u32::max)
    }
}
