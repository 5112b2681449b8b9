//! The cost of one observation, sight and claims together, along a random walk on 128 × 128.

use std::hint::black_box;
use std::time::Instant;

use explorandum_core::*;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const SIDE: u32 = 128;
const START: Position = Position::new(64, 64);
/// Claims start afresh after this many steps, so that they keep changing.
const STEPS_A_WALK: usize = 500;
const WALKS: usize = 40;

fn scatter(percent: u32, random: &mut impl Rng) -> Vec<u8> {
    let size = Size::new(SIDE, SIDE).unwrap();
    let mut bytes = vec![0; Map::bytes_needed(size)];
    let mut builder = MapBuilder::new(size, &mut bytes).unwrap();
    for cell in size.cells() {
        let is_mountain = random.next_u32() % 100 < percent;
        builder.set(cell, if is_mountain { Terrain::Mountain } else { Terrain::Land });
    }
    builder.set_arrival_point(START);
    builder.finish().unwrap();
    bytes
}

fn walk(map: Map<'_>, random: &mut impl Rng) -> Vec<Position> {
    let mut here = START;
    let steps = std::iter::repeat_with(|| Direction::ALL[random.next_u32() as usize % 8]);
    let moves = steps.filter_map(|step| {
        here = Some(here + step.offset()).filter(|&next| map.is_land(next))?;
        Some(here)
    });
    moves.take(WALKS * STEPS_A_WALK).collect()
}

fn nanoseconds_an_observation(map: Map<'_>, range: Range, path: &[Position]) -> f64 {
    let mut table = vec![0; SightTable::words_needed(range)];
    let sight = SightTable::build(range, &mut table).unwrap();
    let mut view = vec![0; Visible::words_needed(range)];
    let mut cells = vec![0; Claims::words_needed(map.size(), range)];
    let mut seconds = 0.0;
    for steps in path.chunks(STEPS_A_WALK) {
        let mut claims = Claims::new(map.size(), sight, 0, &mut cells).unwrap();
        let started = Instant::now();
        for &from in steps {
            let visible = sight.look(&map, from, &mut view).unwrap();
            claims.settle(&[Sighting::new(Seat::FIRST, from, visible)]).unwrap();
        }
        seconds += started.elapsed().as_secs_f64();
        black_box(&claims);
    }
    seconds * 1e9 / path.len() as f64
}

fn main() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    println!("ns an observation   d=3    d=10    d=30");
    for percent in [0, 10, 40] {
        let bytes = scatter(percent, &mut random);
        let map = Map::from_bytes(&bytes).unwrap();
        let path = walk(map, &mut random);
        let [near, middle, far] = [3, 10, 30].map(|d| {
            let runs =
                (0..9).map(|_| nanoseconds_an_observation(map, Range::whole(d).unwrap(), &path));
            runs.fold(f64::INFINITY, f64::min)
        });
        println!("{percent:>3}% mountains {near:>8.0}{middle:>8.0}{far:>8.0}");
    }
}
