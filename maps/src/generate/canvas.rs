//! The terrain while it is painted.

use std::ops::Range;

use explorandum_core::{Map, MapBuilder, MapError, Position, Size, Terrain};

use super::point::{CELL, Point};
use crate::Island;

/// A square of cells in reading order. Whatever is painted, its rim stays water, so that every
/// other cell has all its neighbours, and a symmetric one stays symmetric.
pub(super) struct Canvas {
    side: usize,
    is_symmetric: bool,
    cells: Vec<Terrain>,
}

impl Canvas {
    pub(super) fn new(side: usize, is_symmetric: bool) -> Self {
        Self { side, is_symmetric, cells: vec![Terrain::Water; side * side] }
    }

    pub(super) fn side(&self) -> usize {
        self.side
    }

    pub(super) fn is_symmetric(&self) -> bool {
        self.is_symmetric
    }

    /// The distance from the middle to an edge.
    pub(super) fn radius(&self) -> i64 {
        self.side as i64 * CELL / 2
    }

    /// The unit for lakes, valleys and the like: the root of the side, so that a larger island has
    /// both larger ones and more of them.
    pub(super) fn feature_size(&self) -> i64 {
        (self.side as i64 * CELL * CELL).isqrt()
    }

    pub(super) fn cells(&self) -> Range<usize> {
        0..self.cells.len()
    }

    pub(super) fn terrain(&self, cell: usize) -> Terrain {
        self.cells[cell]
    }

    pub(super) fn is_land(&self, cell: usize) -> bool {
        self.cells[cell] == Terrain::Land
    }

    pub(super) fn is_rim(&self, cell: usize) -> bool {
        [cell % self.side, cell / self.side].iter().any(|&line| line == 0 || line == self.side - 1)
    }

    /// The four cells that share a side with one that is not on the rim.
    pub(super) fn beside(&self, cell: usize) -> [usize; 4] {
        [cell - self.side, cell + 1, cell + self.side, cell - 1]
    }

    pub(super) fn point(&self, cell: usize) -> Point {
        let middle = |line: usize| line as i64 * CELL + CELL / 2 - self.radius();
        Point::new(middle(cell % self.side), middle(cell / self.side))
    }

    /// The index of the cell nearest to a point.
    pub(super) fn cell(&self, at: Point) -> usize {
        self.line(at.y) * self.side + self.line(at.x)
    }

    fn line(&self, coordinate: i64) -> usize {
        ((coordinate + self.radius()) / CELL).clamp(0, self.side as i64 - 1) as usize
    }

    pub(super) fn set(&mut self, cell: usize, terrain: Terrain) {
        if !self.is_rim(cell) {
            self.cells[cell] = terrain;
            if self.is_symmetric {
                self.cells[self.side * self.side - 1 - cell] = terrain;
            }
        }
    }

    /// Turns `old` into `new` wherever `applies`.
    pub(super) fn replace(&mut self, old: Terrain, new: Terrain, applies: impl Fn(Point) -> bool) {
        let area = self.cells.len();
        for cell in 0..if self.is_symmetric { area.div_ceil(2) } else { area } {
            if self.cells[cell] == old && applies(self.point(cell)) {
                self.set(cell, new);
            }
        }
    }

    /// Turns about `percent` of `old` into `new`, where `score` is highest.
    pub(super) fn replace_best(
        &mut self,
        old: Terrain,
        new: Terrain,
        percent: usize,
        score: impl Fn(Point) -> i64,
    ) {
        let lines = (0..self.side).step_by(self.side.div_ceil(256));
        let sample = lines.clone().flat_map(|y| lines.clone().map(move |x| (x, y)));
        let sample = sample.map(|(x, y)| y * self.side + x).filter(|&cell| self.cells[cell] == old);
        let mut scores: Vec<_> = sample.map(|cell| score(self.point(cell))).collect();
        scores.sort_unstable();
        if let Some(&bar) = scores.iter().nth_back(scores.len() * percent / 100) {
            self.replace(old, new, |at| score(at) > bar);
        }
    }

    /// Turns `old` into `new` within `reach` of a line.
    pub(super) fn stroke(
        &mut self,
        old: Terrain,
        new: Terrain,
        [from, to]: [Point; 2],
        reach: i64,
    ) {
        let span = |a: i64, b: i64| self.line(a.min(b) - reach)..=self.line(a.max(b) + reach);
        let columns = span(from.x, to.x);
        let rows = span(from.y, to.y);
        let side = self.side;
        for cell in rows.flat_map(|y| columns.clone().map(move |x| y * side + x)) {
            if self.cells[cell] == old && self.point(cell).distance_to_segment(from, to) <= reach {
                self.set(cell, new);
            }
        }
    }

    pub(super) fn pack(&self, arrival_points: &[Point]) -> Island {
        self.try_pack(arrival_points).expect("the size is in bounds, and there are arrival points")
    }

    fn try_pack(&self, arrival_points: &[Point]) -> Result<Island, MapError> {
        let size = Size::new(self.side as u32, self.side as u32)?;
        let mut storage = vec![0; Map::bytes_needed(size)];
        let mut builder = MapBuilder::new(size, &mut storage)?;
        let painted = size.cells().zip(&self.cells).filter(|&(_, &cell)| cell != Terrain::Water);
        painted.for_each(|(at, &terrain)| builder.set(at, terrain));
        for at in arrival_points {
            let [x, y] = [at.x, at.y].map(|coordinate| self.line(coordinate) as i32);
            builder.set_arrival_point(Position::new(x, y));
        }
        builder.finish().map(Island::from)
    }
}
