//! The middle tile and the ring around it, looked up several cells at a time.
//!
//! On a host, a table look-up costs less than a mispredicted loop over the mountains. These tables
//! serve every range, and are too large for a chip.

#![allow(long_running_const_eval)]

use wide::u64x2;

use super::Window;
use super::rule::{Between, halves_blocked_by, sectors_holding};
use crate::Offset;
use crate::bits::ones;

/// The slots of a square of three by three tiles.
const MIDDLE: usize = 4;
const WINDOW: Window = Window::with_radius(11);
/// For each tile, the tiles that it can shade, starting with itself.
const SHADED: [[usize; 3]; 9] =
    [[0; 3], [1, 0, 2], [2; 3], [3, 0, 6], [MIDDLE; 3], [5, 2, 8], [6; 3], [7, 6, 8], [8; 3]];

/// For each group of four cells in a tile and each pattern of mountains on them, their combined
/// masks.
#[repr(align(64))]
struct ByNibble<const N: usize>([[[u64; N]; 16]; 16]);

/// What the middle tile hides in each of the nine, then the first halves of sectors that it blocks,
/// and the second halves.
static FROM_MIDDLE: ByNibble<12> = ByNibble::new(MIDDLE, &[0, 1, 2, 3, 4, 5, 6, 7, 8]);
/// What a tile of the ring hides in those that it can shade, and last the halves that it blocks. It
/// spans under half the circle, so the second halves are kept on the opposite side of the same
/// word.
static FROM_RING: [ByNibble<4>; 9] = {
    let mut tables = [const { ByNibble([[[0; 4]; 16]; 16]) }; 9];
    each!(slot in 0, 9 => {
        if slot != MIDDLE {
            tables[slot] = ByNibble::new(slot, &SHADED[slot]);
        }
    });
    tables
};
/// The sectors that any part of each tile lies in.
const SECTORS: [u64; 9] = {
    let mut sectors = [0; 9];
    each!(cell in 0, 9 * 64 => {
        if cell / 64 != MIDDLE {
            sectors[cell / 64] |= sectors_holding(Window::cell(corner(cell / 64), cell as u32 % 64));
        }
    });
    sectors
};

/// Up to radius 3 only the five by five cells in the middle cast a shadow. The table is indexed by
/// their row and its mountains.
static WITHIN_THREE: [[u64; 32]; 5] = {
    let shadows = shadows(MIDDLE, MIDDLE);
    let mut rows = [[0; 32]; 5];
    each!(row in 0, 5 => {
        each!(cells in 1usize, 32 => {
            let first = 8 * (row + 1) + 1 + cells.trailing_zeros() as usize;
            rows[row][cells] = rows[row][cells & (cells - 1)] | shadows[first];
        });
    });
    rows
};

const fn corner(slot: usize) -> Offset {
    Window::corner(slot as i32 % 3 - 1, slot as i32 / 3 - 1)
}

/// For each cell of the tile `source`, the cells of `target` that a mountain there hides.
const fn shadows(source: usize, target: usize) -> [u64; 64] {
    let mut shadows = [0; 64];
    each!(target_bit in 0, 64 => {
        let mut between = Between::new(Window::cell(corner(target), target_bit));
        while let Some(cell) = between.next() {
            if let Some((slot, bit)) = WINDOW.locate(cell) && slot == source {
                shadows[bit as usize] |= 1 << target_bit;
            }
        }
    });
    shadows
}

impl<const N: usize> ByNibble<N> {
    const fn new(source: usize, targets: &[usize]) -> Self {
        let mut by_cell = [[0; 64]; N];
        each!(index in 0, targets.len() => { by_cell[index] = shadows(source, targets[index]); });
        each!(bit in 0, 64 => {
            let [first, second] = halves_blocked_by(Window::cell(corner(source), bit as u32));
            if source == MIDDLE {
                [by_cell[N - 2][bit], by_cell[N - 1][bit]] = [first, second];
            } else {
                by_cell[N - 1][bit] = first | second.rotate_left(32);
            }
        });
        let mut table = [[[0; N]; 16]; 16];
        each!(nibble in 0, 16 => {
            each!(cells in 1usize, 16 => {
                let first = 4 * nibble + cells.trailing_zeros() as usize;
                each!(index in 0, N => {
                    table[nibble][cells][index] = table[nibble][cells & (cells - 1)][index] | by_cell[index][first];
                });
            });
        });
        Self(table)
    }

    #[inline(always)]
    fn union<const PAIRS: usize>(&self, mountains: u64) -> [u64; N] {
        let mut union = [u64x2::ZERO; PAIRS];
        unrolled!(nibble in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] => {
            let (effects, _) = self.0[nibble][(mountains >> (4 * nibble)) as usize % 16].as_chunks();
            union.iter_mut().zip(effects).for_each(|(all, &more)| *all |= u64x2::from_array(more));
        });
        core::array::from_fn(|index| union[index / 2].to_array()[index % 2])
    }
}

/// The cells within radius 3 that the middle tile's `mountains` hide.
#[inline(always)]
pub(super) fn hidden_within_three(mountains: u64) -> u64 {
    let row = |row: usize| WITHIN_THREE[row][(mountains >> (8 * row + 9)) as usize % 32];
    row(0) | row(1) | row(2) | row(3) | row(4)
}

/// What the nine tiles' mountains hide in each of them, and the sectors that they block.
#[inline(always)]
pub(super) fn look(mountains: &[u64; 9]) -> ([u64; 9], u64) {
    if mountains.iter().fold(0, |all, more| all | more) == 0 {
        return ([0; 9], 0);
    }
    let [mut hidden @ .., _, mut first, mut second] = FROM_MIDDLE.union::<6>(mountains[MIDDLE]);
    let mut open = 0;
    unrolled!(slot in [0, 1, 2, 3, 5, 6, 7, 8] => {
        open |= u64::from(SECTORS[slot] & !(first & second) != 0) << slot;
    });
    for slot in ones(open).map(|slot| slot as usize % 9) {
        let [shadows @ .., halves] = FROM_RING[slot].union::<2>(mountains[slot]);
        for (target, shadow) in SHADED[slot].into_iter().zip(shadows) {
            if let Some(hidden) = hidden.get_mut(target) {
                *hidden |= shadow;
            }
        }
        first |= halves & SECTORS[slot];
        second |= halves.rotate_left(32) & SECTORS[slot];
    }
    (hidden, first & second)
}
