//! Shows that a bot's time for a move grows neither with the game's length nor with the map.

use std::time::{Duration, Instant};

use explorandum_bots::memory::Tile;
use explorandum_bots::search::Slot;
use explorandum_bots::space::{Cyclist, Estimator};
use explorandum_bots::{Bot, Coast, Effort, Frontier, NoNotes, Pioneer};
use explorandum_core::*;
use explorandum_model::mix;

const RANGE: Range = Range::whole(5).unwrap();
/// Each case plays as many games as it takes to fill this many hours.
const HOURS_PER_CASE: u32 = 25_000;
/// The side of the map and the hours of a game. The others are compared with the first.
const CASES: [(u32, u32); 5] =
    [(256, 5_000), (1024, 5_000), (4096, 5_000), (4096, 25_000), (4096, 250_000)];

/// The same kind of country at any size: a tenth of it lakes, and a twentieth mountains.
fn country(side: u32) -> Vec<u8> {
    let size = Size::new(side, side).unwrap();
    let mut bytes = vec![0; Map::bytes_needed(size)];
    let mut builder = MapBuilder::new(size, &mut bytes).unwrap();
    for cell in size.cells() {
        match mix((cell.x / 3 + cell.y / 3 * 5000) as u64) % 20 {
            0 | 1 => builder.set(cell, Terrain::Water),
            2 => builder.set(cell, Terrain::Mountain),
            _ => builder.set_arrival_point(cell),
        }
    }
    builder.finish().unwrap();
    bytes
}

/// Late in a long game, what is left to see in a maze is few cells and far between.
const MAZE: &str = "gen:maze,size=316,seed=1";
const MAZE_HOURS: [u32; 2] = [40_000, 400_000];

fn microseconds_per_move(bot: &mut dyn Bot, map: Map<'_>, hours: u32) -> f64 {
    let mut thinking = Duration::ZERO;
    let mut moves = 0;
    let mut storage = Vec::new();
    for seed in 0..HOURS_PER_CASE.div_ceil(hours) {
        let setup = Setup::new(map, RANGE, Hour(hours), seed.into(), Starts::Dealt(1)).unwrap();
        storage.resize(setup.words_needed(), 0);
        let mut game = Game::new(&setup, sight_table!(RANGE), &mut storage).unwrap();
        bot.begin(&setup.briefing(Seat::FIRST));
        let started = Instant::now();
        while let Some((_, observation)) = game.turn() {
            game.submit(bot.turn(&observation, &mut NoNotes)).unwrap();
        }
        thinking += started.elapsed();
        moves += game.explorers()[0].moves;
    }
    thinking.as_secs_f64() * 1e6 / f64::from(moves)
}

fn main() {
    let (tiles, slots) = (|| vec![Tile::EMPTY; 8192], || vec![Slot::EMPTY; 32_768]);
    let cyclist = |estimator| Box::new(Cyclist::new(estimator, tiles(), slots()));
    let effort = Effort::LEAST;
    let workspace = vec![0; effort.workspace_needed()];
    let mut bots: [(_, Box<dyn Bot>); 7] = [
        ("pioneer", Box::new(Pioneer::new(effort, tiles(), slots(), workspace).unwrap())),
        ("frontier", Box::new(Frontier::new(tiles(), slots()))),
        ("coast", Box::new(Coast::new(tiles(), slots()))),
        ("sectors", cyclist(Estimator::Sectors)),
        ("scouts", cyclist(Estimator::Scouts { walkers: Estimator::DEFAULT_WALKERS })),
        ("cardinal", cyclist(Estimator::Cardinal)),
        ("flood", cyclist(Estimator::Flood)),
    ];
    let maps = CASES.map(|(side, _)| country(side));
    println!("µs a move, and its ratio to the first column");
    println!("side     {}", CASES.map(|(side, _)| format!("{side:>14}")).concat());
    println!("hours    {}", CASES.map(|(_, hours)| format!("{hours:>14}")).concat());
    for (name, bot) in &mut bots {
        let cases = CASES.iter().zip(&maps);
        let times: Vec<_> = cases
            .map(|(&(_, hours), map)| {
                microseconds_per_move(&mut **bot, Map::from_bytes(map).unwrap(), hours)
            })
            .collect();
        let cells = times.iter().map(|time| format!("{time:>7.1} ({:.2})", time / times[0]));
        println!("{name:<9}{}", cells.collect::<String>());
    }
    let maze = MAZE.parse::<explorandum_maps::Recipe>().unwrap().generate();
    println!("\n{MAZE}\nhours    {}", MAZE_HOURS.map(|hours| format!("{hours:>14}")).concat());
    for (name, bot) in &mut bots {
        let [short, long] =
            MAZE_HOURS.map(|hours| microseconds_per_move(&mut **bot, maze.map(), hours));
        println!("{name:<9}{short:>7.1} (1.00){long:>7.1} ({:.2})", long / short);
    }
}
