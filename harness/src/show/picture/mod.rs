//! Draws the island.

mod canvas;
mod ground;
pub(crate) mod png;
mod screen;
mod terminal;
mod trails;

pub(crate) use explorandum_engine::palette::{self, Spot};
use explorandum_engine::{Game, Map, Position};

pub(crate) use screen::Screen;

/// A symbol on a cell, which stays in sight however small the picture gets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pin {
    pub(crate) cell: Position,
    /// In colour, where the background already says whose the cell is.
    pub(crate) symbol: char,
    /// Without colour.
    pub(crate) plain: [char; 2],
}

impl Pin {
    pub(crate) fn new(cell: Position, symbol: char) -> Self {
        Self { cell, symbol, plain: [symbol; 2] }
    }
}

pub(crate) struct Scene<'a> {
    map: &'a Map,
    game: Option<&'a Game>,
    /// The north-west and south-east cells.
    bounds: (Position, Position),
    /// Whether a few cells may stand for a large block, for speed.
    is_sampled: bool,
    /// A later pin covers an earlier one.
    pub(crate) pins: Vec<Pin>,
}

impl<'a> Scene<'a> {
    /// A map with its arrival points.
    pub(crate) fn of_map(map: &'a Map) -> Self {
        let pins = map.packed().arrival_points().map(|point| Pin::new(point, 'S')).collect();
        Self { map, game: None, bounds: edges(map), is_sampled: false, pins }
    }

    /// A game's claims and explorers, with as much sea as has been claimed.
    pub(crate) fn of_game(game: &'a Game) -> Self {
        let bounds = game.claims().fold(edges(game.map()), |(first, last), (cell, _)| {
            let first = Position::new(first.x.min(cell.x), first.y.min(cell.y));
            (first, Position::new(last.x.max(cell.x), last.y.max(cell.y)))
        });
        Self { bounds, is_sampled: false, ..Self::live(game) }
    }

    /// A game under way: its frame holds still, and it is as quick to draw on any map.
    pub(crate) fn live(game: &'a Game) -> Self {
        let pins = game.explorers().iter().enumerate().map(|(seat, explorer)| {
            let letter = palette::letter(seat);
            Pin { cell: explorer.position, symbol: letter, plain: ['@', letter] }
        });
        Self {
            map: game.map(),
            game: Some(game),
            bounds: edges(game.map()),
            is_sampled: true,
            pins: pins.collect(),
        }
    }

    fn size(&self) -> (usize, usize) {
        let span = self.bounds.1 - self.bounds.0;
        (span.x as usize + 1, span.y as usize + 1)
    }

    fn spot(&self, cell: Position) -> Spot {
        let claim = self.game.and_then(|game| game.claim(cell));
        Spot { terrain: self.map.terrain(cell), owner: claim.map(|claim| claim.owner.index()) }
    }
}

fn edges(map: &Map) -> (Position, Position) {
    let size = map.size();
    (Position::new(0, 0), Position::new(size.width() as i32 - 1, size.height() as i32 - 1))
}
