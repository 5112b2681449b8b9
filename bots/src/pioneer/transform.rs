//! Distances to the nearest of a set of cells, in two sweeps over a square.

use bytemuck::must_cast;
use explorandum_core::Offset;
use wide::{i16x8, u8x16};

use super::frame::LANES;
use crate::simd::HAS_SIMD;

/// The offset to the nearest source, east and south, as two `i8`s.
pub(super) type Way = [u8; 2];

pub(super) const SOURCE: Way = [0; 2];
pub(super) const FAR: Way = [100; 2];

#[inline]
pub(super) fn offset([x, y]: Way) -> Offset {
    Offset::new((x as i8).into(), (y as i8).into())
}

#[inline]
pub(super) fn squared([x, y]: Way) -> u32 {
    (i32::from(x as i8).pow(2) + i32::from(y as i8).pow(2)) as u32
}

/// A sweep takes this many cells at a time, which fill a vector.
const RUN: usize = 8;

/// Fills in the offsets that are `FAR`, up to `reach` cells from a source. The rim is left as it
/// is.
#[inline]
pub(super) fn spread_ways(ways: &mut [Way], side: usize, reach: i32) {
    let limit = (reach * reach) as u32;
    sweep::<1>(ways, side, limit);
    sweep::<-1>(ways, side, limit);
}

/// Offers each cell the offsets of the four neighbours that come before it, going south and east if
/// `SIGN` is 1, and north and west if it is -1.
#[inline(never)]
fn sweep<const SIGN: i8>(ways: &mut [Way], side: usize, limit: u32) {
    let mirror = |along: usize| if SIGN > 0 { along } else { side - 1 - along };
    for y in (1..side - 1).map(mirror) {
        let rows = [y, y.wrapping_add_signed((-SIGN).into())].map(|y| y * side..(y + 1) * side);
        let Ok([row, last_row]) = ways.get_disjoint_mut(rows) else { return };
        if !HAS_SIMD || side < RUN + 2 {
            for x in (1..side - 1).map(mirror) {
                relax::<SIGN>(&mut row[x - 1..], &last_row[x - 1..], limit);
            }
            continue;
        }
        for run in 0..(side - 2).div_ceil(RUN) {
            // The last run overlaps the one before. To relax a cell again changes nothing.
            let skipped = (run * RUN).min(side - 2 - RUN);
            let west = if SIGN > 0 { skipped } else { side - 2 - RUN - skipped };
            let (Some(row), Some(last_row)) =
                (row[west..].first_chunk_mut(), last_row[west..].first_chunk())
            else {
                return;
            };
            let mut lanes = improvable::<SIGN>(row, last_row, limit);
            while lanes != 0 {
                let lane = if SIGN > 0 { lanes.trailing_zeros() } else { lanes.ilog2() };
                let (bit, x) = (1 << lane, lane as usize);
                if relax::<SIGN>(&mut row[x..], &last_row[x..], limit) {
                    lanes |= if SIGN > 0 { bit << 1 } else { bit >> 1 };
                }
                lanes &= !bit;
            }
        }
    }
}

/// Gives `row[1]` the shortest offset that its neighbours offer, and says whether that is a change.
#[inline(always)]
fn relax<const SIGN: i8>(row: &mut [Way], last_row: &[Way], limit: u32) -> bool {
    let (old, mut new) = (row[1], row[1]);
    if old == SOURCE {
        return false;
    }
    let mut best = squared(old).min(limit + 1);
    let mut offer = |row: &[Way], east: i8, south: i8| {
        let x = (1 + east) as usize;
        let way = [row[x][0].wrapping_add_signed(east), row[x][1].wrapping_add_signed(south)];
        if row[x] != FAR && squared(way) < best {
            (new, best) = (way, squared(way));
        }
    };
    offer(row, -SIGN, 0);
    offer(last_row, 0, -SIGN);
    offer(last_row, -SIGN, -SIGN);
    offer(last_row, SIGN, -SIGN);
    row[1] = new;
    new != old
}

/// A bit for each of the middle cells to which a neighbour offers a shorter offset.
#[inline(always)]
fn improvable<const SIGN: i8>(row: &[Way; RUN + 2], last_row: &[Way; RUN + 2], limit: u32) -> u8 {
    let load = |row: &[Way; RUN + 2], east: i8| -> u8x16 {
        must_cast(row[(1 + east) as usize..].first_chunk::<RUN>().copied().unwrap_or([FAR; RUN]))
    };
    let own = load(row, 0);
    if own == u8x16::ZERO {
        return 0;
    }
    let (beside, above) = (load(row, -SIGN), [-1, 0, 1].map(|east| load(last_row, east)));
    let far = u8x16::splat(FAR[0]);
    if (beside.simd_eq(far) & above[0].simd_eq(far) & above[2].simd_eq(far)).all() {
        return 0;
    }
    let squared = |ways: u8x16| {
        let ways: i16x8 = must_cast(ways);
        let (one, other) = (ways >> 8_u32, (ways << 8_u32) >> 8_u32);
        one * one + other * other
    };
    let offer = |ways: u8x16, east: i8, south: i8| {
        squared(ways + must_cast::<_, u8x16>([[east, south]; RUN]))
    };
    let best = offer(beside, -SIGN, 0)
        .min(offer(above[0], -1, -SIGN))
        .min(offer(above[1], 0, -SIGN))
        .min(offer(above[2], 1, -SIGN));
    best.simd_lt(squared(own).min(i16x8::splat(limit as i16 + 1))).to_bitmask() as u8
}

/// Gives each cell the least of its neighbours' values plus `unit` for each hour of the step.
pub(super) fn spread_least(values: &mut [u8], side: usize, unit: u8) {
    let carry = |before: u32, value: &mut u8| {
        let least = u32::from(*value).min(before + 2 * u32::from(unit));
        *value = least as u8;
        least
    };
    for row in values.chunks_mut(side) {
        if let Some(first) = row.iter().position(|&value| value != u8::MAX) {
            row[first..].iter_mut().fold(u8::MAX.into(), carry);
            row.iter_mut().rfold(u8::MAX.into(), carry);
        }
    }
    let downward = (1..side).map(|row| (row - 1, row));
    for (from, to) in downward.clone().chain(downward.rev().map(|(above, below)| (below, above))) {
        let rows = values.get_disjoint_mut([from, to].map(|row| row * side..(row + 1) * side));
        if let Ok([from, to]) = rows {
            pull(to, from, 2 * unit);
            pull(&mut to[1..], &from[..side - 1], 3 * unit);
            pull(&mut to[..side - 1], &from[1..], 3 * unit);
        }
    }
}

/// Lowers each value to the one in `from` plus `step`. The rows are equally long.
#[inline(always)]
fn pull(row: &mut [u8], from: &[u8], step: u8) {
    let pull_piece = |row: &mut [u8; LANES], from: &[u8; LANES]| {
        let pulled = u8x16::from_array(*from).saturating_add(u8x16::splat(step));
        *row = pulled.min(u8x16::from_array(*row)).to_array();
    };
    match (row.last_chunk_mut(), from.last_chunk()) {
        (Some(end), Some(from_end)) if HAS_SIMD => {
            pull_piece(end, from_end);
            for (row, from) in row.as_chunks_mut().0.iter_mut().zip(from.as_chunks().0) {
                pull_piece(row, from);
            }
        }
        _ => {
            for (value, from) in row.iter_mut().zip(from) {
                *value = (*value).min(from.saturating_add(step));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec::Vec;

    use super::*;
    use crate::rng::SeededRng;

    #[test]
    fn the_sweeps_skip_no_cell_that_would_change() {
        let mut rng = SeededRng::new(1);
        for _ in 0..300 {
            let (side, reach) = (3 + rng.below(30) as usize, 1 + rng.below(16) as i32);
            let percent = [1, 5, 50, 98][rng.below(4) as usize];
            let mut ways = Vec::from_iter(
                (0..side * side).map(|_| if rng.below(100) < percent { SOURCE } else { FAR }),
            );
            let mut plain = ways.clone();
            let inner = (1..side - 1).flat_map(|y| (1..side - 1).map(move |x| y * side + x));
            for (at, sign) in inner.clone().map(|at| (at, 1)).chain(inner.rev().map(|at| (at, -1)))
            {
                for (east, south) in [(-sign, 0), (0, -sign), (-sign, -sign), (sign, -sign)] {
                    let from = (at as i32 + south * side as i32 + east) as usize;
                    let way = offset(plain[from]) + Offset::new(east, south);
                    let length = way.length_squared();
                    if length < squared(plain[at]) && length <= (reach * reach) as u32 {
                        plain[at] = [way.x as u8, way.y as u8];
                    }
                }
            }
            spread_ways(&mut ways, side, reach);
            assert_eq!(ways, plain);
        }
    }

    #[test]
    fn each_cell_gets_the_least_of_all_values_plus_the_walk() {
        let mut rng = SeededRng::new(2);
        for side in 3..40 {
            let mut values = std::vec![u8::MAX; side * side];
            let sources = Vec::from_iter(
                (0..rng.below(9))
                    .map(|_| (rng.below((side * side) as u32) as usize, rng.below(3) as u8)),
            );
            sources.iter().for_each(|&(at, value)| values[at] = values[at].min(value));
            spread_least(&mut values, side, 4);
            for (at, &value) in values.iter().enumerate() {
                let offers = sources.iter().map(|&(from, value)| {
                    let (x, y) =
                        ((at % side).abs_diff(from % side), (at / side).abs_diff(from / side));
                    usize::from(value) + 4 * (2 * x.max(y) + x.min(y))
                });
                assert_eq!(usize::from(value), offers.fold(255, usize::min));
            }
        }
    }
}
