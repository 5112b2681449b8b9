//! A flood fill of one side of the board.

use explorandum_core::{Direction, Position};

use super::estimates::divide;
use super::{Board, Cycle};

pub(super) fn room(board: &Board, moved: Cycle, opponent: Option<Position>) -> u32 {
    let side = Board::from_fn(|cell| is_on_side(moved, cell) && board.is_free(cell));
    let cells = side.count_reached(moved.cell(), &Direction::ORTHOGONAL);
    let is_contested = opponent.is_some_and(|cell| is_on_side(moved, cell));
    divide(cells, if is_contested { 2 } else { 1 })
}

/// Whether `cell` is level with the cycle after its move, or further that way.
fn is_on_side(moved: Cycle, cell: Position) -> bool {
    let along = |cell: Position| {
        let ahead = moved.heading().offset();
        i64::from(cell.x) * i64::from(ahead.x) + i64::from(cell.y) * i64::from(ahead.y)
    };
    along(cell) >= along(moved.cell())
}
