//! The records of a sight table. They are arrays of words, so that one `[u64; N]` holds a table.

use crate::Offset;
use crate::bits::HAS_SIMD;

/// One mask for each cell of a tile, and an empty one for "no cell": 0 has 64 trailing zeros.
pub(super) const MASKS: usize = 65;

/// Returns the union of the masks of `cells`.
#[inline(always)]
pub(super) fn union(masks: &[u64; MASKS], mut cells: u64) -> u64 {
    // On a host, a few empty masks cost less than mispredicting the end of the loop.
    const UNROLL: usize = if HAS_SIMD { 4 } else { 1 };
    let mut union = 0;
    loop {
        for _ in 0..UNROLL {
            union |= masks[cells.trailing_zeros() as usize];
            cells &= cells.wrapping_sub(1);
        }
        if cells == 0 {
            return union;
        }
    }
}

/// Does what [`union`] does for eight masks, without the 64-bit arithmetic that is slow on a chip.
#[inline(never)]
pub(super) fn union_of_row(masks: &[u64], mut cells: u8) -> u64 {
    let mut union = 0;
    for mask in masks {
        if cells == 0 {
            break;
        }
        union |= if cells & 1 != 0 { *mask } else { 0 };
        cells >>= 1;
    }
    union
}

/// A tile of the window that has cells in range: packed fields, its disc and its sectors.
pub(crate) type TileRecord = [u64; 3];

/// How one tile shades another: the slot of the source, its cells that cast any shadow on the
/// target, and for each cell the target's cells that a mountain there hides.
pub(super) type ShadowRecord = [u64; 2 + MASKS];

/// For each cell of a tile near the explorer, the sectors that a mountain there blocks.
pub(super) type BlockerRecord = [u64; MASKS];

/// For each cell of a tile, the strength of a claim on it: 64 `i16`s.
pub(super) type StrengthRecord = [u64; 16];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile {
    pub(crate) slot: usize,
    pub(crate) corner: Offset,
    pub(super) starts_ring: bool,
    /// The tile's shadow records start here, nearest source first.
    pub(super) first_shadow: usize,
    pub(super) shadow_count: usize,
    /// How many of the shadow records are from the nine tiles in the middle.
    pub(super) near_shadows: usize,
    /// The tile's cells that are in range.
    pub(super) disc: u64,
    /// The sectors that any part of those cells lies in.
    pub(super) sectors: u64,
}

impl Tile {
    pub(super) const fn pack(self) -> TileRecord {
        let fields = self.slot as u64
            | (self.corner.x as u8 as u64) << 16
            | (self.corner.y as u8 as u64) << 24
            | (self.first_shadow as u64) << 32
            | (self.shadow_count as u64) << 48
            | (self.near_shadows as u64) << 56
            | (self.starts_ring as u64) << 63;
        [fields, self.disc, self.sectors]
    }

    #[inline]
    pub(crate) const fn unpack(&[fields, disc, sectors]: &TileRecord) -> Self {
        Self {
            slot: fields as u16 as usize,
            corner: Offset::new((fields >> 16) as i8 as i32, (fields >> 24) as i8 as i32),
            first_shadow: (fields >> 32) as u16 as usize,
            shadow_count: (fields >> 48) as u8 as usize,
            near_shadows: (fields >> 56) as usize % 16,
            starts_ring: fields >> 63 != 0,
            disc,
            sectors,
        }
    }
}
