//! The land as a graph.

use explorandum_core::{Direction, Map, Position};

/// The cells by index, within a border of water that gives every land cell eight neighbours.
pub(super) struct LandGraph<'a> {
    pub(super) map: Map<'a>,
    is_land: Vec<bool>,
    /// For each direction, what it adds to an index, and its hours.
    steps: [(isize, u32); 8],
}

impl<'a> LandGraph<'a> {
    pub(super) fn new(map: Map<'a>) -> Self {
        let (width, height) = (map.size().width() as i32, map.size().height() as i32);
        let cells = (-1..=height).flat_map(|y| (-1..=width).map(move |x| Position::new(x, y)));
        let steps = Direction::ALL.map(|toward| {
            ((toward.offset().y * (width + 2) + toward.offset().x) as isize, toward.hours())
        });
        Self { map, is_land: cells.map(|at| map.is_land(at)).collect(), steps }
    }

    pub(super) fn land(&self) -> Vec<bool> {
        self.is_land.clone()
    }

    pub(super) fn len(&self) -> usize {
        self.is_land.len()
    }

    /// The index of a cell on the map.
    pub(super) fn index(&self, at: Position) -> usize {
        (at.y as usize + 1) * (self.map.size().width() as usize + 2) + at.x as usize + 1
    }

    pub(super) fn arrival_points(&self) -> impl Iterator<Item = usize> {
        self.map.arrival_points().map(|at| self.index(at))
    }

    /// The land one move from the land at `cell`, with the hours of that move.
    pub(super) fn moves(&self, cell: usize) -> impl Iterator<Item = (usize, u32)> + Clone {
        let around =
            self.steps.iter().map(move |&(by, hours)| (cell.wrapping_add_signed(by), hours));
        around.filter(|&(next, _)| self.is_land[next])
    }
}
