//! One observation, sight and claims together, beside the sight alone of two field-of-view crates.

mod ground;
mod peers;

use std::hint::black_box;
use std::time::{Duration, Instant};

use explorandum_core::*;
use explorandum_model::Ledger;
use ground::Ground;

/// The sides take turns, and the best time of each counts.
const ROUNDS: usize = 7;
/// The steps of each case that are compared with the plain model, which is slow.
const CHECKED_STEPS: usize = 250;

struct Engine<'a> {
    map: Map<'a>,
    sight: SightTable<'a>,
    view: Vec<u64>,
    cells: Vec<u64>,
}

impl Engine<'_> {
    /// The claims after a walk, and its time without that of making them empty.
    #[inline(never)]
    fn walk(&mut self, walk: &[Position]) -> (Claims<'_>, Duration) {
        let mut claims = Claims::new(self.map.size(), self.sight, 0, &mut self.cells).unwrap();
        let started = Instant::now();
        for &from in walk {
            let visible = self.sight.look(&self.map, from, &mut self.view).unwrap();
            claims.settle(&[Sighting::new(Seat::FIRST, from, visible)]).unwrap();
        }
        let time = started.elapsed();
        (black_box(claims), time)
    }

    fn check(&mut self, ground: &Ground) {
        let walk = &ground.walks[0][..CHECKED_STEPS];
        let mut ledger = Ledger::default();
        for (hour, &from) in (0..).zip(walk) {
            let visible = ground.world.visible(from, self.sight.range());
            let ours = self.sight.look(&self.map, from, &mut self.view).unwrap();
            assert_eq!(ours.count() as usize, visible.len());
            assert!(visible.iter().all(|&cell| ours.contains(cell)));
            ledger.record(hour, Seat::FIRST, from, &visible);
        }
        let (claims, _) = self.walk(walk);
        let claims =
            claims.iter().map(|(cell, claim)| (cell, claim.distance.squared(), claim.owner));
        assert_eq!(claims.collect::<Vec<_>>(), ledger.claims(0));
    }
}

/// Prints a row, and gives the fastest peer's time over ours.
fn measure(ground: &Ground, radius: u32) -> f64 {
    let range = Range::whole(radius).unwrap();
    let packed = ground.world.packed();
    let map = Map::from_bytes(&packed).unwrap();
    let mut table = vec![0; SightTable::words_needed(range)];
    let mut engine = Engine {
        map,
        sight: SightTable::build(range, &mut table).unwrap(),
        view: vec![0; Visible::words_needed(range)],
        cells: vec![0; Claims::words_needed(map.size(), range)],
    };
    engine.check(ground);

    let mut peers = peers::all(ground, radius);
    let (mut ours, mut theirs) = (Duration::MAX, [Duration::MAX; 3]);
    for _ in 0..ROUNDS {
        ours = ours.min(ground.walks.iter().map(|walk| engine.walk(walk).1).sum());
        for ((_, peer), best) in peers.iter_mut().zip(&mut theirs) {
            let started = Instant::now();
            ground.walks.iter().for_each(|walk| peer(walk));
            *best = started.elapsed().min(*best);
        }
    }
    let steps: usize = ground.walks.iter().map(Vec::len).sum();
    let nanoseconds = |time: Duration| time.as_secs_f64() * 1e9 / steps as f64;
    let ours = nanoseconds(ours);
    let theirs = theirs.map(nanoseconds);
    let ratio = theirs.into_iter().fold(f64::INFINITY, f64::min) / ours;
    let theirs: String = theirs.map(|time| format!("{time:>20.0}")).concat();
    println!("{:<14}{radius:>3}{ours:>8.0}{theirs}{ratio:>8.2}", ground.name);
    ratio
}

fn main() {
    let grounds = ground::all();
    let names: String = peers::all(&grounds[0], 1).map(|(name, _)| format!("{name:>20}")).concat();
    println!("nanoseconds an observation\n{:<14}{:>3}{:>8}{names}{:>8}", "", "d", "ours", "ratio");
    let cases = grounds.iter().flat_map(|ground| [3, 10, 30].map(|radius| (ground, radius)));
    let ratios: Vec<_> = cases.map(|(ground, radius)| measure(ground, radius)).collect();
    let geomean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let worst = ratios.into_iter().fold(f64::INFINITY, f64::min);
    println!("geomean {geomean:.2} worst {worst:.2}");
}
