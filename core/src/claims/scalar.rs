//! Takes a tile's cells one by one: on chips without vector instructions, and at a map's edge.

use super::{KeepScores, NARROW_STRENGTHS, Offer, cell};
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
    Offer { seat, visible, corner: mut index, pitch }: Offer,
    scores: &mut (impl KeepScores + ?Sized),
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
    scores: &mut (impl KeepScores + ?Sized),
) {
    unrolled!(lane in [0, 1, 2, 3, 4, 5, 6, 7] => {
        if visible & 1 << lane != 0 && strengths[lane] > cells[lane] {
            scores.hand_over(cells[lane], seat);
            cells[lane] = cell::pack(strengths[lane], seat);
        }
    });
}

/// The same for the middle tile. Its disc is a square of five by five, with a cell off each side.
#[inline(never)]
pub(super) fn take_narrow(
    cells: &mut [u8],
    Offer { seat, visible, corner, pitch }: Offer,
    scores: &mut (impl KeepScores + ?Sized),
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

/// Most cells are held from nearer, so that is asked first.
#[inline(always)]
fn take_one(
    held: &mut u8,
    strength: u8,
    is_visible: impl FnOnce() -> bool,
    seat: Seat,
    scores: &mut (impl KeepScores + ?Sized),
) {
    if strength > *held && is_visible() {
        scores.hand_over(cell::widen(*held), seat);
        *held = strength | seat.index() as u8;
    }
}
