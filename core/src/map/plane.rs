//! One bit a cell, laid out so that any 8 × 8 tile is two loads.
//!
//! The map is cut into strips 8 cells wide. A strip is one byte a row, with the westmost cell in
//! the lowest bit. Eight zero bytes stand before each strip and after the last, so a tile that
//! hangs over an edge reads zeros there.

use super::Size;
use crate::Position;

const GAP: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plane<'a> {
    bytes: &'a [u8],
    height: u32,
}

impl<'a> Plane<'a> {
    pub(super) const fn len(size: Size) -> usize {
        size.width().div_ceil(8) as usize * (size.height() as usize + GAP) + GAP
    }

    /// The byte and the bit of a cell on the map.
    pub(super) const fn locate(size: Size, cell: Position) -> (usize, u8) {
        let strip = (cell.x >> 3) as usize;
        (strip * (size.height() as usize + GAP) + GAP + cell.y as usize, 1 << (cell.x & 7))
    }

    pub(super) const fn new(size: Size, bytes: &'a [u8]) -> Self {
        Self { bytes, height: size.height() }
    }

    /// The tile whose north-west cell is `corner`, anywhere on or off the map. Its cell `x, y` is
    /// bit `8 * y + x`.
    #[inline]
    pub(crate) fn tile(self, corner: Position) -> u64 {
        let Some((west, east)) = self.strips(corner) else { return 0 };
        let shift = corner.x & 7;
        let west = self.rows(west).map_or(0, u64::from_le_bytes) >> shift;
        let east = self.rows(east).map_or(0, u64::from_le_bytes) << (8 - shift);
        let from_west = u64::from_ne_bytes([0xff >> shift; 8]);
        (west & from_west) | (east & !from_west)
    }

    /// The first four rows of [`tile`](Self::tile), which cost a 32-bit chip far less.
    #[inline]
    pub(crate) fn half_tile(self, corner: Position) -> u32 {
        let Some((west, east)) = self.strips(corner) else { return 0 };
        let shift = corner.x & 7;
        let west = self.rows(west).map_or(0, u32::from_le_bytes) >> shift;
        let east = self.rows(east).map_or(0, u32::from_le_bytes) << (8 - shift);
        let from_west = u32::from_ne_bytes([0xff >> shift; 4]);
        (west & from_west) | (east & !from_west)
    }

    /// Where a tile's first row is in the two strips that it spans, unless it is far off the map.
    #[inline]
    fn strips(self, corner: Position) -> Option<(usize, usize)> {
        let row = (corner.y as u32).wrapping_add(GAP as u32);
        let pitch = self.height + GAP as u32;
        let strip = corner.x >> 3;
        if row >= pitch || strip.unsigned_abs() > Size::MAX_SIDE {
            return None;
        }
        // A strip west of the map gives an index that wraps past the end.
        let index = (strip * pitch as i32 + row as i32) as usize;
        Some((index, index.wrapping_add(pitch as usize)))
    }

    #[inline]
    fn rows<const N: usize>(self, index: usize) -> Option<[u8; N]> {
        self.bytes.get(index..)?.first_chunk().copied()
    }

    /// Whether a cell's bit is set. The cell must be on the map.
    #[inline]
    pub(super) fn has(self, size: Size, cell: Position) -> bool {
        let (index, bit) = Self::locate(size, cell);
        self.bytes.get(index).is_some_and(|byte| byte & bit != 0)
    }

    /// Whether every bit that stands for no cell is zero, as `tile` relies on.
    pub(super) fn has_clean_margins(self, size: Size) -> bool {
        let strips = self.bytes.chunks(self.height as usize + GAP);
        (0..).step_by(8).zip(strips).all(|(x, strip)| {
            let columns = size.width().saturating_sub(x);
            let (gap, rows) = strip.split_at_checked(GAP).unwrap_or_default();
            gap.iter().all(|&byte| byte == 0)
                && (columns >= 8 || rows.iter().all(|&byte| byte >> columns == 0))
        })
    }

    pub(super) fn count(self) -> u32 {
        self.bytes.iter().map(|byte| byte.count_ones()).sum()
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.bytes.iter().zip(other.bytes).fold(0, |both, (a, b)| both | (a & b)) != 0
    }
}
