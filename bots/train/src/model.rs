//! The network of `pioneer` in floating point, with its gradient.

use explorandum_bots::training::*;

use crate::samples::Sample;

/// The inputs and units of each layer, in the order of the weights.
pub(crate) const LAYERS: [(usize, usize); 5] = [
    (GAME_FEATURES, BLOCK_UNITS),
    (BLOCK_FEATURES, BLOCK_UNITS),
    (BLOCK_UNITS, CELL_UNITS),
    (CELL_FEATURES, CELL_UNITS),
    (CELL_UNITS, OUTPUTS),
];

const fn rows_of(layer: usize) -> std::ops::Range<usize> {
    let start = if layer == 0 { 0 } else { rows_of(layer - 1).end };
    start..start + LAYERS[layer].0 * LAYERS[layer].1
}

pub(crate) const WEIGHTS: usize = rows_of(LAYERS.len() - 1).end;

fn forward<const UNITS: usize>(
    weights: &[f32],
    layer: usize,
    inputs: &[f32],
    mut sums: [f32; UNITS],
) -> [f32; UNITS] {
    for (row, input) in weights[rows_of(layer)].as_chunks::<UNITS>().0.iter().zip(inputs) {
        sums = std::array::from_fn(|unit| sums[unit] + input * row[unit]);
    }
    sums
}

/// The loss's slope at each input of a layer of rectified inputs, from that at its units.
fn backward<const INPUTS: usize, const UNITS: usize>(
    weights: &[f32],
    layer: usize,
    inputs: &[f32; INPUTS],
    slopes: &[f32; UNITS],
) -> [f32; INPUTS] {
    let rows = weights[rows_of(layer)].as_chunks::<UNITS>().0;
    std::array::from_fn(|input| match inputs[input] > 0.0 {
        true => rows[input].iter().zip(slopes).map(|(weight, slope)| weight * slope).sum(),
        false => 0.0,
    })
}

fn add_to_gradient<const UNITS: usize>(
    gradient: &mut [f32],
    layer: usize,
    inputs: &[f32],
    slopes: &[f32; UNITS],
) {
    for (row, input) in gradient[rows_of(layer)].as_chunks_mut::<UNITS>().0.iter_mut().zip(inputs) {
        *row = std::array::from_fn(|unit| row[unit] + input * slopes[unit]);
    }
}

/// The logistic function in basic arithmetic, since `exp` differs between systems in its last bits.
fn logistic(sum: f32) -> f32 {
    let small = -sum.clamp(-16.0, 16.0) / 64.0;
    let root = 1.0 + small * (1.0 + small * (0.5 + small / 6.0));
    1.0 / (1.0 + (0..6).fold(root, |power, _| power * power))
}

/// The cross-entropy of the answers under the curve, and its slope at each output's sum.
fn curve_loss(sums: [f32; OUTPUTS], sample: &Sample) -> (f32, [f32; OUTPUTS]) {
    let outputs = sums.map(logistic);
    let [best, next, lasting, slope] = outputs;
    let (mut loss, mut slopes) = (0.0, [0.0; OUTPUTS]);
    for (excess, is_kept) in sample.answers {
        let reach = 255.0 * f32::from(excess) / f32::from(FADED);
        let left = (1.0 - slope * reach).max(0.0);
        let cubed = left * left * left;
        let faded = lasting + (1.0 - lasting) * cubed * left;
        let parts = match excess {
            0 => [1.0, 0.0, 0.0, 0.0],
            _ => [
                next * faded,
                best * faded,
                best * next * (1.0 - cubed * left),
                best * next * (lasting - 1.0) * 4.0 * cubed * reach,
            ],
        };
        let chance = 0.002 + 0.996 * best * parts[0];
        let (likelihood, sign) = if is_kept { (chance, -1.0) } else { (1.0 - chance, 1.0) };
        loss -= likelihood.ln();
        for ((slope, part), output) in slopes.iter_mut().zip(parts).zip(outputs) {
            *slope += sign / likelihood * part * output * (1.0 - output);
        }
    }
    (loss / sample.answers.len() as f32, slopes)
}

/// The loss on one sample. Adds its gradient to `gradient`.
pub(crate) fn backpropagate(weights: &[f32], sample: &Sample, gradient: &mut [f32]) -> f32 {
    let real = |feature| f32::from(feature) / f32::from(ONE);
    let Query { game, block, cell, .. } = sample.query;
    let game = game.map(real);
    let block = block.map(real);
    let cell = cell.map(real);
    let from_game = forward(weights, 0, &game, [0.0; BLOCK_UNITS]);
    let block_units = forward(weights, 1, &block, from_game).map(|sum| sum.max(0.0));
    let summary = forward(weights, 2, &block_units, [0.0; CELL_UNITS]);
    let cell_units = forward(weights, 3, &cell, summary).map(|sum| sum.max(0.0));
    let (loss, at_outputs) = curve_loss(forward(weights, 4, &cell_units, [0.0; _]), sample);

    let at_cell = backward(weights, 4, &cell_units, &at_outputs);
    let at_block = backward(weights, 2, &block_units, &at_cell);
    add_to_gradient(gradient, 4, &cell_units, &at_outputs);
    add_to_gradient(gradient, 3, &cell, &at_cell);
    add_to_gradient(gradient, 2, &block_units, &at_cell);
    add_to_gradient(gradient, 1, &block, &at_block);
    add_to_gradient(gradient, 0, &game, &at_block);
    loss
}
