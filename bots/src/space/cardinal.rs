//! Scanners that may step in only two directions.

use explorandum_core::{Direction, Position};

use super::Board;
use super::estimates::divide;

pub(super) fn room(board: &Board, from: Position, way: Direction) -> u32 {
    // The cycle's own cell is not room.
    let scan = |aside| board.count_reached(from, &[way, aside]).saturating_sub(1);
    divide(scan(way.turned(-2)) + scan(way.turned(2)), 2)
}
