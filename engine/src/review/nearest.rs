//! From where one explorer saw each cell best.
//!
//! It works on the engine's tiles of 8 × 8 cells, a row at a time, since a loop over single cells
//! would take many times as long as the game did.

use explorandum_core::Visible;
use wide::i16x8;

use super::grid::Numbering;
use super::walk::Step;
use crate::sight::SIZED_BY_CORE;
use crate::{Game, Offset, Position};

/// A tile may reach this far past the range.
const OVERHANG: u32 = 8;
const COLUMNS: i16x8 = i16x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
const COLUMN_BITS: i16x8 = i16x8::from_array([1, 2, 4, 8, 16, 32, 64, 128]);
/// An offset is packed as `256 y + x`.
const ROW: i16 = 256;

/// An explorer's best sighting of a cell.
pub(super) struct Sighting {
    pub(super) cell: Position,
    pub(super) squared_distance: u32,
    /// The first of its steps that came so near.
    pub(super) step: usize,
}

/// It is cleared as it is read, and so serves each explorer in turn.
pub(super) struct Nearest<'g> {
    game: &'g Game,
    cells: Numbering,
    /// `i16::MAX` less the squared distance, or 0 for a cell that was not seen.
    nearness: Vec<i16>,
    offsets: Vec<i16>,
    step_onto: Vec<u32>,
    scratch: Vec<u64>,
}

impl<'g> Nearest<'g> {
    pub(super) fn new(game: &'g Game) -> Self {
        let cells = Numbering::new(game.map().size(), game.range().radius() + OVERHANG);
        Self {
            game,
            cells,
            nearness: vec![0; cells.area],
            offsets: vec![0; cells.area],
            step_onto: vec![0; cells.area],
            scratch: vec![0; Visible::words_needed(game.range())],
        }
    }

    /// Shows `visit` each cell that the `steps` saw.
    pub(super) fn of(&mut self, steps: &mut [Step], mut visit: impl FnMut(&mut Step, Sighting)) {
        let radius = self.game.range().radius() as i32;
        let mut north_west = steps[0].position;
        let mut south_east = north_west;
        for (number, &Step { position, .. }) in steps.iter().enumerate() {
            self.step_onto[self.cells.index(position)] = number as u32;
            self.look(position);
            north_west = Position::new(north_west.x.min(position.x), north_west.y.min(position.y));
            south_east = Position::new(south_east.x.max(position.x), south_east.y.max(position.y));
        }
        for y in north_west.y - radius..=south_east.y + radius {
            for x in (north_west.x - radius..=south_east.x + radius).step_by(8) {
                self.take_row(Position::new(x, y), |seen| visit(&mut steps[seen.step], seen));
            }
        }
    }

    fn look(&mut self, from: Position) {
        let Self { game, cells, nearness, offsets, scratch, .. } = self;
        let visible = game.fixed.sight.table().look(game.map().packed(), from, scratch);
        visible.expect(SIZED_BY_CORE).for_each_tile(|corner, tile| {
            let columns = COLUMNS + corner.x as i16;
            let across = i16x8::splat(i16::MAX) - columns * columns;
            let first = cells.index(from + corner);
            let lit_rows = tile.trailing_zeros() / 8..8 - tile.leading_zeros() / 8;
            for row in lit_rows {
                let y = (corner.y + row as i32) as i16;
                let lit = i16x8::splat((tile >> (8 * row)) as u8 as i16) & COLUMN_BITS;
                let offered = (across - y * y) & lit.simd_gt(i16x8::ZERO);
                let start = first + row as usize * cells.pitch;
                let (nearness, offsets) = (eight(nearness, start), eight(offsets, start));
                let held = i16x8::from_array(*nearness);
                *nearness = held.max(offered).to_array();
                let offset = columns + y.wrapping_mul(ROW);
                *offsets =
                    offered.simd_gt(held).select(offset, i16x8::from_array(*offsets)).to_array();
            }
        });
    }

    #[inline]
    fn take_row(&mut self, first: Position, mut visit: impl FnMut(Sighting)) {
        let start = self.cells.index(first);
        let row = eight(&mut self.nearness, start);
        if *row == [0; 8] {
            return;
        }
        for (column, nearness) in std::mem::take(row).into_iter().enumerate() {
            if nearness == 0 {
                continue;
            }
            let cell = first + Offset::new(column as i32, 0);
            let packed = self.offsets[start + column];
            let x = packed as i8;
            let y = (packed - i16::from(x)) / ROW;
            let stood = Position::new(cell.x - i32::from(x), cell.y - i32::from(y));
            let step = self.step_onto[self.cells.index(stood)] as usize;
            visit(Sighting { cell, squared_distance: (i16::MAX - nearness) as u32, step });
        }
    }
}

#[inline]
fn eight(cells: &mut [i16], start: usize) -> &mut [i16; 8] {
    cells[start..].first_chunk_mut().expect("the margin is wide enough")
}
