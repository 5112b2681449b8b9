//! Distances to the nearest of a set of cells, in two sweeps over a square.

use explorandum_core::Offset;

/// The way to the nearest source, east and south, as two `i8`s.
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

/// Calls `relax(index, neighbours)` for every cell but those of the rim, first with the four
/// neighbours before it and then, going backwards, with the four after. Each comes with its step.
#[inline]
fn sweep(side: usize, mut relax: impl FnMut(usize, [(usize, [i8; 2]); 4])) {
    for row in 1..side - 1 {
        for at in row * side + 1..(row + 1) * side - 1 {
            relax(
                at,
                [
                    (at - 1, [-1, 0]),
                    (at - side, [0, -1]),
                    (at - side - 1, [-1, -1]),
                    (at - side + 1, [1, -1]),
                ],
            );
        }
    }
    for row in (1..side - 1).rev() {
        for at in (row * side + 1..(row + 1) * side - 1).rev() {
            relax(
                at,
                [
                    (at + 1, [1, 0]),
                    (at + side, [0, 1]),
                    (at + side + 1, [1, 1]),
                    (at + side - 1, [-1, 1]),
                ],
            );
        }
    }
}

/// Fills in the ways that are `FAR`, up to `reach` cells from a source and only by way of cells that
/// `conduct`.
#[inline]
pub(super) fn spread_ways(
    ways: &mut [Way],
    side: usize,
    reach: i32,
    conducts: impl Fn(usize) -> bool,
) {
    let limit = (reach * reach) as u32;
    sweep(side, |at, neighbours| {
        let mut best = squared(ways[at]);
        if best <= 1 {
            return;
        }
        for (from, [east, south]) in neighbours {
            let [x, y] = ways[from];
            if x != FAR[0] {
                let way = [x.wrapping_add_signed(east), y.wrapping_add_signed(south)];
                if squared(way) < best && squared(way) <= limit && conducts(from) {
                    (ways[at], best) = (way, squared(way));
                }
            }
        }
    });
}

/// Gives each cell the least of its neighbours' values plus `unit` for each hour of the step.
pub(super) fn spread_least(values: &mut [u8], side: usize, unit: u8) {
    let pull = |row: &mut [u8], from: &[u8], hours: u8| {
        for (value, from) in row.iter_mut().zip(from) {
            *value = (*value).min(from.saturating_add(hours * unit));
        }
    };
    let carry = |before: u8, value: &mut u8| {
        *value = (*value).min(before.saturating_add(2 * unit));
        *value
    };
    for row in values.chunks_mut(side) {
        row.iter_mut().fold(u8::MAX, carry);
        row.iter_mut().rfold(u8::MAX, carry);
    }
    let downward = (1..side).map(|row| (row - 1, row));
    for (from, to) in downward.clone().chain(downward.rev().map(|(above, below)| (below, above))) {
        let rows = values.get_disjoint_mut([from, to].map(|row| row * side..(row + 1) * side));
        if let Ok([from, to]) = rows {
            pull(to, from, 2);
            pull(&mut to[1..], from, 3);
            pull(to, &from[1..], 3);
        }
    }
}
