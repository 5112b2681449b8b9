//! Random walkers that trap themselves.

use explorandum_core::{Direction, Position};

use super::Board;
use super::estimates::divide;
use crate::rng::SeededRng;

/// A random number below this is uniform modulo one, two, three or four exits.
const CHOICES: usize = 12;

/// The step for each set of [`Board::exits`] and each random number. Choosing by branches is much
/// slower, since a processor cannot predict them.
const STEPS: [[Direction; CHOICES]; 16] = {
    let mut steps = [[Direction::N; CHOICES]; 16];
    let mut exits = 1;
    while exits < steps.len() {
        let mut choice = 0;
        let mut way = 0;
        while choice < CHOICES {
            if exits >> way & 1 != 0 {
                steps[exits][choice] = Direction::ORTHOGONAL[way];
                choice += 1;
            }
            way = (way + 1) % 4;
        }
        exits += 1;
    }
    steps
};

pub(super) fn room(board: &Board, start: Position, walkers: u16, rng: &mut SeededRng) -> u32 {
    let walkers = u32::from(walkers.max(1));
    divide((0..walkers).map(|_| walk(board.clone(), start, rng)).sum(), walkers)
}

/// The cells that one walker stands on before it is stuck.
fn walk(mut board: Board, mut cell: Position, rng: &mut SeededRng) -> u32 {
    let mut length = 1;
    loop {
        let exits = board.exits(cell);
        if exits == 0 {
            return length;
        }
        board.add_wall(cell);
        cell = cell + STEPS[exits][rng.below(CHOICES as u32) as usize].offset();
        length += 1;
    }
}
