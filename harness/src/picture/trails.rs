//! Where the explorers have walked, in memory that does not grow with the length of the game.

use explorandum_core::{Direction, Game, Position, Setup, Size};

pub(crate) struct Trails {
    size: Size,
    /// For each cell, a bit for each direction in which it was left, and the last seat to leave.
    cells: Vec<[u8; 2]>,
    last_seen: Vec<Position>,
}

impl Trails {
    pub(crate) fn new(setup: &Setup<'_>) -> Self {
        let size = setup.map().size();
        Self { size, cells: vec![[0; 2]; size.area() as usize], last_seen: setup.starts().into() }
    }

    /// Takes in a seat's latest step. Call it before each of her moves, and at the end.
    pub(crate) fn follow(&mut self, game: &Game<'_>, seat: usize) {
        let now = game.explorers()[seat].position;
        let before = std::mem::replace(&mut self.last_seen[seat], now);
        let way = Direction::ALL.iter().position(|way| way.offset() == now - before);
        if let Some((way, index)) = way.zip(self.size.index(before)) {
            self.cells[index] = [self.cells[index][0] | 1 << way, seat as u8];
        }
    }

    /// Each step once, with its seat.
    pub(super) fn steps(&self) -> impl Iterator<Item = (Position, Position, usize)> {
        let walked = self.size.cells().zip(&self.cells).filter(|(_, [ways, _])| *ways != 0);
        walked.flat_map(|(cell, &[ways, seat])| {
            let taken = (0..).zip(Direction::ALL).filter(move |(bit, _)| ways >> bit & 1 == 1);
            taken.map(move |(_, way)| (cell, cell + way.offset(), seat.into()))
        })
    }
}
