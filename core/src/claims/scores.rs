//! Keeps count of each seat's cells as they change hands. This crate's `Game` skips that, to save
//! RAM and time on a microcontroller.

use super::cell;
use crate::Seat;

/// A listener that is told of each change of owner just before the resolver makes it.
pub(crate) trait ScoreKeeper {
    /// If false, the resolver does not look for changes of owner.
    const IS_COUNTING: bool;

    fn add(&mut self, seat: Seat, cells: i32);

    #[inline]
    fn transfer(&mut self, held: i16, taker: Seat) {
        self.add(taker, 1);
        if let Some(loser) = cell::owner(held) {
            self.add(loser, -1);
        }
    }
}

pub(crate) struct NoScores;

impl ScoreKeeper for NoScores {
    const IS_COUNTING: bool = false;

    #[inline]
    fn add(&mut self, _: Seat, _: i32) {}
}

/// A slice holds each seat's number of cells.
impl ScoreKeeper for [u32] {
    const IS_COUNTING: bool = true;

    #[inline]
    fn add(&mut self, seat: Seat, cells: i32) {
        self[seat.index()] = self[seat.index()].wrapping_add_signed(cells);
    }
}
