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

/// A marker on a cell, which stays visible at any scale.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pin {
    pub(crate) cell: Position,
    /// The symbol on a colour terminal, where the background already shows the cell's owner.
    pub(crate) symbol: char,
    /// The symbols on a terminal without colour.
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
    /// Whether large blocks of cells are sampled, for speed.
    is_sampled: bool,
    /// The markers, of which a later one covers an earlier one.
    pub(crate) pins: Vec<Pin>,
}

impl<'a> Scene<'a> {
    /// Returns the scene of a map with its arrival points.
    pub(crate) fn of_map(map: &'a Map) -> Self {
        let pins = map.packed().arrival_points().map(|point| Pin::new(point, 'S')).collect();
        Self { map, game: None, bounds: edges(map), is_sampled: false, pins }
    }

    /// Returns the scene of a game's claims and explorers, including all the claimed sea.
    pub(crate) fn of_game(game: &'a Game) -> Self {
        let bounds = game.claims().fold(edges(game.map()), |(first, last), (cell, _)| {
            let first = Position::new(first.x.min(cell.x), first.y.min(cell.y));
            (first, Position::new(last.x.max(cell.x), last.y.max(cell.y)))
        });
        Self { bounds, is_sampled: false, ..Self::live(game) }
    }

    /// Returns the scene of a running game. Its bounds are fixed, and it is fast to draw on any map.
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
