//! The square of a memory around the explorer, copied into rows of bits.

use bytemuck::Zeroable;
use explorandum_core::Offset;

use super::band::Band;
use crate::memory::{Memory, Pool, SIDE, Tile, tile_of};

/// The tiles that one row of the widest window can touch.
const MAX_TILES_ACROSS: usize = 5;

/// `PLANES` planes of a square that is as wide as `B`. Whole tiles are copied, so `ROWS` is eight
/// more than that.
pub(crate) struct Window<B: Band, const ROWS: usize, const PLANES: usize> {
    planes: [[B::Row; ROWS]; PLANES],
    /// Where the square starts among the rows.
    first_row: u8,
}

impl<B: Band, const ROWS: usize, const PLANES: usize> Window<B, ROWS, PLANES> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        const { assert!(ROWS == B::WIDTH + 8) };
        Self { planes: [[Zeroable::zeroed(); ROWS]; PLANES], first_row: 0 }
    }

    /// Copies the `planes` of the square whose north-west cell is `corner`.
    #[inline(always)]
    pub(super) fn fill(
        &mut self,
        memory: &Memory<impl Pool>,
        corner: Offset,
        planes: impl Fn(&Tile) -> [u64; PLANES],
    ) {
        self.first_row = corner.y.rem_euclid(SIDE) as u8;
        let shift = corner.x.rem_euclid(SIDE) as u32;
        let first = tile_of(corner);
        let mut tiles = [[0; PLANES]; MAX_TILES_ACROSS];
        for row in 0..ROWS / 8 {
            for (column, tile) in tiles.iter_mut().enumerate().take(ROWS / 8) {
                *tile = planes(memory.tile(first + Offset::new(column as i32, row as i32)));
            }
            for (plane, rows) in self.planes.iter_mut().enumerate() {
                let west = B::from_tiles(|column| tiles[column][plane]);
                let east = B::from_tiles(|column| tiles[column + 1][plane]);
                (west >> shift | east << (8 - shift)).store(rows, 8 * row);
            }
        }
    }

    /// For each cell of the band that starts at `row`, the bit of `plane` at `way` from that cell.
    #[inline(always)]
    pub(crate) fn band(&self, plane: usize, row: usize, way: Offset) -> B {
        let first = (usize::from(self.first_row % 8) + row).wrapping_add_signed(way.y as isize);
        let band = B::load(&self.planes[plane], first);
        if way.x < 0 { band << way.x.unsigned_abs() } else { band >> way.x.unsigned_abs() }
    }
}
