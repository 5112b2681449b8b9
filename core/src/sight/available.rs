//! Counts the cells that anyone could claim.

use core::ops::ControlFlow;

use super::{SightTable, Tile, Visible};
use crate::bits::ones;
use crate::map::Plane;
use crate::{Direction, Map, Offset, Position, StorageError};

impl SightTable<'_> {
    /// How many cells are visible from at least one land cell, reachable or not. A score is an
    /// explorer's cells divided by this. `storage` must have [`Visible::words_needed`] words.
    ///
    /// It costs far more than starting a game, so compute it once for a map and range.
    pub fn available(&self, map: &Map<'_>, storage: &mut [u64]) -> Result<u32, StorageError> {
        let (scratch, _) = Visible::split(self.range, storage)?;
        Ok(self.count_available(map, scratch))
    }

    /// Counts the available cells, with one window of `scratch` space.
    pub(crate) fn count_available(&self, map: &Map<'_>, scratch: &mut [u64]) -> u32 {
        let radius = self.window.radius();
        if radius == 0 {
            return map.land_cells();
        }
        let (width, height) = (map.size().width() as i32, map.size().height() as i32);
        let mut available = 0;
        for y in (-radius..height + radius).step_by(8) {
            for x in (-radius..width + radius).step_by(8) {
                available += self.available_in_tile(map, Position::new(x, y), scratch);
            }
        }
        available
    }

    fn available_in_tile(&self, map: &Map<'_>, corner: Position, scratch: &mut [u64]) -> u32 {
        let beside =
            |plane: Plane| Direction::ORTHOGONAL.map(|to| plane.tile(corner + to.offset()));
        let on_or_beside_land = beside(map.land).iter().fold(map.land.tile(corner), |a, b| a | b);
        let walled_in = beside(map.mountains).iter().fold(u64::MAX, |a, b| a & b);
        let mut undecided = !on_or_beside_land & !walled_in;
        if undecided != 0 && !self.has_land_near(map, corner) {
            undecided = 0;
        }
        // Sight is mutual, so look for land from the cell.
        let cells = ones(undecided).map(|bit| corner + super::Window::cell(Offset::ZERO, bit));
        on_or_beside_land.count_ones()
            + cells.filter(|&cell| self.sees_land(map, cell, scratch)).count() as u32
    }

    /// Whether land lies within the radius of a tile, along both axes.
    fn has_land_near(&self, map: &Map<'_>, corner: Position) -> bool {
        let radius = self.window.radius();
        let reach = || (-radius..8 + radius).step_by(8);
        reach().any(|y| reach().any(|x| map.land.tile(corner + Offset::new(x, y)) != 0))
    }

    fn sees_land(&self, map: &Map<'_>, from: Position, scratch: &mut [u64]) -> bool {
        let land = |tile: &Tile| map.land.tile(from + tile.corner) & tile.disc;
        let stop_if_lit = |_: &Tile, lit| match lit {
            0 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        };
        self.scan(map, from, scratch, land, stop_if_lit).is_break()
    }
}

#[cfg(test)]
mod tests {
    use crate::{Map, MapBuilder, Position, Range, SightTable, Size};

    #[test]
    fn open_sea_is_skipped() {
        let mut table = [0; 2000];
        let sight = SightTable::build(Range::whole(4).unwrap(), &mut table).unwrap();
        let (size, mut bytes) = (Size::new(1, 1).unwrap(), [0; 64]);
        let mut builder = MapBuilder::new(size, &mut bytes[..Map::bytes_needed(size)]).unwrap();
        builder.set_arrival_point(Position::new(0, 0));
        let map = builder.finish().unwrap();
        let is_near = [-12, -11, 4, 5].map(|x| sight.has_land_near(&map, Position::new(x, 0)));
        assert_eq!(is_near, [false, true, true, false]);
    }
}
