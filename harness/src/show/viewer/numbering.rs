//! Numbers the cells of a map and of the sea within sight of it, in reading order.

use explorandum_engine::{Game, Map, Position, Terrain};
use serde::Serialize;

/// The order in which the page numbers terrain.
pub(super) const TERRAINS: [Terrain; 3] = [Terrain::Water, Terrain::Land, Terrain::Mountain];

#[derive(Clone, Copy, Serialize)]
pub(super) struct CellNumbering {
    width: i32,
    height: i32,
    margin: i32,
}

impl CellNumbering {
    pub(super) fn around(game: &Game) -> Self {
        let size = game.map().size();
        let margin = game.range().radius() as i32;
        let (width, height) = (size.width() as i32, size.height() as i32);
        Self { width: width + 2 * margin, height: height + 2 * margin, margin }
    }

    pub(super) fn area(self) -> usize {
        (self.width * self.height) as usize
    }

    #[inline]
    pub(super) fn index(self, cell: Position) -> usize {
        ((cell.y + self.margin) * self.width + cell.x + self.margin) as usize
    }

    /// Each cell's place in [`TERRAINS`].
    pub(super) fn terrain(self, map: &Map) -> Vec<u8> {
        let mut codes = vec![0; self.area()];
        for cell in map.size().cells() {
            let terrain = map.terrain(cell);
            let code = TERRAINS.iter().position(|&known| known == terrain);
            codes[self.index(cell)] = code.unwrap_or_default() as u8;
        }
        codes
    }
}
