//! Trains `pioneer` on generated maps, or judges it on other such maps.

mod islands;
mod judge;
mod league;
mod learn;
mod model;
mod program;
mod rivals;
mod rng;
mod samples;
mod setting;

use std::ops::Range;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{env, thread};

use explorandum_bots::Effort;

const USAGE: &str =
    "give `learn GAMES`, or `judge GAMES BINARY [EFFORT...]` with another release's command";

fn main() -> ExitCode {
    let arguments = Vec::from_iter(env::args().skip(1));
    run(&Vec::from_iter(arguments.iter().map(String::as_str))).unwrap_or_else(|| {
        eprintln!("{USAGE}");
        ExitCode::from(2)
    })
}

fn run(arguments: &[&str]) -> Option<ExitCode> {
    match arguments {
        ["learn", games] => print!("{}", learn::learn(games.parse().ok()?)),
        ["judge", games, binary] => judge::judge(games.parse().ok()?, binary, &[Effort::DEFAULT]),
        ["judge", games, binary, levels @ ..] => {
            let efforts = levels.iter().map(|level| Effort::new(level.parse().ok()?));
            judge::judge(games.parse().ok()?, binary, &efforts.collect::<Option<Vec<_>>>()?);
        }
        _ => return None,
    }
    Some(ExitCode::SUCCESS)
}

/// The results are in the order of the seeds, however many threads there are.
fn in_parallel<T: Send>(seeds: Range<u64>, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let next = AtomicU64::new(seeds.start);
    let serve = || {
        let jobs = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        Vec::from_iter(jobs.take_while(|&seed| seed < seeds.end).map(|seed| (seed, work(seed))))
    };
    let mut results = thread::scope(|scope| {
        let count = thread::available_parallelism().map_or(1, usize::from);
        let threads = Vec::from_iter((0..count).map(|_| scope.spawn(serve)));
        Vec::from_iter(threads.into_iter().flat_map(|thread| thread.join().unwrap()))
    });
    results.sort_by_key(|&(seed, _)| seed);
    results.into_iter().map(|(_, result)| result).collect()
}
