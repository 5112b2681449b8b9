//! Places and directions. `x` grows east and `y` grows south.

use core::fmt;
use core::ops::{Add, Sub};

/// A cell in map coordinates. `0,0` is the first cell of the first row; the sea to the west and
/// north is negative.
///
/// ```
/// # use explorandum_core::*;
/// let (start, here) = (Position::new(4, 7), Position::new(6, 6));
/// assert_eq!(here - start, Offset::new(2, -1));
/// assert_eq!(here + Direction::S.offset(), Position::new(6, 7));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// Columns east of the map's west edge.
    pub x: i32,
    /// Rows south of the map's north edge.
    pub y: i32,
}

/// A cell relative to another. Bots know only these, never a [`Position`].
///
/// ```
/// # use explorandum_core::*;
/// let offset = Offset::new(3, -4); // Three cells east, and four north.
/// assert_eq!((offset.length_squared(), offset.steps()), (25, 4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Offset {
    /// Cells to the east.
    pub x: i32,
    /// Cells to the south.
    pub y: i32,
}

impl Position {
    /// The cell in column `x` of row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl Offset {
    /// The offset from a cell to itself.
    pub const ZERO: Self = Self::new(0, 0);

    /// The offset of `x` cells east and `y` cells south.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Returns `x² + y²`, which orders distances exactly. It saturates far beyond any map.
    #[inline]
    pub const fn length_squared(self) -> u32 {
        let (x, y) = (self.x.unsigned_abs(), self.y.unsigned_abs());
        x.saturating_mul(x).saturating_add(y.saturating_mul(y))
    }

    /// The number of steps to this offset on open ground: the larger of `|x|` and `|y|`.
    #[inline]
    pub const fn steps(self) -> u32 {
        let (x, y) = (self.x.unsigned_abs(), self.y.unsigned_abs());
        if x > y { x } else { y }
    }
}

// Arithmetic wraps, so that no coordinate can cause a panic.
macro_rules! coordinates {
    ($name:ident) => {
        impl Add<Offset> for $name {
            type Output = Self;
            #[inline]
            fn add(self, by: Offset) -> Self {
                Self::new(self.x.wrapping_add(by.x), self.y.wrapping_add(by.y))
            }
        }

        impl Sub for $name {
            type Output = Offset;
            #[inline]
            fn sub(self, from: Self) -> Offset {
                Offset::new(self.x.wrapping_sub(from.x), self.y.wrapping_sub(from.y))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{},{}", self.x, self.y)
            }
        }
    };
}
coordinates!(Position);
coordinates!(Offset);

/// One of the eight directions of a step, clockwise from north.
///
/// ```
/// # use explorandum_core::*;
/// assert_eq!(Direction::NE.offset(), Offset::new(1, -1));
/// assert_eq!((Direction::N.hours(), Direction::NE.hours()), (2, 3));
/// assert_eq!(Direction::N.turned(-2), Direction::W);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(missing_docs, reason = "points of the compass")]
pub enum Direction {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Direction {
    /// All eight directions, clockwise from north.
    pub const ALL: [Self; 8] =
        [Self::N, Self::NE, Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW];

    /// North, east, south and west.
    pub const ORTHOGONAL: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];

    /// Returns the offset of one step in this direction.
    #[inline]
    pub const fn offset(self) -> Offset {
        const EAST: [i8; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
        const SOUTH: [i8; 8] = [-1, -1, 0, 1, 1, 1, 0, -1];
        Offset::new(EAST[self as usize] as i32, SOUTH[self as usize] as i32)
    }

    /// The direction whose step is `offset`, if that is a neighbour.
    pub fn from_offset(offset: Offset) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.offset() == offset)
    }

    /// How long a step takes: 2 hours, or 3 on a diagonal.
    #[inline]
    pub const fn hours(self) -> u32 {
        2 + (self as u32 & 1)
    }

    /// Turns by `eighths` of a circle: clockwise, or anticlockwise if it is negative.
    #[inline]
    #[must_use]
    pub const fn turned(self, eighths: i32) -> Self {
        Self::ALL[((self as i32).wrapping_add(eighths) & 7) as usize]
    }

    /// The name in the protocol, such as `NE`.
    pub const fn name(self) -> &'static str {
        ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
