//! Where the explorers have walked, in memory that does not grow with the length of the game.

use explorandum_engine::{Direction, Game, Hour, Position, Replay, Size};

pub(super) struct Trails {
    size: Size,
    /// For each cell, a bit for each direction in which it was left, and the last seat to leave.
    cells: Vec<[u8; 2]>,
    last_seen: Vec<Position>,
}

impl Trails {
    /// Returns the game at `hour`, and the trails that lead there.
    pub(super) fn until(replay: &Replay, hour: Hour) -> (Game, Self) {
        let size = replay.end().map().size();
        let last_seen = replay.end().explorers().iter().map(|explorer| explorer.start).collect();
        let mut trails = Self { size, cells: vec![[0; 2]; size.area() as usize], last_seen };
        let game = replay.follow(hour, |game, seat, _| trails.add_step(game, seat.index()));
        (0..game.explorers().len()).for_each(|seat| trails.add_step(&game, seat));
        (game, trails)
    }

    fn add_step(&mut self, game: &Game, seat: usize) {
        let now = game.explorers()[seat].position;
        let before = std::mem::replace(&mut self.last_seen[seat], now);
        let way = Direction::ALL.iter().position(|way| way.offset() == now - before);
        if let Some((way, index)) = way.zip(self.size.index(before)) {
            self.cells[index] = [self.cells[index][0] | 1 << way, seat as u8];
        }
    }

    /// Returns each distinct step, with its seat.
    pub(super) fn steps(&self) -> impl Iterator<Item = (Position, Position, usize)> {
        let walked = self.size.cells().zip(&self.cells).filter(|(_, [ways, _])| *ways != 0);
        walked.flat_map(|(cell, &[ways, seat])| {
            let taken = (0..).zip(Direction::ALL).filter(move |(bit, _)| ways >> bit & 1 == 1);
            taken.map(move |(_, way)| (cell, cell + way.offset(), seat.into()))
        })
    }
}
