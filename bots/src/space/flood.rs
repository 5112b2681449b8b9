//! A breadth-first count and a depth-first walk.

use explorandum_core::Direction;

use super::estimates::divide;
use super::{Board, Cycle, Turn};

pub(super) fn room(board: &Board, moved: Cycle) -> u32 {
    let reached = board.count_reached(moved.cell(), &Direction::ORTHOGONAL);
    divide(reached + longest_path(board.clone(), moved), 2)
}

/// The cells on the deepest branch of a walk that enters each cell once.
fn longest_path(mut unvisited: Board, mut walker: Cycle) -> u32 {
    // The heading before each step of the branch, which is enough to retrace it.
    let mut branch = heapless::Vec::<Direction, { Board::CELLS }>::new();
    let mut most_steps = 0;
    loop {
        unvisited.add_wall(walker.cell());
        let mut moves = Turn::PREFERRED.into_iter().map(|turn| walker.after(turn));
        if let Some(next) = moves.find(|next| unvisited.is_free(next.cell()))
            && branch.push(walker.heading()).is_ok()
        {
            walker = next;
            most_steps = most_steps.max(branch.len());
        } else if let Some(heading) = branch.pop() {
            walker = Cycle::new(walker.cell() + walker.heading().turned(4).offset(), heading);
        } else {
            return most_steps as u32 + 1;
        }
    }
}
