//! Trains the network by Adam.

use std::ops::Range;

use explorandum_bots::Effort;
use explorandum_bots::training::{WEIGHT_BITS, Weights};

use crate::in_parallel;
use crate::league::{self, Champion};
use crate::model::{LAYERS, WEIGHTS, backpropagate};
use crate::rng::Rng;
use crate::samples::{Sample, samples};

const PASSES: usize = 8;
const BATCH: usize = 256;
const RATE: f32 = 0.004;
const DECAY: f32 = 0.01;
/// One game in this many is kept out of training, to measure the loss on.
const HELD_OUT: usize = 20;

/// The first training seed. The judge's seeds are all below it.
const FIRST_SEED: u64 = 1 << 32;

/// Returns trained weights as a Rust array, with a line for each input of each layer. The committed
/// weights are not used: a tenth of the games train a first `pioneer`, which joins the league for
/// the rest.
pub(crate) fn learn(games: u64) -> String {
    let middle = FIRST_SEED + games / 10;
    let first = &*Box::leak(Box::new(Weights::new(&weights(FIRST_SEED..middle, &league::coast))));
    let champion = || Box::new(league::pioneer(Effort::LEAST).with_weights(first)) as _;
    let mut numbers = weights(middle..FIRST_SEED + games, &champion)
        .into_iter()
        .map(|weight| format!("{weight},"));
    let rows = LAYERS.iter().flat_map(|&(inputs, units)| vec![units; inputs]);
    let lines: String =
        rows.map(|units| numbers.by_ref().take(units).collect::<String>() + "\n").collect();
    format!(
        "// Printed by `explorandum-train learn {games}`: see docs/strategies.md.\n[\n{lines}]\n"
    )
}

fn weights(seeds: Range<u64>, champion: Champion<'_>) -> Vec<i16> {
    let games = in_parallel(seeds, |seed| samples(seed, champion));
    let (held_out, training) = games.split_at(games.len() / HELD_OUT);
    let [held_out, training] =
        [held_out, training].map(|games| Vec::from_iter(games.iter().flatten()));
    let scale = f32::from(1u16 << WEIGHT_BITS);
    Vec::from_iter(train(training, &held_out).iter().map(|weight| (weight * scale).round() as i16))
}

fn train(mut samples: Vec<&Sample>, held_out: &[&Sample]) -> Vec<f32> {
    let mut rng = Rng(0);
    let layers = LAYERS.iter().flat_map(|&(inputs, units)| vec![inputs; inputs * units]);
    let mut weights: Vec<_> = layers
        .map(|inputs| (rng.below(2001) as f32 / 1000.0 - 1.0) * (2.0 / inputs as f32).sqrt())
        .collect();
    let mut moments = vec![(0.0, 1.0); WEIGHTS];
    let batches = samples.len().div_ceil(BATCH);
    for pass in 0..PASSES {
        (1..samples.len()).for_each(|at| samples.swap(at, rng.below(at as u32 + 1) as usize));
        let mut loss = 0.0;
        for (index, batch) in samples.chunks(BATCH).enumerate() {
            let mut gradient = [0.0; WEIGHTS];
            loss += mean_loss(&weights, batch, &mut gradient) / batches as f64;
            let rate = RATE * (1.0 - (pass * batches + index) as f32 / (PASSES * batches) as f32);
            for ((weight, (mean, square)), slope) in
                weights.iter_mut().zip(&mut moments).zip(gradient)
            {
                // The constants keep the moments of a dead unit from becoming slow subnormals.
                *mean += 0.1 * (slope + 1e-12 - *mean);
                *square += 0.005 * (slope * slope + 1e-6 - *square);
                *weight -= rate * (*mean / square.sqrt() + DECAY * *weight);
            }
        }
        let held_out = mean_loss(&weights, held_out, &mut [0.0; WEIGHTS]);
        eprintln!("pass {}: loss {loss:.4}, on held-out games {held_out:.4}", pass + 1);
    }
    weights
}

fn mean_loss(weights: &[f32], samples: &[&Sample], gradient: &mut [f32]) -> f64 {
    let losses = samples.iter().map(|sample| f64::from(backpropagate(weights, sample, gradient)));
    losses.sum::<f64>() / samples.len() as f64
}

#[test]
fn the_same_games_give_the_same_weights() {
    let weights = learn(20);
    assert_eq!(weights, learn(20));
    // A run that diverged to NaN would print zeros both times.
    assert!(std::collections::HashSet::<&str>::from_iter(weights.lines()).len() > 100);
}
