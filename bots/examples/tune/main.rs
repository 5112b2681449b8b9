//! Tunes `pioneer` on generated maps, or measures changes to its numbers on other such maps.
//!
//! ```sh
//! cargo run --release --example tune -- tune CASES
//! cargo run --release --example tune -- judge CASES wake_water=0,wake_land=0 effort=4
//! ```

mod case;
mod field;
mod islands;
mod picker;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{env, thread};

use case::Case;
use explorandum_bots::{Effort, Tuning};
use explorandum_model::mix;
use field::pioneer;

/// A low effort plays several times as many games, and likes much the same numbers.
const EFFORT: Effort = Effort::new(2).unwrap();
/// Seeds from here on are for tuning, and those below for judging.
const FIRST_TUNING_SEED: u64 = 1 << 32;
/// Pairs of opposite changes that are tried on each case.
const PAIRS: u64 = 4;
/// The size of those changes, as a logarithm.
const NUDGE: f64 = 0.5;
const LEARNING_RATE: f64 = 0.04;

fn main() {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match (
        arguments.first().map(String::as_str),
        arguments.get(1).and_then(|cases| cases.parse().ok()),
    ) {
        (Some("tune"), Some(cases)) => tune(cases),
        (Some("judge"), Some(cases)) => judge(cases, &arguments[2..]),
        _ => eprintln!(
            "give `tune CASES`, or `judge CASES` and changes such as boredom=0,horizon=20"
        ),
    }
}

fn in_parallel(count: u64, work: impl Fn(u64) + Sync) {
    let next = AtomicU64::new(0);
    let serve = || {
        std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|&job| job < count)
            .for_each(&work)
    };
    thread::scope(|scope| {
        (0..thread::available_parallelism().map_or(1, usize::from))
            .for_each(|_| drop(scope.spawn(serve)))
    });
}

fn scaled(logarithms: impl Iterator<Item = f64>) -> Tuning {
    let mut tuning = Tuning::TUNED;
    for ((_, value), logarithm) in tuning.knobs().zip(logarithms) {
        *value = (f64::from(*value) * logarithm.exp()).round() as u32;
    }
    tuning
}

/// Simultaneous perturbation: every number is nudged at once, up or down at random, and all move
/// toward the better of two opposite tries.
fn tune(cases: u64) {
    let knobs = Tuning::TUNED.clone().knobs().count();
    let shared = Mutex::new(vec![0.0; knobs]);
    // So that a second run, from the first one's result, meets new cases.
    let first =
        Tuning::TUNED.clone().knobs().fold(0, |hash, (_, value)| mix(hash ^ u64::from(*value)))
            | FIRST_TUNING_SEED;
    in_parallel(cases, |index| {
        let seed = first.wrapping_add(index);
        let (mut case, mut bot) = (Case::new(seed), pioneer(EFFORT));
        for pair in 0..PAIRS {
            let signs: Vec<_> = (0..knobs)
                .map(|knob| if mix(mix(seed) ^ pair) >> knob & 1 == 0 { 1.0 } else { -1.0 })
                .collect();
            let centre = shared.lock().unwrap().clone();
            let [up, down] = [NUDGE, -NUDGE].map(|nudge| {
                bot.retune(scaled(
                    centre.iter().zip(&signs).map(|(centre, sign)| centre + sign * nudge),
                ));
                case.share(&mut bot)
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

fn changed(changes: &str) -> (Effort, Tuning) {
    let (mut effort, mut tuning) = (EFFORT, Tuning::TUNED);
    for (key, value) in changes.split(',').filter_map(|change| change.split_once('=')) {
        let value = value.parse().expect("a whole number");
        match tuning.knobs().find(|(name, _)| *name == key) {
            Some((_, knob)) => *knob = value,
            None if key == "effort" => effort = Effort::new(value).expect("an effort from 1 to 5"),
            None => panic!("there is no number called {key}"),
        }
    }
    (effort, tuning)
}

fn judge(cases: u64, variants: &[String]) {
    let settings: Vec<_> =
        [""].into_iter().chain(variants.iter().map(String::as_str)).map(changed).collect();
    let results = Mutex::new(Vec::new());
    in_parallel(cases, |seed| {
        let mut case = Case::new(seed);
        let share = |&(effort, tuning): &(Effort, Tuning)| {
            let mut bot = pioneer(effort);
            bot.retune(tuning);
            (case.share(&mut bot), case.optimism)
        };
        let (shares, optimisms): (Vec<_>, Vec<_>) = settings.iter().map(share).unzip();
        results.lock().unwrap().push((shares, optimisms[0]));
    });
    let (results, mut optimisms): (Vec<_>, Vec<_>) =
        results.into_inner().unwrap().into_iter().unzip();
    optimisms.sort_by(f64::total_cmp);
    let quartiles = [1, 2, 3]
        .map(|quarter| optimisms.get(quarter * optimisms.len() / 4).copied().unwrap_or(f64::NAN));
    println!("estimate over score, quartiles: {quartiles:.2?}");
    let report = |title: &str, value: &dyn Fn(&Vec<f64>) -> f64| {
        let count = results.len() as f64;
        let mean = results.iter().map(value).sum::<f64>() / count;
        let variance = results.iter().map(|shares| (value(shares) - mean).powi(2)).sum::<f64>()
            / (count - 1.0);
        println!("{mean:+.3} ± {:.3}  {title}", 1.96 * (variance / count).sqrt());
    };
    report("share as tuned", &|shares| shares[0]);
    for (index, variant) in (1..).zip(variants) {
        report(variant, &|shares| shares[index] - shares[0]);
    }
}
