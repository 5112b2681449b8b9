//! A small neural network in integers. `bots/train` trains a copy of it in floating point.
//!
//! Features of the game and of a block of cells make the block's summary. That and the features of
//! one cell give four numbers, which `evaluator` reads as a curve.

use bytemuck::must_cast;
use wide::{i16x8, i32x4};

use crate::simd::HAS_SIMD;

/// The number of features of the game.
pub const GAME_FEATURES: usize = 23;
/// The number of features of a block.
pub const BLOCK_FEATURES: usize = 24;
/// The number of features of a cell.
pub const CELL_FEATURES: usize = 14;
/// The number of units that read a block.
pub const BLOCK_UNITS: usize = 32;
/// The number of units that read a cell.
pub const CELL_UNITS: usize = 16;
/// The number of parameters of a curve.
pub const OUTPUTS: usize = 4;
/// Features, units and outputs are in 256ths.
pub const ONE: i16 = 256;
/// A weight has this many bits after the point.
pub const WEIGHT_BITS: u32 = 10;

pub(super) static WEIGHTS: Weights = Weights::new(&include!("weights.in"));

/// The network's weights, laid out for vector instructions.
#[derive(Debug)]
pub struct Weights {
    game: Layer<{ GAME_FEATURES.div_ceil(2) }, { BLOCK_UNITS / 4 }>,
    block: Layer<{ BLOCK_FEATURES / 2 }, { BLOCK_UNITS / 4 }>,
    summary: Layer<{ BLOCK_UNITS / 2 }, { CELL_UNITS / 4 }>,
    cell: Layer<{ CELL_FEATURES / 2 }, { CELL_UNITS / 4 }>,
    output: Layer<{ CELL_UNITS / 2 }, { OUTPUTS / 4 }>,
}

impl Weights {
    /// Reads a list of weights that goes layer by layer, with a row for each input. It panics
    /// unless the list fills the layers exactly.
    pub const fn new(mut list: &[i16]) -> Self {
        let weights = Self {
            game: Layer::take(&mut list, GAME_FEATURES),
            block: Layer::take(&mut list, BLOCK_FEATURES),
            summary: Layer::take(&mut list, BLOCK_UNITS),
            cell: Layer::take(&mut list, CELL_FEATURES),
            output: Layer::take(&mut list, CELL_UNITS),
        };
        assert!(list.is_empty(), "there are more weights than the layers take");
        weights
    }
}

/// A dense layer of `2 * PAIRS` inputs and `4 * QUADS` units. A vector holds the weights from one
/// pair of inputs to four units, so that one instruction multiplies and adds them.
#[derive(Debug)]
struct Layer<const PAIRS: usize, const QUADS: usize>([[i16x8; QUADS]; PAIRS]);

impl<const PAIRS: usize, const QUADS: usize> Layer<PAIRS, QUADS> {
    const fn take(list: &mut &[i16], inputs: usize) -> Self {
        let units = 4 * QUADS;
        let (mut vectors, mut index) = ([[i16x8::ZERO; QUADS]; PAIRS], 0);
        while index < inputs * units {
            let (input, unit) = (index / units, index % units);
            let mut lanes: [i16; 8] = must_cast(vectors[input / 2][unit / 4]);
            lanes[unit % 4 * 2 + input % 2] = list[index];
            vectors[input / 2][unit / 4] = must_cast(lanes);
            index += 1;
        }
        *list = list.split_at(index).1;
        Self(vectors)
    }

    /// Adds the weighted inputs to `sums`.
    #[inline(always)]
    fn apply(&self, inputs: &[[i16; 2]; PAIRS], sums: [[i32; 4]; QUADS]) -> [[i32; 4]; QUADS] {
        if HAS_SIMD { self.apply_simd(inputs, sums) } else { self.apply_scalar(inputs, sums) }
    }

    #[inline(always)]
    fn apply_simd(&self, inputs: &[[i16; 2]; PAIRS], sums: [[i32; 4]; QUADS]) -> [[i32; 4]; QUADS] {
        let mut sums = sums.map(i32x4::from_array);
        for (row, &pair) in self.0.iter().zip(inputs) {
            let pairs: i16x8 = must_cast(i32x4::splat(must_cast(pair)));
            for (sum, weights) in sums.iter_mut().zip(row) {
                *sum += pairs.dot(*weights);
            }
        }
        sums.map(i32x4::to_array)
    }

    fn apply_scalar(
        &self,
        inputs: &[[i16; 2]; PAIRS],
        mut sums: [[i32; 4]; QUADS],
    ) -> [[i32; 4]; QUADS] {
        for (row, pair) in self.0.iter().zip(inputs).filter(|(_, pair)| **pair != [0; 2]) {
            let (first, second) = (i32::from(pair[0]), i32::from(pair[1]));
            let row: &[[i16; 2]] = bytemuck::must_cast_slice(row);
            for (sum, weights) in sums.as_flattened_mut().iter_mut().zip(row) {
                *sum = sum
                    .wrapping_add(first * i32::from(weights[0]))
                    .wrapping_add(second * i32::from(weights[1]));
            }
        }
        sums
    }
}

/// What a block adds to each unit that reads a cell.
pub(super) type Summary = [i16; CELL_UNITS];

/// The network for one moment of one game.
pub(super) struct Network<'a> {
    weights: &'a Weights,
    from_game: [[i32; 4]; BLOCK_UNITS / 4],
}

impl<'a> Network<'a> {
    pub(super) fn new(weights: &'a Weights, game: &[i16; GAME_FEATURES]) -> Self {
        let mut pairs = [[0; 2]; _];
        pairs.as_flattened_mut()[..GAME_FEATURES].copy_from_slice(game);
        Self { weights, from_game: weights.game.apply(&pairs, [[0; 4]; _]) }
    }

    pub(super) fn summarise(&self, block: &[i16; BLOCK_FEATURES]) -> Summary {
        let sums = self.weights.block.apply(&must_cast(*block), self.from_game);
        let units = rescale::<BLOCK_UNITS>(must_cast(sums), 0);
        rescale(must_cast(self.weights.summary.apply(&must_cast(units), [[0; 4]; _])), i16::MIN)
    }

    /// Each output is from 0 to 255.
    #[inline]
    pub(super) fn predict(&self, summary: Summary, cell: &[i16; CELL_FEATURES]) -> [u8; OUTPUTS] {
        let sums = must_cast(summary.map(|part| i32::from(part) << WEIGHT_BITS));
        let sums = self.weights.cell.apply(&must_cast(*cell), sums);
        let units = rescale::<CELL_UNITS>(must_cast(sums), 0);
        let [sums] = self.weights.output.apply(&must_cast(units), [[0; 4]]);
        sums.map(logistic)
    }
}

/// Turns sums into units, of at least `floor`.
#[inline(always)]
fn rescale<const UNITS: usize>(sums: [i32; UNITS], floor: i16) -> [i16; UNITS] {
    let mut units = [0; UNITS];
    for (units, sums) in units.as_chunks_mut().0.iter_mut().zip(sums.as_chunks::<8>().0) {
        *units = match HAS_SIMD {
            true => rescale_simd(*sums, floor),
            false => sums.map(|sum| rescale_scalar(sum, floor)),
        };
    }
    units
}

#[inline(always)]
fn rescale_simd(sums: [i32; 8], floor: i16) -> [i16; 8] {
    let units = i16x8::from_i32x8_saturate(wide::i32x8::from_array(sums) >> WEIGHT_BITS);
    units.max(i16x8::splat(floor)).to_array()
}

fn rescale_scalar(sum: i32, floor: i16) -> i16 {
    (sum >> WEIGHT_BITS).clamp(floor.into(), i16::MAX.into()) as i16
}

#[inline]
fn logistic(sum: i32) -> u8 {
    /// The logistic function from -8 to 8, in steps of 1/32.
    static LOGISTIC: [u8; 512] = {
        const EXP_OF_MINUS_A_32ND: u64 = 63_520;
        let (mut table, mut power, mut step) = ([0; 512], 1u64 << 32, 0);
        while step < 256 {
            let value = ((255 << 33) / ((1 << 32) + power)).div_ceil(2) as u8;
            (table[256 + step], table[256 - step]) = (value, 255 - value);
            (power, step) = ((power * EXP_OF_MINUS_A_32ND) >> 16, step + 1);
        }
        table
    };
    LOGISTIC[((((sum >> WEIGHT_BITS) + 4) >> 3) + 256).clamp(0, 511) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::SeededRng;

    #[test]
    fn both_paths_through_a_layer_multiply_by_its_list_of_weights() {
        let mut rng = SeededRng::new(1);
        let mut number =
            || [0, i16::MIN, i16::MAX, rng.below(1 << 16) as i16][rng.below(4) as usize];
        for _ in 0..500 {
            let list: [i16; 5 * 8] = core::array::from_fn(|_| number());
            let inputs: [i16; 6] = core::array::from_fn(|_| number());
            let start: [i32; 8] = core::array::from_fn(|_| i32::from(number()) << 16);
            let plain: [i32; 8] = core::array::from_fn(|unit| {
                let products =
                    (0..5).map(|at| i32::from(inputs[at]) * i32::from(list[at * 8 + unit]));
                products.fold(start[unit], i32::wrapping_add)
            });
            let layer = Layer::<3, 2>::take(&mut &list[..], 5);
            let (inputs, start) = (must_cast(inputs), must_cast(start));
            assert_eq!(layer.apply_simd(&inputs, start).as_flattened(), plain);
            assert_eq!(layer.apply_scalar(&inputs, start).as_flattened(), plain);
            for floor in [0, i16::MIN] {
                assert_eq!(rescale_simd(plain, floor), plain.map(|sum| rescale_scalar(sum, floor)));
            }
        }
    }

    #[test]
    fn the_table_is_the_logistic_function() {
        // 255 / (1 + e^-x) at -8, -1, 0, 1 and 3.
        let at = |x: i32| logistic((x * i32::from(ONE)) << WEIGHT_BITS);
        assert_eq!([-8, -1, 0, 1, 3].map(at), [0, 69, 127, 186, 243]);
        assert_eq!([i32::MIN, i32::MAX].map(logistic), [0, 255]);
    }
}
