//! One bit a cell, laid out so that any 8 × 8 tile is two loads.
//!
//! The map is cut into strips 8 cells wide. A strip is one byte a row, with the westmost cell in
//! the lowest bit. Eight zero bytes stand before each strip and after the last, so a tile that
//! hangs over an edge reads zeros there.

use super::Size;
use crate::bits::HAS_SIMD;
use crate::{Offset, Position};

const GAP: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plane<'a> {
    bytes: &'a [u8],
    height: u32,
}

/// Where a tile is in any plane of one map. One that is far off the map is in the first gap.
#[derive(Clone, Copy)]
pub(crate) struct TilePlace {
    west: u32,
    east: u32,
    shift: u32,
}

/// A plane cut into tiles. It shares between them the work of finding one.
#[derive(Clone, Copy)]
pub(crate) struct Tiling<'a> {
    plane: Plane<'a>,
    corner: Position,
}

impl Tiling<'_> {
    /// The tile that is `column` and `row` tiles from the first.
    #[inline(always)]
    pub(crate) fn tile(self, column: i32, row: i32) -> u64 {
        self.inner_tile(column, row).unwrap_or_else(|| self.outer_tile(column, row))
    }

    /// Returns `None` if the tile overlaps the west or east edge.
    #[inline(always)]
    fn inner_tile(self, column: i32, row: i32) -> Option<u64> {
        let pitch = usize::from(self.plane.height as u16) + GAP;
        let y = self.corner.y.wrapping_add(GAP as i32 + 8 * row) as u32 as usize;
        if y >= pitch {
            return Some(0);
        }
        let start = usize::from(u16::try_from((self.corner.x >> 3) + column).ok()?) * pitch + y;
        let both = self.plane.bytes.get(start..start + pitch + 8)?;
        let shift = self.corner.x as u32 & 7;
        Some(Patch { west: both.first_chunk()?, east: both.last_chunk()?, shift }.all_at_once())
    }

    #[cold]
    #[inline(never)]
    fn outer_tile(self, column: i32, row: i32) -> u64 {
        self.plane.tile(self.corner + Offset::new(8 * column, 8 * row))
    }
}

const CORNER: u32 = 0x07_07_07;

/// A tile's rows in the two strips that it spans.
#[derive(Clone, Copy)]
pub(crate) struct Patch<'a> {
    west: &'a [u8; 8],
    east: &'a [u8; 8],
    shift: u32,
}

impl Patch<'_> {
    #[inline(always)]
    pub(crate) fn row(self, row: usize) -> u8 {
        (u32::from_le_bytes([self.west[row], self.east[row], 0, 0]) >> self.shift) as u8
    }

    /// The first three cells of the first three rows, in their places.
    #[inline(always)]
    pub(crate) fn corner(self) -> u32 {
        let rows = if HAS_SIMD { self.all_at_once() as u32 } else { self.corner_in_32_bits() };
        rows & CORNER
    }

    /// Only the bits in `CORNER` are valid. The three cells usually lie within one strip.
    #[inline(always)]
    fn corner_in_32_bits(self) -> u32 {
        let rows =
            |&[first, second, third, ..]: &[u8; 8]| u32::from_le_bytes([first, second, third, 0]);
        let west = rows(self.west) >> self.shift;
        if self.shift + 3 <= 8 {
            return west;
        }
        let from_west = 0x01_01_01 * (0xff >> self.shift);
        (west & from_west) | (rows(self.east) << (8 - self.shift) & !from_west)
    }

    #[inline(always)]
    pub(crate) fn all_at_once(self) -> u64 {
        let west = u64::from_le_bytes(*self.west) >> self.shift;
        let east = u64::from_le_bytes(*self.east) << (8 - self.shift);
        let from_west = u64::from_ne_bytes([0xff >> self.shift; 8]);
        (west & from_west) | (east & !from_west)
    }

    #[inline(always)]
    fn row_by_row(self) -> u64 {
        u64::from_le_bytes(core::array::from_fn(|row| self.row(row)))
    }
}

/// Marked cold, so that the bounds check compiles to a predicted branch.
#[cold]
#[inline(always)]
fn off_the_map() -> &'static [u8; 8] {
    &[0; 8]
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
    #[cfg_attr(any(target_feature = "sse2", target_feature = "neon"), inline(always))]
    pub(crate) fn tile(self, corner: Position) -> u64 {
        let patch = self.patch(corner);
        if HAS_SIMD { patch.all_at_once() } else { patch.row_by_row() }
    }

    /// The tiles that lie whole tiles away from the one with this `corner`.
    #[inline(always)]
    pub(crate) fn tiling(self, corner: Position) -> Tiling<'a> {
        Tiling { plane: self, corner }
    }

    /// Returns the same tile as [`tile`](Self::tile), in a form that can be read by rows.
    #[inline(always)]
    pub(crate) fn patch(self, corner: Position) -> Patch<'a> {
        self.patch_at(self.place(corner))
    }

    #[inline(always)]
    pub(crate) fn place(self, corner: Position) -> TilePlace {
        let row = (corner.y as u32).wrapping_add(GAP as u32);
        let pitch = self.height + GAP as u32;
        let strip = corner.x >> 3;
        let shift = corner.x as u32 & 7;
        if row >= pitch || (strip + 1) as u32 > Size::MAX_SIDE {
            return TilePlace { west: 0, east: 0, shift };
        }
        // A strip west of the map gives an index that wraps past the end.
        let west = (strip * pitch as i32 + row as i32) as u32;
        TilePlace { west, east: west.wrapping_add(pitch), shift }
    }

    #[inline(always)]
    pub(crate) fn patch_at(self, TilePlace { west, east, shift }: TilePlace) -> Patch<'a> {
        let rows = |index: u32| match self
            .bytes
            .get(index as usize..(index as usize).wrapping_add(8))
            .and_then(<[u8]>::first_chunk)
        {
            Some(rows) => rows,
            _ => off_the_map(),
        };
        Patch { west: rows(west), east: rows(east), shift }
    }

    /// Whether a cell's bit is set. The cell must be on the map.
    #[inline]
    pub(super) fn has(self, size: Size, cell: Position) -> bool {
        let (index, bit) = Self::locate(size, cell);
        self.bytes.get(index).is_some_and(|byte| byte & bit != 0)
    }

    /// Whether all padding bits are zero, which `tile` relies on.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chips_read_the_same_tiles_as_hosts() {
        let [west, east] = [1, 2].map(|seed| crate::random::mix(seed).to_le_bytes());
        for shift in 0..8 {
            let patch = Patch { west: &west, east: &east, shift };
            assert_eq!(patch.row_by_row(), patch.all_at_once());
            assert_eq!(patch.corner_in_32_bits() & CORNER, patch.all_at_once() as u32 & CORNER);
        }
    }
}
