//! Where each cell's claim lies in the storage, and how wide it is.

use super::cell::{self, NARROW_NONE, NARROW_SQUARES, Strength};
use crate::{Position, Range, Size};

/// A row of a tile can hang over the margin by up to this many cells, which it leaves as they are.
const OVERHANG: u32 = 8;

/// The bits of the shortest range that reaches past the last of the narrow squares, which is √10.
const FIRST_WIDE_RANGE: u32 = ((NARROW_SQUARES[6] as u64 + 1) << 32).isqrt() as u32 + 1;

/// Cells are in reading order, with a margin as wide as the radius.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) size: Size,
    pub(super) margin: u8,
    /// Whether a cell is one byte, and not two.
    pub(super) is_narrow: bool,
    /// Cells in a row, margins included.
    pub(super) pitch: u16,
}

impl Layout {
    #[inline]
    pub(super) const fn new(size: Size, range: Range) -> Self {
        let pitch = size.width() + 2 * range.radius();
        let has_few_distances = range.to_bits() < FIRST_WIDE_RANGE;
        // Narrow rows are taken two at a time, so they must not overlap.
        let is_narrow = has_few_distances && pitch >= OVERHANG;
        Self { size, margin: range.radius() as u8, is_narrow, pitch: pitch as u16 }
    }

    pub(super) const fn words(self) -> usize {
        let rows = self.size.height() + 2 * self.margin as u32;
        let cells = self.pitch as u32 * rows + 2 * OVERHANG;
        (if self.is_narrow { cells } else { 2 * cells }).div_ceil(8) as usize
    }

    /// A word of cells that nobody has seen.
    pub(super) fn unclaimed(self) -> u64 {
        match self.is_narrow {
            true => bytemuck::must_cast([NARROW_NONE; 8]),
            false => bytemuck::must_cast([Strength::NONE; 4]),
        }
    }

    /// Returns a cell's index. North of the margin it wraps around, to far out of bounds.
    #[inline]
    pub(super) fn index(self, cell: Position) -> u32 {
        let margin = i32::from(self.margin);
        OVERHANG.wrapping_add_signed((cell.y + margin) * i32::from(self.pitch) + cell.x + margin)
    }

    /// Reads a cell, in its two-byte form.
    #[inline]
    pub(super) fn get(self, words: &[u64], index: u32) -> Option<i16> {
        match self.is_narrow {
            true => bytemuck::must_cast_slice(words).get(index as usize).copied().map(cell::widen),
            false => bytemuck::must_cast_slice(words).get(index as usize).copied(),
        }
    }

    #[inline]
    pub(super) fn set(self, words: &mut [u64], index: u32, claim: i16) {
        fn put<T: bytemuck::Pod>(words: &mut [u64], index: u32, claim: T) {
            if let Some(held) = bytemuck::must_cast_slice_mut(words).get_mut(index as usize) {
                *held = claim;
            }
        }
        if self.is_narrow {
            put(words, index, cell::narrow(claim))
        } else {
            put(words, index, claim)
        }
    }
}
