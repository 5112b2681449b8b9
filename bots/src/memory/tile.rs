//! Eight by eight cells of a memory. A *plane* has a bit for each: cell `x, y` is bit `8 * y + x`.

use bytemuck::must_cast;
use explorandum_core::{Offset, Terrain};
use wide::{i16x8, u16x8};

use super::{Knowledge, Visit};
use crate::simd::HAS_SIMD;

pub(crate) const SIDE: i32 = 8;
pub(super) const NO_TILE: u16 = u16::MAX;
/// The furthest `x² + y²` of a neighbour.
pub(crate) const BESIDE: u32 = 2;

/// Storage for 64 cells of a [`Memory`](super::Memory): 136 bytes on a microcontroller. A processor
/// with vector instructions also keeps their bit planes and a search's state there, in 320 bytes.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(test, derive(PartialEq))]
// A look-up and the planes that it leads to share a cache line.
#[repr(C)]
#[cfg_attr(
    all(any(target_feature = "sse2", target_feature = "neon"), target_endian = "little"),
    repr(align(64))
)]
pub struct Tile {
    /// The tile's column and row.
    pub(super) key: u32,
    pub(super) next_in_bucket: u16,
    /// The head of the bucket with this tile's index: the pool doubles as the hash table's bucket
    /// array.
    pub(super) first_in_bucket: u16,
    planes: [Planes; HAS_SIMD as usize],
    cells: [u16; (SIDE * SIDE) as usize],
    pub(super) visit: [Visit; HAS_SIMD as usize],
}

const _: () = assert!(size_of::<Tile>() == if HAS_SIMD { 320 } else { 136 });

/// A tile's cells, as one bit plane for each property that a search tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Planes {
    pub(crate) land: u64,
    pub(crate) water: u64,
    pub(crate) mountains: u64,
    pub(crate) seen: u64,
    /// The cells seen from [`BESIDE`] or nearer.
    pub(crate) beside: u64,
    pub(crate) walked: u64,
}

impl Planes {
    const NONE: Self = Self { land: 0, water: 0, mountains: 0, seen: 0, beside: 0, walked: 0 };

    #[inline]
    fn of_cell(index: usize, known: Knowledge) -> Self {
        let bit = |is_set: bool| u64::from(is_set) << index;
        let terrain = |terrain| bit(known.terrain() == Some(terrain));
        Self {
            land: terrain(Terrain::Land),
            water: terrain(Terrain::Water),
            mountains: terrain(Terrain::Mountain),
            seen: bit(known.is_seen()),
            beside: bit(known.is_within(BESIDE)),
            walked: bit(known.is_walked()),
        }
    }

    #[inline]
    fn add(&mut self, update: &Self, cells: u64) {
        self.land |= update.land & cells;
        self.water |= update.water & cells;
        self.mountains |= update.mountains & cells;
        self.seen |= update.seen & cells;
        self.beside |= update.beside & cells;
        self.walked |= update.walked & cells;
    }
}

impl Tile {
    /// An unused tile, with which to fill a new pool.
    pub const EMPTY: Self = Self {
        key: 0,
        next_in_bucket: NO_TILE,
        first_in_bucket: NO_TILE,
        planes: [Planes::NONE; _],
        cells: [Knowledge::NONE.0; _],
        visit: [Visit::NONE; _],
    };

    #[inline]
    pub(super) fn get(&self, index: usize) -> Knowledge {
        Knowledge(self.cells[index])
    }

    #[inline]
    pub(super) fn learn(&mut self, index: usize, update: Knowledge) {
        self.cells[index] = self.get(index).merged(update).0;
        if let Some(planes) = self.planes.first_mut() {
            planes.add(&Planes::of_cell(index, update), u64::MAX);
        }
    }

    /// Merges in the `cells` of a stamp, a row at a time.
    #[inline]
    pub(super) fn stamp(&mut self, stamp: &Stamp, cells: u64) {
        self.planes.iter_mut().for_each(|planes| planes.add(&stamp.planes, cells));
        let rows = self.cells.as_chunks_mut::<8>().0;
        for ((row, &update), hidden) in rows.iter_mut().zip(&stamp.rows).zip((!cells).to_le_bytes())
        {
            *row = u16x8::from(*row).min(update | lanes(hidden)).to_array();
        }
    }

    /// Returns the bit planes, which are empty without SIMD.
    #[inline]
    pub(crate) fn planes(&self) -> &Planes {
        self.planes.first().unwrap_or(&Planes::NONE)
    }

    /// Returns the search's state, which is empty without SIMD.
    #[inline]
    pub(crate) fn visit(&self) -> &Visit {
        self.visit.first().unwrap_or(&Visit::NONE)
    }

    /// The plane of the cells that have been seen from this `x² + y²` or nearer.
    #[inline]
    pub(crate) fn within(&self, squared: u32) -> u64 {
        match squared {
            0 => self.planes().walked,
            BESIDE => self.planes().beside,
            _ => {
                let worst = u16x8::splat(Knowledge::worst_within(squared).0);
                let rows = self.cells.as_chunks::<8>().0.iter().map(|&row| u16x8::from(row));
                let bits = rows.map(|row| row.min(worst).simd_eq(row).to_bitmask());
                bits.rev().fold(0, |plane, row| plane << 8 | u64::from(row))
            }
        }
    }
}

/// One tile of a view. It overlaps up to four tiles of a memory, so its rows and columns are rotated
/// until each cell has the index that it has there.
pub(super) struct Stamp {
    planes: Planes,
    rows: [u16x8; 8],
    /// The visible cells in the north-west, north-east, south-west and south-east tile.
    pub(super) parts: [u64; 4],
}

impl Stamp {
    /// The explorer stands at column 3 and row 3 of a view's middle tile.
    pub(super) const MIDDLE: Offset = Offset::new(-3, -3);
    pub(super) const NEIGHBOURS: u64 = 0x1c_14_1c << 16;
    const OWN_CELL: u64 = 1 << 27;

    /// The tile whose first cell is at `corner` from an explorer that stands `here`.
    #[inline]
    pub(super) fn new(here: Offset, corner: Offset, [land, water, mountains]: [u64; 3]) -> Self {
        let Offset { x, y } = here + corner;
        let (x, y) = (x as u32 % 8, y as u32 % 8);
        let west = u64::from_ne_bytes([0xff << x; 8]);
        let north = u64::MAX << (8 * y);
        let rotated =
            |plane: u64| (plane << x & west | plane >> (8 - x) & !west).rotate_left(8 * y);
        let [land, water, mountains] = [rotated(land), rotated(water), rotated(mountains)];
        let seen = land | water | mountains;
        let in_middle = |plane| if corner == Self::MIDDLE { rotated(plane) & seen } else { 0 };
        let walked = in_middle(Self::OWN_CELL);
        let beside = in_middle(Self::NEIGHBOURS) | walked;

        let squares = |first: i32, rotation: u32| {
            let steps = (i16x8::from([0, 1, 2, 3, 4, 5, 6, 7]) - rotation as i16) & i16x8::splat(7);
            let along = steps + first as i16;
            must_cast::<_, u16x8>(along * along)
        };
        let (across, down) = (squares(corner.x, x), squares(corner.y, y).to_array());
        let (is_land, is_water) = (land.to_le_bytes(), water.to_le_bytes());
        let rows = core::array::from_fn(|row| {
            Knowledge::seen_row(across + down[row], lanes(is_land[row]), lanes(is_water[row]))
        });
        Self {
            planes: Planes { land, water, mountains, seen, beside, walked },
            rows,
            parts: [north & west, north & !west, !north & west, !north & !west]
                .map(|part| part & seen),
        }
    }
}

/// The visible cells of the view's tile at `corner`, in reading order.
pub(super) fn cells(corner: Offset, planes: [u64; 3]) -> impl Iterator<Item = (Offset, Knowledge)> {
    (0..SIDE * SIDE).filter_map(move |bit| {
        let plane = planes.iter().position(|plane| plane >> bit & 1 != 0)?;
        let terrain = [Terrain::Land, Terrain::Water, Terrain::Mountain][plane];
        let offset = corner + Offset::new(bit % SIDE, bit / SIDE);
        Some((offset, Knowledge::seen(terrain, offset)))
    })
}

/// Each bit of a byte as a lane of ones or zeros.
#[inline]
fn lanes(bits: u8) -> u16x8 {
    static LANES: [u16x8; 256] = {
        let mut rows = [[0; 8]; 256];
        let mut index = 0;
        while index < 256 * 8 {
            rows[index / 8][index % 8] = u16::MAX * ((index / 8) >> (index % 8) & 1) as u16;
            index += 1;
        }
        must_cast(rows)
    };
    LANES[usize::from(bits)]
}
