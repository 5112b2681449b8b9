//! Eight rows of a bit plane in a vector, and sums of such planes.

use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut, must_cast};
use wide::{u8x16, u16x8, u32x8, u64x2};

/// Eight rows of `WIDTH` cells. A row has its westmost cell in the lowest bit.
pub(crate) trait Band:
    Pod
    + From<[Self::Row; 8]>
    + Into<[Self::Row; 8]>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Row: Pod + Into<u64> + From<bool> + Shl<usize, Output = Self::Row>;
    const WIDTH: usize = 8 * size_of::<Self::Row>();

    /// Lays the planes of `WIDTH / 8` tiles side by side.
    fn from_tiles(tile: impl Fn(usize) -> u64) -> Self;

    /// The eight rows from `first` on.
    #[inline(always)]
    fn load(rows: &[Self::Row], first: usize) -> Self {
        Self::from(*rows[first..first + 8].as_array().unwrap_or(&[Zeroable::zeroed(); 8]))
    }

    #[inline(always)]
    fn store(self, rows: &mut [Self::Row], first: usize) {
        rows[first..first + 8].copy_from_slice(&self.into());
    }

    /// The band's cells in reading order, 64 to a word.
    #[inline(always)]
    fn words(&self) -> &[u64] {
        cast_slice(core::slice::from_ref(self))
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.words().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells that are west or east of one of its own.
    #[inline(always)]
    fn sideways(self) -> Self {
        self << 1 | self >> 1
    }
}

/// Interleaves the bytes of two tiles.
#[inline(always)]
fn pair(first: u64, second: u64) -> u8x16 {
    let bytes = |tile| must_cast::<_, u8x16>(u64x2::from([tile, 0]));
    bytes(first).interleave_low(bytes(second))
}

impl Band for u16x8 {
    type Row = u16;

    #[inline(always)]
    fn from_tiles(tile: impl Fn(usize) -> u64) -> Self {
        must_cast(pair(tile(0), tile(1)))
    }
}

impl Band for u32x8 {
    type Row = u32;

    #[inline(always)]
    fn from_tiles(tile: impl Fn(usize) -> u64) -> Self {
        let (even, odd) = (pair(tile(0), tile(2)), pair(tile(1), tile(3)));
        must_cast([even.interleave_low(odd), even.interleave_high(odd)])
    }
}

/// A number below 128 for each cell of a band, as one plane for each binary digit.
#[derive(Clone, Copy)]
pub(crate) struct Counts<B>([B; 7]);

impl<B: Band> Counts<B> {
    /// Starts with a count of one for each of the `cells`.
    #[inline(always)]
    pub(crate) fn new(cells: B) -> Self {
        let none = B::zeroed();
        Self([cells, none, none, none, none, none, none])
    }

    /// Adds one to each cell for each of the planes that has it.
    #[inline(always)]
    pub(crate) fn add(&mut self, [a, b, c, d, e, f, g, h]: [B; 8]) {
        let [ones, twos, fours, higher @ ..] = &mut self.0;
        let add_two = |digit: &mut B, first: B, second: B| {
            let either = first ^ second;
            let carry = first & second | either & *digit;
            *digit = *digit ^ either;
            carry
        };
        let first_four = add_two(twos, add_two(ones, a, b), add_two(ones, c, d));
        let second_four = add_two(twos, add_two(ones, e, f), add_two(ones, g, h));
        let mut carry = add_two(fours, first_four, second_four);
        for digit in higher {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }

    /// Sets the count of all other cells to zero.
    #[inline(always)]
    pub(crate) fn only(mut self, cells: B) -> Self {
        self.0.iter_mut().for_each(|digit| *digit = *digit & cells);
        self
    }

    #[inline(always)]
    pub(crate) fn above_zero(&self) -> B {
        self.0.iter().fold(B::zeroed(), |any, &digit| any | digit)
    }

    /// The highest count among some `cells`, and those of them that have it.
    #[inline(always)]
    pub(crate) fn highest(&self, mut cells: B) -> (u32, B) {
        let words: &mut [u64] = cast_slice_mut(core::slice::from_mut(&mut cells));
        let mut count = 0;
        for digit in self.0.iter().rev().map(B::words) {
            let any = words.iter().zip(digit).fold(0, |any, (cells, digit)| any | cells & digit);
            let all_if_none = u64::from(any != 0).wrapping_sub(1);
            words.iter_mut().zip(digit).for_each(|(cells, digit)| *cells &= digit | all_if_none);
            count = 2 * count + u32::from(any != 0);
        }
        (count, cells)
    }
}
