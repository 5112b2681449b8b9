//! Trains and tunes `pioneer` on generated maps, or measures changes to it on other such maps.
//!
//! ```sh
//! cargo run --release -p explorandum-train -- learn GAMES > weights.in
//! cargo run --release -p explorandum-train -- tune CASES
//! cargo run --release -p explorandum-train -- judge CASES boredom=0,horizon=20 effort=4
//! ```

mod case;
mod field;
mod islands;
mod judge;
mod learn;
mod lessons;
mod picker;
mod search;
mod setting;
mod twin;
mod variant;

use std::sync::atomic::{AtomicU64, Ordering};
use std::{env, thread};

use explorandum_bots::Effort;

/// A low effort plays several times as many games, and likes much the same numbers.
const EFFORT: Effort = Effort::new(2).unwrap();
/// Seeds from here on are for tuning, and those below for judging.
const FIRST_TUNING_SEED: u64 = 1 << 32;

fn main() {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match (
        arguments.first().map(String::as_str),
        arguments.get(1).and_then(|cases| cases.parse().ok()),
    ) {
        (Some("learn"), Some(games)) => learn::learn(games),
        (Some("tune"), Some(cases)) => search::tune(cases),
        (Some("judge"), Some(cases)) => judge::judge(cases, &arguments[2..]),
        _ => eprintln!(
            "give `learn GAMES`, `tune CASES`, or `judge CASES` and changes such as boredom=0,horizon=20"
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
