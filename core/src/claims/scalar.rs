//! Updates a tile's claims one cell at a time: without SIMD, and at a map's edge.

use super::{NARROW_STRENGTHS, ScoreKeeper, TileSighting, cell};
use crate::Seat;

/// The `N` cells from `index` on. A row beyond the margin has no visible cell, and may be missing.
#[inline(always)]
fn row_at<C, const N: usize>(cells: &mut [C], index: u32) -> Option<&mut [C; N]> {
    let start = index as usize;
    cells.get_mut(start..start.wrapping_add(N))?.first_chunk_mut()
}

/// Gives the seat those cells that are visible, and seen from strictly nearer.
#[inline(never)]
pub(super) fn take_wide(
    cells: &mut [i16],
    strengths: &[[i16; 8]; 8],
    TileSighting { seat, visible, corner: mut index, pitch }: TileSighting,
    scores: &mut (impl ScoreKeeper + ?Sized),
) {
    for (strengths, &visible) in strengths.iter().zip(&visible.to_le_bytes()) {
        if visible != 0
            && let Some(cells) = row_at(cells, index)
        {
            take_wide_row(cells, strengths, visible, seat, scores);
        }
        index = index.wrapping_add(pitch);
    }
}

// Inlined, it would leave a Cortex-M0 too few registers.
#[inline(never)]
fn take_wide_row(
    cells: &mut [i16; 8],
    strengths: &[i16; 8],
    visible: u8,
    seat: Seat,
    scores: &mut (impl ScoreKeeper + ?Sized),
) {
    unrolled!(lane in [0, 1, 2, 3, 4, 5, 6, 7] => {
        if visible & 1 << lane != 0 && strengths[lane] > cells[lane] {
            scores.transfer(cells[lane], seat);
            cells[lane] = cell::pack(strengths[lane], seat);
        }
    });
}

/// Does what [`take_wide`] does for one-byte cells, which all lie in the middle tile. The cells in
/// range are a 5 x 5 square, and one more on each side.
#[inline(never)]
pub(super) fn take_narrow(
    cells: &mut [u8],
    TileSighting { seat, visible, corner, pitch }: TileSighting,
    scores: &mut (impl ScoreKeeper + ?Sized),
) {
    let visible = visible.to_le_bytes();
    unrolled!(row in [1, 2, 3, 4, 5] => {
        if let Some(cells) = row_at::<_, 5>(cells, corner.wrapping_add(row as u32 * pitch + 1)) {
            unrolled!(lane in [1, 2, 3, 4, 5] => {
                take_one(&mut cells[lane - 1], NARROW_STRENGTHS[row][lane], || visible[row] & 1 << lane != 0, seat, scores);
            });
        }
    });
    unrolled!(place in [(0, 3), (3, 0), (3, 6), (6, 3)] => {
        let (row, lane) = place;
        if let Some(held) = cells.get_mut(corner.wrapping_add(row as u32 * pitch + lane as u32) as usize) {
            take_one(held, NARROW_STRENGTHS[row][lane], || visible[row] & 1 << lane != 0, seat, scores);
        }
    });
}

/// Most cells are already claimed from nearer, so the distance is tested first.
#[inline(always)]
fn take_one(
    held: &mut u8,
    strength: u8,
    is_visible: impl FnOnce() -> bool,
    seat: Seat,
    scores: &mut (impl ScoreKeeper + ?Sized),
) {
    if strength > *held && is_visible() {
        scores.transfer(cell::widen(*held), seat);
        *held = strength | seat.index() as u8;
    }
}
