//! Keeps count of each seat's cells as they change hands. A game on lent storage does without, since
//! a chip has neither the RAM nor the time.

use super::{cell, row};
use crate::Seat;
use crate::bits::ones;

/// It is told of each change just before the resolver makes it.
pub(crate) trait KeepScores {
    fn count_cell(&mut self, _held: i16, _taker: Seat) {}

    fn count_row(&mut self, _cells: &[i16; 8], _strengths: &[i16; 8], _visible: u8, _seat: Seat) {}
}

pub(crate) struct NoScores;

impl KeepScores for NoScores {}

/// Cells by seat.
pub(crate) type Scores = [u32; Seat::COUNT];

impl KeepScores for Scores {
    #[inline]
    fn count_cell(&mut self, held: i16, taker: Seat) {
        self[taker.index()] += 1;
        if let Some(loser) = cell::owner(held) {
            self[loser.index()] -= 1;
        }
    }

    #[inline]
    fn count_row(&mut self, cells: &[i16; 8], strengths: &[i16; 8], visible: u8, seat: Seat) {
        let gains = row::gains(cells, strengths, visible, seat);
        self[seat.index()] += gains.unclaimed.count_ones();
        for lane in ones(gains.from_rivals.into()) {
            self.count_cell(cells[lane as usize % 8], seat);
        }
    }
}
