//! The cells around an explorer, as a square of 8 × 8 tiles of one word each.

use crate::{Offset, Range};

/// The explorer's column and row in the middle tile, which so holds all of radius 3.
const CENTRE: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    radius: u8,
    /// How many rings of tiles surround the middle one.
    rings: u8,
}

impl Window {
    pub(crate) const fn new(range: Range) -> Self {
        Self::with_radius(range.radius())
    }

    /// `radius` is at most that of [`Range::MAX`].
    pub(crate) const fn with_radius(radius: u32) -> Self {
        Self { radius: radius as u8, rings: radius.saturating_sub(CENTRE as u32).div_ceil(8) as u8 }
    }

    #[inline]
    pub(crate) const fn radius(self) -> i32 {
        self.radius as i32
    }

    #[inline]
    pub(crate) const fn rings(self) -> i32 {
        self.rings as i32
    }

    #[inline]
    const fn side(self) -> usize {
        2 * self.rings as usize + 1
    }

    #[inline]
    pub(crate) const fn tiles(self) -> usize {
        self.side() * self.side()
    }

    /// Where the `index`-th of several windows lies in a slice of them.
    #[inline]
    pub(crate) const fn span(self, index: usize) -> core::ops::Range<usize> {
        index * self.tiles()..(index + 1) * self.tiles()
    }

    /// The north-west cell of the tile that is `column` and `row` tiles from the middle one.
    #[inline]
    pub(crate) const fn corner(column: i32, row: i32) -> Offset {
        Offset::new(8 * column - CENTRE, 8 * row - CENTRE)
    }

    /// The corners of the tiles in reading order, which is the order of their slots.
    pub(crate) fn corners(self) -> impl Iterator<Item = Offset> + Clone {
        let span = -self.rings()..self.rings() + 1;
        span.clone().flat_map(move |row| span.clone().map(move |column| Self::corner(column, row)))
    }

    /// The cell that a tile's `bit` stands for.
    #[inline]
    pub(crate) const fn cell(corner: Offset, bit: u32) -> Offset {
        Offset::new(corner.x + (bit % 8) as i32, corner.y + (bit / 8) as i32)
    }

    /// The slot of the tile that holds `offset`, and the bit within it.
    #[inline]
    pub(crate) const fn locate(self, offset: Offset) -> Option<(usize, u32)> {
        let origin = 8 * self.rings() + CENTRE;
        let x = offset.x.wrapping_add(origin) as u32;
        let y = offset.y.wrapping_add(origin) as u32;
        let column = x as usize / 8;
        let row = y as usize / 8;
        if column < self.side() && row < self.side() {
            Some((row * self.side() + column, y % 8 * 8 + x % 8))
        } else {
            None
        }
    }
}
