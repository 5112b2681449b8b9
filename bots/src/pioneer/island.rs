//! Running totals of what was seen and walked, and guesses from them at how large and crowded the
//! island is.

use explorandum_core::{Briefing, Observation, Offset, Range, Terrain};

use crate::memory::{Memory, Pool};

const BANDS: usize = 32;

/// Land that is presumed to lie beyond an open frontier, besides as much again as was seen.
const UNSEEN_LAND: u32 = 1000;

/// Hazard rates for `expected_cells`, in sixteenths of the rivals' trail density, fitted to
/// generated games: a base for land and an increment for each cell of distance, and a rate for
/// impassable cells.
const LAND_HAZARDS: [u64; 2] = [5, 20];
const SHORE_HAZARD: u64 = 30;

#[derive(Clone, Debug, Default)]
pub(super) struct IslandStats {
    pub(super) land: u32,
    pub(super) impassable: u32,
    pub(super) mountains: u32,
    /// The north-west and south-east corners of the walk.
    bounds: [Offset; 2],
    /// The land cells, counted by the distance of their nearest sighting in whole cells.
    land_by_distance: [u32; BANDS],
    /// How much unexplored land is near: from 0 when no land nearby borders the unknown, to 256.
    pub(super) openness: u32,
}

impl IslandStats {
    /// Counts what `memory` does not know yet, and says whether there was any.
    pub(super) fn observe(
        &mut self,
        memory: &Memory<impl Pool>,
        observation: &Observation<'_>,
    ) -> bool {
        let (Offset { x, y }, [low, high]) = (observation.position, self.bounds);
        self.bounds =
            [Offset::new(low.x.min(x), low.y.min(y)), Offset::new(high.x.max(x), high.y.max(y))];
        let mut saw_something_new = false;
        observation.view.cells().for_each(|(offset, terrain)| {
            let before = memory.get(observation.position + offset).nearest_squared();
            saw_something_new |= before.is_none();
            let now = offset.length_squared();
            if before.is_none_or(|before| now < before) {
                self.count(terrain, before, now);
            }
        });
        saw_something_new
    }

    /// Counts a sighting from the distance `now`, which is nearer than any `before`. Both are
    /// squared.
    fn count(&mut self, terrain: Terrain, before: Option<u32>, now: u32) {
        let band = |squared| (u32::isqrt(squared) as usize).min(BANDS - 1);
        let add = |count: &mut u32| *count = count.saturating_add(1);
        match (terrain, before) {
            (Terrain::Land, Some(before)) => {
                self.land_by_distance[band(before)] =
                    self.land_by_distance[band(before)].saturating_sub(1)
            }
            (Terrain::Land, None) => add(&mut self.land),
            (_, None) => add(&mut self.impassable),
            (_, Some(_)) => {}
        }
        if terrain == Terrain::Mountain && before.is_none() {
            add(&mut self.mountains);
        }
        if terrain == Terrain::Land {
            add(&mut self.land_by_distance[band(now)]);
        }
    }

    /// How many of the cells that it has seen the explorer expects to own at the end.
    pub(super) fn expected_cells(&self, briefing: &Briefing) -> u64 {
        let density = ((briefing.players.saturating_sub(1) as u64) << 24) / u64::from(self.area());
        let trail = ((density * u64::from(briefing.hours.0 / 2)) >> 8).min(1 << 26);
        let kept =
            |cells: u32, hazard: u64| u64::from(cells) * (survival(trail * hazard / 16) >> 16);
        let land = (0..)
            .zip(self.land_by_distance)
            .map(|(distance, cells)| kept(cells, LAND_HAZARDS[0] + LAND_HAZARDS[1] * distance));
        (land.sum::<u64>() + kept(self.impassable, SHORE_HAZARD)) >> 16
    }

    /// The island's land, seen and presumed.
    pub(super) fn area(&self) -> u32 {
        let land = self.land.clamp(1, 1 << 30);
        land + (u64::from(UNSEEN_LAND + land) * u64::from(self.openness) / 256) as u32
    }

    /// The corners of a rectangle that holds every cell that has been seen or has been a neighbour.
    pub(super) fn explored(&self, range: Range) -> [Offset; 2] {
        let margin = range.radius().max(1) as i32;
        [
            self.bounds[0] + Offset::new(-margin, -margin),
            self.bounds[1] + Offset::new(margin, margin),
        ]
    }

    /// The width and height of the walk.
    pub(super) fn extent(&self) -> Offset {
        self.bounds[1] - self.bounds[0]
    }

    pub(super) fn middle(&self) -> Offset {
        self.bounds[0] + Offset::new(self.extent().x / 2, self.extent().y / 2)
    }
}

/// The chance, in 2^-32, of escaping a hazard that is in 65,536ths. It falls more slowly than an
/// exponential, because the hazard is itself a guess.
fn survival(hazard: u64) -> u64 {
    let root = (1 << 40) / ((1 << 16) + hazard / 2);
    (root * root) >> 16
}
