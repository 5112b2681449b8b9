use explorandum_core::{Direction, Position};

/// One of a cycle's three moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// A quarter turn anticlockwise, and a step.
    Left,
    /// A step straight on.
    Forward,
    /// A quarter turn clockwise, and a step.
    Right,
}

impl Turn {
    /// All three moves, from left to right.
    pub const ALL: [Self; 3] = [Self::Left, Self::Forward, Self::Right];

    /// The order that settles ties.
    pub(super) const PREFERRED: [Self; 3] = [Self::Forward, Self::Left, Self::Right];
}

/// A light cycle: a cell of a [`Board`](super::Board), and a heading that is never diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cycle {
    cell: Position,
    heading: Direction,
}

impl Cycle {
    /// A cycle on `cell`. A diagonal `heading` is rounded anticlockwise, so `NE` becomes `N`.
    #[inline]
    pub const fn new(cell: Position, heading: Direction) -> Self {
        Self { cell, heading: Direction::ORTHOGONAL[heading as usize / 2] }
    }

    /// The cycle's cell.
    #[inline]
    pub const fn cell(self) -> Position {
        self.cell
    }

    /// The direction that the cycle faces.
    #[inline]
    pub const fn heading(self) -> Direction {
        self.heading
    }

    /// The cycle one move later, whether or not there is a wall.
    #[inline]
    #[must_use]
    pub fn after(self, turn: Turn) -> Self {
        let heading = self.heading.turned(match turn {
            Turn::Left => -2,
            Turn::Forward => 0,
            Turn::Right => 2,
        });
        Self { cell: self.cell + heading.offset(), heading }
    }
}
