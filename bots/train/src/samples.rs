//! Plays a game, asks at some moments what `pioneer` would ask in each seat, and answers from how
//! the game ended.

use explorandum_bots::training::Query;
use explorandum_bots::{Bot, Effort};
use explorandum_core::*;

use crate::league::{self, Champion};
use crate::rng::{Rng, mix};
use crate::setting::Setting;

/// About how many moments are taken from each seat.
const MOMENTS: u32 = 7;
const QUERIES_PER_MOMENT: usize = 16;
/// A game of many players would otherwise count many times.
const SEATS_ASKED: usize = 4;

pub(crate) struct Sample {
    pub(crate) query: Query,
    /// Distances beyond the least, the first of them 0, and whether the explorer would keep the cell.
    pub(crate) answers: [(u8, bool); 4],
}

/// For each cell in sight of the island, the least squared distance and the first hour at that.
#[derive(Clone)]
struct Nearest {
    cells: Vec<(u32, u32)>,
    margin: i32,
    width: i32,
}

impl Nearest {
    const NEVER: (u32, u32) = (u32::MAX, u32::MAX);

    fn new(setting: &Setting) -> Self {
        let size = setting.island.map().size();
        let margin = setting.range.radius() as i32;
        let [width, height] = [size.width(), size.height()].map(|side| side as i32 + 2 * margin);
        Self { cells: vec![Self::NEVER; (width * height) as usize], margin, width }
    }

    fn index(&self, cell: Position) -> Option<usize> {
        let (x, y) = (cell.x + self.margin, cell.y + self.margin);
        usize::try_from(y * self.width + x).ok().filter(|_| (0..self.width).contains(&x))
    }

    fn get(&self, cell: Position) -> (u32, u32) {
        *self.index(cell).and_then(|at| self.cells.get(at)).unwrap_or(&Self::NEVER)
    }

    fn see(&mut self, from: Position, hour: u32, offsets: impl Iterator<Item = Offset>) {
        offsets.for_each(|offset| {
            let at = self.index(from + offset).unwrap();
            self.cells[at] = self.cells[at].min((offset.length_squared(), hour));
        });
    }

    /// The nearest possible sightings, as if every land cell had been walked.
    fn possible(setting: &Setting) -> Self {
        let map = setting.island.map();
        let mut nearest = Self::new(setting);
        let game = setting.start();
        for cell in map.size().cells().filter(|&cell| map.is_land(cell)) {
            // Other land is nearer to all that is seen from the midst of land.
            match Direction::ALL.iter().all(|to| map.is_land(cell + to.offset())) {
                true => nearest.see(cell, 0, [Offset::ZERO].into_iter()),
                false => game.look(cell, |seen| nearest.see(cell, 0, [seen - cell].into_iter())),
            }
        }
        nearest
    }
}

pub(crate) fn samples(seed: u64, champion: Champion<'_>) -> Vec<Sample> {
    let mut rng = Rng(mix(seed));
    let setting = Setting::any(&mut rng);
    let landing = setting.start();
    let mut field: Vec<_> =
        (0..setting.players).map(|_| league::rival(&mut rng, champion)).collect();
    // An observer makes no plan, so its weights do not matter.
    let effort = Effort::new(rng.pick(&[1, 3, 3, 4])).unwrap();
    let observer = |briefing| {
        let mut observer = league::pioneer(effort);
        observer.begin(briefing);
        observer
    };
    let mut observers: Vec<_> =
        landing.briefings().iter().take(SEATS_ASKED).map(observer).collect();
    let mut nearest = vec![Nearest::new(&setting); setting.players];
    let mut queries = Vec::new();
    setting.play(&mut field, |seat, observation| {
        let seat = seat.index();
        let hour = observation.hour.0;
        let start = landing.explorers()[seat].start;
        let offsets = observation.view.cells().map(|(offset, _)| offset);
        nearest[seat].see(start + observation.position, hour, offsets);
        if let Some(observer) = observers.get_mut(seat) {
            // A long game is decided early.
            let turns = setting.hours.0.min(300 + 3 * hour) / 2;
            let count = if rng.below(turns) < MOMENTS { QUERIES_PER_MOMENT } else { 0 };
            observer.sample_queries(observation, count, |query| queries.push((seat, query)));
        }
    });

    let possible = Nearest::possible(&setting);
    let answer = |(seat, query): (usize, Query)| {
        let cell = landing.explorers()[seat].start + query.place;
        let rivals = nearest.iter().enumerate().filter(|&(other, _)| other != seat);
        let (squared, hour) = rivals.map(|(_, nearest)| nearest.get(cell)).min().unwrap();
        let truly_least = query.distance(possible.get(cell).0);
        let [least, most] = query.distances;
        let answers = [0, 1, 2, 3].map(|index| {
            let wanted = if index == 0 { least } else { some_distance(&query, &mut rng) };
            let own = wanted.max(truly_least);
            let theirs = query.distance(squared);
            (wanted - least, own <= most && (own, query.hour) < (theirs, hour))
        });
        Sample { query, answers }
    };
    queries.into_iter().map(answer).collect()
}

/// Picks a distance in the query's range that occurs between cells, favouring small ones.
fn some_distance(query: &Query, rng: &mut Rng) -> u8 {
    let [least, most] = query.distances;
    let reach = 1 + rng.below(u32::from(most) * query.stride / 16 + 1);
    let tries = (0..40).map(|_| {
        let [x, y] = [(); 2].map(|()| rng.below(reach + 1 + u32::from(least) / 16));
        query.distance(x * x + y * y)
    });
    tries.into_iter().find(|&distance| least < distance && distance <= most).unwrap_or(most)
}
