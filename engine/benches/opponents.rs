//! Games a second and memory a game, with four of one built-in bot.
//!
//! With `BOT MAP RANGE HOURS` as its arguments it plays only one game of those, and prints the
//! number of moves. That is for counting the instructions in `think` under callgrind.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use explorandum_engine::*;

#[global_allocator]
static ALLOCATOR: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const PLAYERS: usize = 4;
const BOTS: [&str; 5] = ["random", "frontier", "coast", "pioneer:effort=1", "pioneer"];
/// The bots take turns, and the median round counts, since a shared machine's speed drifts.
const ROUNDS: usize = 9;
const SECONDS_PER_ROUND: f64 = 0.2;

struct Setting {
    map: Map,
    range: Range,
    hours: Hour,
}

#[inline(never)]
fn think(bot: &mut dyn Bot, observation: &Observation<'_>) -> Action {
    black_box(bot.turn(observation, &mut NoNotes))
}

/// Makes a game and its bots, plays it, and counts the moves.
fn play(setting: &Setting, bot: &Builtin, seed: u64) -> u32 {
    let Setting { map, range, hours } = setting;
    let mut game = Game::new(map, *range, *hours, seed, Starts::Dealt(PLAYERS)).unwrap();
    let mut bots = [(); PLAYERS].map(|()| bot.create());
    bots.iter_mut().zip(game.briefings()).for_each(|(bot, briefing)| bot.begin(briefing));
    let mut moves = 0;
    while let Some((seat, observation)) = game.turn() {
        game.submit(think(&mut *bots[seat.index()], &observation)).unwrap();
        moves += 1;
    }
    moves
}

fn games_per_second(setting: &Setting, bot: &Builtin) -> f64 {
    let (started, mut games) = (Instant::now(), 0);
    while started.elapsed().as_secs_f64() < SECONDS_PER_ROUND {
        play(setting, bot, games);
        games += 1;
    }
    games as f64 / started.elapsed().as_secs_f64()
}

/// The map and the sight table are left out, since games share them.
fn peak_bytes(setting: &Setting, bot: &Builtin) -> usize {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    play(setting, bot, 0);
    ALLOCATOR.peak_usage() - before
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    if let [bot, map, range, hours] = &arguments[..] {
        let (map, range, hours) = (Map::load(map)?, range.parse()?, Hour(hours.parse()?));
        println!("{} moves", play(&Setting { map, range, hours }, &bot.parse()?, 0));
        return Ok(());
    }
    let setting = Setting { map: Map::load("haven")?, range: "3".parse()?, hours: Hour(500) };
    let bots = BOTS.map(|name| name.parse().unwrap());
    let rounds = [(); ROUNDS].map(|()| bots.each_ref().map(|bot| games_per_second(&setting, bot)));
    println!("four of           games a second  KiB a game");
    for (index, bot) in bots.iter().enumerate() {
        let mut speeds = rounds.map(|round| round[index]);
        speeds.sort_by(f64::total_cmp);
        let (name, kib) = (BOTS[index], peak_bytes(&setting, bot) / 1024);
        println!("{name:<18}{:>14.1}{kib:>12}", speeds[ROUNDS / 2]);
    }
    Ok(())
}
