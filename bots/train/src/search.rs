//! Searches for better numbers in `tuning.rs`.

use std::sync::Mutex;

use explorandum_bots::lesson::Tuning;
use explorandum_model::mix;

use crate::case::Case;
use crate::field::pioneer;
use crate::{EFFORT, FIRST_TUNING_SEED, in_parallel};

/// Pairs of opposite changes that are tried on each case.
const PAIRS: u64 = 4;
/// The size of those changes, as a logarithm.
const NUDGE: f64 = 0.3;
const LEARNING_RATE: f64 = 0.04;

fn scaled(logarithms: impl Iterator<Item = f64>) -> Tuning {
    let mut tuning = Tuning::TUNED;
    for ((_, value), logarithm) in tuning.knobs().zip(logarithms) {
        *value = (f64::from(*value) * logarithm.exp()).round() as u32;
    }
    tuning
}

/// Simultaneous perturbation: every number is nudged at once, up or down at random, and all move
/// toward the better of two opposite tries.
pub(crate) fn tune(cases: u64) {
    let knobs = Tuning::TUNED.clone().knobs().count();
    let shared = Mutex::new(vec![0.0; knobs]);
    // So that a second run, from the first one's result, meets new cases.
    let first =
        Tuning::TUNED.clone().knobs().fold(0, |hash, (_, value)| mix(hash ^ u64::from(*value)))
            | FIRST_TUNING_SEED;
    in_parallel(cases, |index| {
        let seed = first.wrapping_add(index);
        let case = Case::new(seed);
        let mut bot = pioneer(EFFORT);
        for pair in 0..PAIRS {
            let signs: Vec<_> = (0..knobs)
                .map(|knob| if mix(mix(seed) ^ pair) >> knob & 1 == 0 { 1.0 } else { -1.0 })
                .collect();
            let centre = shared.lock().unwrap().clone();
            let [up, down] = [NUDGE, -NUDGE].map(|nudge| {
                bot.retune(scaled(
                    centre.iter().zip(&signs).map(|(centre, sign)| centre + sign * nudge),
                ));
                case.play(&mut bot).share
            });
            let step =
                LEARNING_RATE * (1.05 - index as f64 / cases as f64) * (up - down).clamp(-0.6, 0.6);
            shared
                .lock()
                .unwrap()
                .iter_mut()
                .zip(signs)
                .for_each(|(centre, sign)| *centre += sign * step);
        }
    });
    let mut tuned = scaled(shared.into_inner().unwrap().into_iter());
    tuned.knobs().for_each(|(name, value)| println!("{name} = {value},"));
}
