//! Four ways to estimate free space, from bots for Tron light cycles.
//!
//! A [`Cycle`] goes left, forward or right on a [`Board`], and each cell that it visits becomes a
//! wall. An [`Estimator`] says how much room each [`Turn`] leads to, and which to take.
//! [`Cyclist`] explores an island that way.
//!
//! ```
//! use explorandum_bots::space::{Board, Cycle, Estimator, Turn};
//! use explorandum_core::{Direction, Position};
//!
//! // . . . . .
//! // . ^ . . .
//! let board = Board::from_fn(|cell| cell.x < 5 && cell.y < 2);
//! let cycle = Cycle::new(Position::new(1, 1), Direction::N);
//!
//! let estimates = Estimator::Sectors.estimate(&board, cycle, None, 0);
//! assert_eq!(Turn::ALL.map(|turn| estimates.thousandths(turn)), [2000, 5000, 6000].map(Some));
//! assert_eq!(estimates.choice(), Some(Turn::Forward));
//! ```

mod board;
mod cardinal;
mod cycle;
mod cyclist;
mod estimates;
mod flood;
mod scouts;
mod sectors;

pub use board::Board;
pub use cycle::{Cycle, Turn};
pub use cyclist::Cyclist;
pub use estimates::Estimates;
use explorandum_core::Position;

use crate::rng::SeededRng;

/// A way to judge the room that a move leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Estimator {
    /// Counts the cells that a move leads to without coming back level with the cycle, and halves
    /// the count if the opponent is anywhere on that side. It takes the **second** largest, which
    /// with two open moves is the smaller. The idea is Tim Sell's.
    Sectors,
    /// Sends random walkers along each move, each until its own trail or the walls trap it. It
    /// takes the largest mean length.
    Scouts {
        /// The number of walkers for each move. Zero counts as one.
        walkers: u16,
    },
    /// Counts the cells that the cycle can reach going only north and west, and likewise for the
    /// other three corners. A move gets the mean of the two counts beside it. It takes the largest.
    Cardinal,
    /// Gives a move the mean of the number of cells that it leads to, and of the longest path that
    /// a depth-first walk finds there. It takes the largest.
    Flood,
}

impl Estimator {
    /// How many walkers [`Scouts`](Self::Scouts) usually sends along each move.
    pub const DEFAULT_WALKERS: u16 = 30;

    /// Estimates the room for the three moves of `cycle`, whose own cell counts as a wall.
    ///
    /// Only `Sectors` uses `opponent`, which may be off the board and is a wall only if `board`
    /// says so. Only `Scouts` uses `seed`; give it a new one for each move.
    pub fn estimate(
        self,
        board: &Board,
        cycle: Cycle,
        opponent: Option<Position>,
        seed: u32,
    ) -> Estimates {
        let mut board = board.clone();
        board.add_wall(cycle.cell());
        let mut rng = SeededRng::new(seed);
        let rooms = Turn::ALL.map(|turn| {
            let moved = cycle.after(turn);
            board.is_free(moved.cell()).then(|| match self {
                Self::Sectors => sectors::room(&board, moved, opponent),
                Self::Scouts { walkers } => scouts::room(&board, moved.cell(), walkers, &mut rng),
                Self::Cardinal => cardinal::room(&board, cycle.cell(), moved.heading()),
                Self::Flood => flood::room(&board, moved),
            })
        });
        match self {
            Self::Sectors => Estimates::taking_second_largest(rooms),
            _ => Estimates::taking_largest(rooms),
        }
    }
}
