//! A clone of a game beside `to_vec` of its claims' bytes, and a rollout beside one on lent storage.

use std::hint::black_box;
use std::time::{Duration, Instant};

use explorandum_core::{Claims, Setup, SightTable};
use explorandum_engine::*;

const RANGE: Range = Range::whole(5).unwrap();
const PLAYERS: usize = 4;
const MAPS: [&str; 3] = ["haven", "continent", "gen:coast,size=1024,seed=1"];
/// Its claims are a few cache lines, so it shows what a clone costs besides them.
const ISLET: &str = "tiny";
const BYTES_PER_ROUND: usize = 64 << 20;
/// The two sides take turns, and the round with the median ratio counts.
const ROUNDS: usize = 31;

fn time(repeats: usize, mut work: impl FnMut()) -> Duration {
    let started = Instant::now();
    (0..repeats).for_each(|_| work());
    started.elapsed()
}

/// Nanoseconds for one call of each.
fn race(repeats: usize, mut ours: impl FnMut(), mut plain: impl FnMut()) -> [f64; 2] {
    let mut rounds = [(); ROUNDS].map(|()| [time(repeats, &mut ours), time(repeats, &mut plain)]);
    rounds.sort_by_key(|[ours, plain]| 1000 * ours.as_nanos() / plain.as_nanos());
    rounds[ROUNDS / 2].map(|time| time.as_secs_f64() * 1e9 / repeats as f64)
}

/// What the running scores and the ownership cost, with the scores read after every move.
fn rollouts(map: &Map) -> [f64; 2] {
    let start = || Game::new(map, RANGE, Hour(1000), 1, Starts::Dealt(PLAYERS)).unwrap();
    let mut game = start();
    let mut walker = Random::default();
    let mut moves = Vec::new();
    while let Some((_, observation)) = game.turn() {
        moves.push(walker.turn(&observation, &mut NoNotes));
        game.submit(moves[moves.len() - 1]).unwrap();
    }
    let owned = || {
        let mut game = start();
        for &action in &moves {
            game.submit(action).unwrap();
            black_box(game.scores()[0]);
        }
    };
    let mut table = vec![0; SightTable::words_needed(RANGE)];
    let sight = SightTable::build(RANGE, &mut table).unwrap();
    let setup = Setup::new(*map.packed(), RANGE, Hour(1000), 1, Starts::Dealt(PLAYERS)).unwrap();
    let mut storage = vec![0; setup.words_needed()];
    let lent = || {
        let mut game = explorandum_core::Game::new(&setup, sight, &mut storage).unwrap();
        moves.iter().for_each(|&action| game.submit(action).unwrap());
        black_box(&game);
    };
    race(50, owned, lent).map(|time| time / moves.len() as f64)
}

fn fork(name: &str) -> f64 {
    let map = Map::load(name).unwrap();
    let mut game = Game::new(&map, RANGE, Hour(200), 1, Starts::Dealt(PLAYERS)).unwrap();
    game.play_out(&mut [(); PLAYERS].map(|()| Box::new(Random::default())));
    let claims = vec![1u64; Claims::words_needed(map.size(), RANGE)];
    let bytes = size_of_val(&*claims);
    let [clone, copy] = race(
        BYTES_PER_ROUND / bytes,
        || _ = black_box(&black_box(&game).clone()),
        || _ = black_box(&black_box(&claims).to_vec()),
    );
    println!("{name}: {bytes} bytes, clone {clone:.0} ns, copy {copy:.0} ns, {:.2}", clone / copy);
    clone / copy
}

fn main() {
    println!("fork {:.2}", MAPS.map(fork).into_iter().fold(0.0, f64::max));
    println!("\nnot counted in that:");
    fork(ISLET);
    let [owned, lent] = rollouts(&Map::load("lakes").unwrap());
    println!("a move with scores {owned:.0} ns, in core without {lent:.0} ns, {:.2}", owned / lent);
}
