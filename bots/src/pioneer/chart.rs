//! What each cell around the explorer is, or is guessed to be, and what seeing it is worth.

use explorandum_core::{Direction, Offset, Terrain};

use super::Tuning;
use super::frame::{Frame, quarters};
use super::odds::{DISTANCES, LAND, Odds, SHORE};
use super::presume::presumed_steps;
use super::rivals::Rivals;
use super::transform::{self, FAR, SOURCE, Way};
use crate::memory::{Memory, Pool};

/// The bytes of all layers for one chart cell.
pub(super) const LAYERS: usize = 7;

/// The worth of known land. Other kinds may be worth more.
pub(super) const PAR: u32 = 100;

/// A cell's ground is one of these, plus `GUESS` for each hour's walk from the nearest known cell.
const IS_LAND: u8 = 0;
const IS_WATER: u8 = 1;
const IS_MOUNTAIN: u8 = 2;
const GUESS: u8 = 4;

/// Rivals' wakes are worked out for blocks of this side.
const BLOCK: usize = 4;

pub(super) struct Chart<'a> {
    pub(super) frame: Frame,
    ground: &'a mut [u8],
    /// Where the cell's curve starts in the odds.
    pub(super) curve: &'a mut [u8],
    pub(super) worth: &'a mut [u8],
    /// A sighting counts only from nearer than this, which a rival has been.
    pub(super) beaten: &'a mut [u8],
    /// What her sightings so far are worth.
    pub(super) held: &'a mut [u8],
    ways: &'a mut [Way],
}

/// All that goes into a chart besides her memory.
pub(super) struct Situation<'a> {
    pub(super) here: Offset,
    pub(super) now: u32,
    pub(super) rivals: &'a Rivals,
    /// Cells this way are worth a little more, in 256ths at the chart's edge.
    pub(super) leaning: Offset,
    pub(super) tuning: &'a Tuning,
}

impl<'a> Chart<'a> {
    /// Charts the terrain. `storage` has [`LAYERS`] bytes for each cell of the frame.
    pub(super) fn new(frame: Frame, memory: &Memory<impl Pool>, storage: &'a mut [u8]) -> Self {
        let (ground, rest) = storage.split_at_mut(frame.area());
        let (curve, rest) = rest.split_at_mut(frame.area());
        let (worth, rest) = rest.split_at_mut(frame.area());
        let (beaten, rest) = rest.split_at_mut(frame.area());
        let (held, rest) = rest.split_at_mut(frame.area());
        let ways = &mut rest.as_chunks_mut().0[..frame.area()];
        frame.places().enumerate().for_each(|(at, place)| {
            let known = memory.get(frame.cell(place));
            ground[at] = match known.terrain() {
                Some(Terrain::Land) => IS_LAND,
                Some(Terrain::Water) => IS_WATER,
                Some(Terrain::Mountain) => IS_MOUNTAIN,
                None => u8::MAX,
            };
            // The distance for now, and its worth once the curves are known.
            held[at] =
                known.nearest_squared().map_or(u8::MAX, |squared| quarters(squared, frame.stride));
        });
        // An unknown cell is guessed to be like the nearest known one, which carries a coast on.
        transform::spread_least(ground, frame.side, GUESS);
        Self { frame, ground, curve, worth, beaten, held, ways }
    }

    /// How many guessed land cells lie right beside known land.
    pub(super) fn frontier(&self) -> u32 {
        self.ground.iter().filter(|&&ground| ground == IS_LAND + 2 * GUESS).count() as u32
    }

    pub(super) fn is_mountain(&self, at: usize) -> bool {
        self.ground[at] == IS_MOUNTAIN
    }

    /// Whether a cell is land or is guessed to be. Ridges are thin, so there is land behind one.
    #[inline]
    pub(super) fn may_be_land(&self, at: usize) -> bool {
        match self.ground[at] % GUESS {
            IS_WATER => false,
            IS_MOUNTAIN => self.ground[at] != IS_MOUNTAIN,
            _ => true,
        }
    }

    /// Whether a cell has water beside it, known or guessed.
    pub(super) fn is_on_shore(&self, place: Offset) -> bool {
        let mut beside =
            Direction::ALL.iter().filter_map(|to| self.frame.index(place + to.offset()));
        beside.any(|at| self.ground[at] % GUESS == IS_WATER)
    }

    /// The worth of seeing a cell from a distance in quarters.
    #[inline]
    pub(super) fn value(odds: &Odds, [curve, worth, beaten]: [u8; 3], distance: u8) -> u8 {
        let chance = odds.table[usize::from(curve.wrapping_add(distance))];
        if distance < beaten { ((u16::from(chance) * u16::from(worth)) >> 8) as u8 } else { 0 }
    }

    pub(super) fn appraise(&mut self, odds: &Odds, situation: &Situation<'_>) {
        self.choose_curves();
        self.find_rivals_claims(situation);
        self.weigh(situation);
        for at in 0..self.frame.area() {
            let layers = [self.curve[at], self.worth[at], self.beaten[at]];
            self.held[at] = Self::value(odds, layers, self.held[at]);
        }
    }

    fn choose_curves(&mut self) {
        let Frame { side, radius, stride, .. } = self.frame;
        for at in 0..self.frame.area() {
            self.ways[at] = if self.may_be_land(at) { SOURCE } else { FAR };
        }
        transform::spread_ways(self.ways, side, radius + 1, |_| true);
        // On a coarse chart the true shore is somewhere short of the nearest charted land.
        let slack = if stride > 1 { 2 } else { 0 };
        for (curve, &way) in self.curve.iter_mut().zip(&*self.ways) {
            let least = quarters(transform::squared(way), 1).saturating_sub(slack).min(SHORE);
            *curve = if way == SOURCE { LAND } else { SHORE - least };
        }
    }

    fn find_rivals_claims(&mut self, situation: &Situation<'_>) {
        let frame = self.frame;
        let footprints = situation.rivals.footprints();
        let mut footprints =
            footprints.filter_map(|cell| frame.index(frame.locate(cell))).peekable();
        if footprints.peek().is_none() {
            return self.beaten.fill(DISTANCES as u8);
        }
        self.ways.fill(FAR);
        footprints.for_each(|at| self.ways[at] = SOURCE);
        for trail in situation.rivals.trails() {
            for at in presumed_steps(self, trail, situation) {
                self.ways[usize::from(at)] = SOURCE;
            }
        }
        let ground = &*self.ground;
        transform::spread_ways(self.ways, frame.side, frame.radius, |at| ground[at] != IS_MOUNTAIN);
        for (beaten, &way) in self.beaten.iter_mut().zip(&*self.ways) {
            *beaten = quarters(transform::squared(way), 1).min(DISTANCES as u8);
        }
    }

    fn weigh(&mut self, &Situation { here, now, rivals, leaning, tuning }: &Situation<'_>) {
        let side = self.frame.side;
        for (top, left) in (0..side)
            .step_by(BLOCK)
            .flat_map(|top| (0..side).step_by(BLOCK).map(move |left| (top, left)))
        {
            let middle =
                self.frame.cell(Offset::new((left + BLOCK / 2) as i32, (top + BLOCK / 2) as i32));
            let wake =
                if rivals.have_been_seen() { rivals.wake(middle, here, now, tuning) } else { 0 };
            let way = middle - here;
            let favour =
                (way.x * leaning.x + way.y * leaning.y) / (side as i32 / 2 * self.frame.stride);
            let worth = |kind: u32, written_off: u32| {
                let left = 256u32.saturating_sub(wake * written_off / 256);
                (kind * left / 256 * (256 + favour).max(0) as u32 / 256).min(255) as u8
            };
            let known = [
                worth(PAR, tuning.wake_land),
                worth(tuning.water, tuning.wake_water),
                worth(tuning.mountain, tuning.wake_land),
            ];
            let guessed = [
                worth(tuning.guessed_land, tuning.wake_land),
                worth(tuning.guessed_water, tuning.wake_water),
            ];
            for row in top..side.min(top + BLOCK) {
                for at in row * side + left..row * side + side.min(left + BLOCK) {
                    let ground = self.ground[at];
                    self.worth[at] = known
                        .get(usize::from(ground))
                        .copied()
                        .unwrap_or(guessed[usize::from(ground % GUESS == IS_WATER)]);
                }
            }
        }
    }
}
