//! Random walkers that trap themselves.

use explorandum_core::{Direction, Position};

use super::Board;
use super::estimates::divide;
use crate::dice::Dice;

/// A die with this many sides is fair among one, two, three or four exits.
const SIDES: usize = 12;

/// The step for each set of [`Board::exits`] and each roll. Choosing by branches is much slower,
/// since a processor cannot predict them.
const STEPS: [[Direction; SIDES]; 16] = {
    let mut steps = [[Direction::N; SIDES]; 16];
    let mut exits = 1;
    while exits < steps.len() {
        let mut roll = 0;
        let mut way = 0;
        while roll < SIDES {
            if exits >> way & 1 != 0 {
                steps[exits][roll] = Direction::ORTHOGONAL[way];
                roll += 1;
            }
            way = (way + 1) % 4;
        }
        exits += 1;
    }
    steps
};

pub(super) fn room(board: &Board, start: Position, walkers: u16, dice: &mut Dice) -> u32 {
    let walkers = u32::from(walkers.max(1));
    divide((0..walkers).map(|_| walk(board.clone(), start, dice)).sum(), walkers)
}

/// The cells that one walker stands on before it is stuck.
fn walk(mut board: Board, mut cell: Position, dice: &mut Dice) -> u32 {
    let mut length = 1;
    loop {
        let exits = board.exits(cell);
        if exits == 0 {
            return length;
        }
        board.add_wall(cell);
        cell = cell + STEPS[exits][dice.roll(SIDES as u32) as usize].offset();
        length += 1;
    }
}
