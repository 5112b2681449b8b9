//! Updates a tile's claims with SIMD, without branching on what is visible.

use bytemuck::must_cast;
use wide::{i16x8, u8x16};

use super::cell::{self, NARROW_NONE, Strength};
use super::{NARROW_STRENGTHS, ScoreKeeper, TileSighting};
use crate::Seat;
use crate::bits::ones;

const OWNER_BITS: u8 = Seat::COUNT as u8 - 1;

/// For each byte of visibility, a row with one value for visible cells and another for hidden ones.
macro_rules! rows_by_visibility {
    ($visible:expr, $hidden:expr) => {{
        let mut rows = [[$hidden; 8]; 256];
        let mut index = 0;
        while index < 256 * 8 {
            if (index / 8) >> (index % 8) & 1 != 0 {
                rows[index / 8][index % 8] = $visible;
            }
            index += 1;
        }
        must_cast(rows)
    }};
}
/// An upper bound on each lane's strength, which is `NONE` for hidden cells.
static WIDE_CAPS: [i16x8; 256] = rows_by_visibility!(i16::MAX, Strength::NONE);
static NARROW_MASKS: [u64; 256] = rows_by_visibility!(u8::MAX, 0);

/// Gives the seat those cells that are visible, and seen from strictly nearer. If the tile's
/// rows are not all in `cells`, it does nothing and gives `None`.
#[inline(always)]
pub(super) fn take_wide<S: ScoreKeeper + ?Sized>(
    cells: &mut [i16],
    strengths: &[[i16; 8]; 8],
    TileSighting { seat, visible, corner, pitch }: TileSighting,
    scores: &mut S,
) -> Option<()> {
    let pitch = usize::from(pitch as u16);
    let cells = cells.get_mut(corner as usize..)?.get_mut(..7 * pitch + 8)?;
    let own = i16x8::splat(seat.index() as i16);
    let mut gains = i16x8::ZERO;
    for (row, visible) in visible.to_le_bytes().into_iter().enumerate() {
        let cells = cells.get_mut(row * pitch..row * pitch + 8)?.first_chunk_mut()?;
        let held = i16x8::from_array(*cells);
        let offered = i16x8::from_array(strengths[row]).min(WIDE_CAPS[usize::from(visible)]);
        let taken = offered.simd_gt(held);
        if S::IS_COUNTING {
            let unclaimed = held.simd_eq(i16x8::splat(Strength::NONE));
            let is_own = (held & i16x8::splat(OWNER_BITS.into())).simd_eq(own);
            // A lane that is true holds -1.
            gains -= taken & unclaimed;
            for lane in ones((taken & !(unclaimed | is_own)).to_bitmask().into()) {
                scores.transfer(cells[lane as usize % 8], seat);
            }
        }
        *cells = (offered.max(held) | (taken & own)).to_array();
    }
    scores.add(seat, gains.reduce_add().into());
    Some(())
}

/// Does what [`take_wide`] does for one-byte cells, which all lie in the middle tile.
#[inline(always)]
pub(super) fn take_narrow<S: ScoreKeeper + ?Sized>(
    cells: &mut [u8],
    TileSighting { seat, visible, corner, pitch }: TileSighting,
    scores: &mut S,
) -> Option<()> {
    let pitch = usize::from(pitch as u16);
    let cells = cells.get_mut(corner as usize..)?.get_mut(..6 * pitch + 8)?;
    let own = u8x16::splat(seat.index() as u8);
    let mut gains = u8x16::ZERO;
    let strengths: [u8x16; 4] = must_cast(NARROW_STRENGTHS);
    let visible = visible.to_le_bytes();
    for (pair, strengths) in strengths.into_iter().enumerate() {
        // Nothing in the eighth row is in range, so the seventh stands in for it.
        let [upper, lower] = [2 * pair * pitch, (2 * pair + 1).min(6) * pitch];
        let row = |start: usize| cells.get(start..start + 8)?.first_chunk::<8>().copied();
        let held: u8x16 = must_cast([row(upper)?, row(lower)?]);
        let masks = [0, 1].map(|half| NARROW_MASKS[usize::from(visible[2 * pair + half])]);
        let taken = !strengths.max(held).simd_eq(held) & must_cast::<_, u8x16>(masks);
        if S::IS_COUNTING {
            let unclaimed = held.simd_eq(u8x16::splat(NARROW_NONE));
            let is_own = (held & u8x16::splat(OWNER_BITS)).simd_eq(own);
            gains -= taken & unclaimed;
            for lane in ones((taken & !(unclaimed | is_own)).to_bitmask().into()) {
                scores.transfer(cell::widen(held.as_array()[lane as usize % 16]), seat);
            }
        }
        let rows: [[u8; 8]; 2] = must_cast(held ^ (taken & (held ^ (strengths | own))));
        if pair < 3 {
            cells.get_mut(lower..lower + 8)?.copy_from_slice(&rows[1]);
        }
        cells.get_mut(upper..upper + 8)?.copy_from_slice(&rows[0]);
    }
    // No lane is above four, so the bytes add up without a carry.
    let [first, second]: [u64; 2] = must_cast(gains);
    scores.add(seat, ((first + second).wrapping_mul(u64::MAX / 0xff) >> 56) as i32);
    Some(())
}
