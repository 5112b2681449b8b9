//! Keeps count of each seat's cells as they change hands. A game on lent storage does without, since
//! a chip has neither the RAM nor the time.

use super::cell;
use crate::Seat;

/// It is told of each change just before the resolver makes it.
pub(crate) trait KeepScores {
    /// Without it, the resolver does not even look for changes.
    const IS_COUNTING: bool;

    fn add(&mut self, seat: Seat, cells: i32);

    #[inline]
    fn hand_over(&mut self, held: i16, taker: Seat) {
        self.add(taker, 1);
        if let Some(loser) = cell::owner(held) {
            self.add(loser, -1);
        }
    }
}

pub(crate) struct NoScores;

impl KeepScores for NoScores {
    const IS_COUNTING: bool = false;

    #[inline]
    fn add(&mut self, _: Seat, _: i32) {}
}

/// Cells by seat.
impl KeepScores for [u32] {
    const IS_COUNTING: bool = true;

    #[inline]
    fn add(&mut self, seat: Seat, cells: i32) {
        self[seat.index()] = self[seat.index()].wrapping_add_signed(cells);
    }
}
