//! The cells around an explorer, as a square of 8 × 8 tiles of one word each.

use crate::{Offset, Range};

/// The explorer's column and row in the middle tile. That tile then holds every cell up to radius
/// 3.
const CENTRE: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    radius: u8,
    /// How many rings of tiles surround the middle one.
    rings: u8,
}

impl Window {
    pub(super) const LARGEST: Self = Self::new(Range::MAX);

    pub(crate) const fn new(range: Range) -> Self {
        Self::with_radius(range.radius())
    }

    /// The window for `radius`, which must not exceed that of [`Range::MAX`].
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
    pub(super) const fn side(self) -> usize {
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

    /// Whether a tile is the middle one or touches it.
    pub(super) const fn is_near(self, slot: usize) -> bool {
        let middle = self.rings as usize;
        (slot / self.side()).abs_diff(middle) <= 1 && (slot % self.side()).abs_diff(middle) <= 1
    }

    /// Sets the three by three tiles in the middle of a window that has them.
    #[inline(always)]
    pub(super) fn set_middle(self, tiles: &mut [u64], middle: &[u64; 9]) {
        let first = (self.rings as usize).wrapping_sub(1).wrapping_mul(self.side() + 1);
        for (row, values) in middle.as_chunks::<3>().0.iter().enumerate() {
            let start = first.wrapping_add(row * self.side());
            if let Some(row) = tiles.get_mut(start..).and_then(<[_]>::first_chunk_mut) {
                *row = *values;
            }
        }
    }

    /// The north-west cell of the tile that is `column` and `row` tiles from the middle one.
    #[inline]
    pub(crate) const fn corner(column: i32, row: i32) -> Offset {
        Offset::new(8 * column - CENTRE, 8 * row - CENTRE)
    }

    /// The corner of the tile in a slot.
    #[inline(always)]
    pub(crate) fn corner_of(self, slot: usize) -> Offset {
        // Divides by multiplying with a reciprocal, which is exact for so few slots.
        const RECIPROCALS: [u16; Window::LARGEST.rings as usize + 1] = {
            let mut reciprocals = [0; _];
            each!(rings in 0, reciprocals.len() => { reciprocals[rings] = (1_u16 << 15).div_ceil(2 * rings as u16 + 1); });
            reciprocals
        };
        let reciprocal = RECIPROCALS.get(usize::from(self.rings)).copied().unwrap_or(0);
        let row = (slot * usize::from(reciprocal)) >> 15;
        Self::corner((slot - row * self.side()) as i32 - self.rings(), row as i32 - self.rings())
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
