//! Guesses how large the island is and how crowded, from all that has been seen.

use explorandum_core::{Briefing, Observation, Terrain};

use super::Tuning;
use super::frame::quarters;
use super::odds::survival;
use crate::memory::{Memory, Pool};

const BANDS: usize = 32;

/// For the estimate alone, in sixteenths of the rivals' trail density, fitted to generated games: a
/// hazard for land and more for each cell of distance, and one for cells that cannot be walked on.
const LAND_HAZARDS: [u64; 2] = [5, 20];
const SHORE_HAZARD: u64 = 30;

#[derive(Clone, Debug, Default)]
pub(super) struct Census {
    land: u32,
    impassable: u32,
    /// By her nearest sighting, in whole cells.
    land_by_distance: [u32; BANDS],
    /// From 0 when no land near her borders the unknown, to 256.
    pub(super) openness: u32,
}

impl Census {
    /// Counts what `memory` does not know yet, and says whether there was any.
    pub(super) fn observe(
        &mut self,
        memory: &Memory<impl Pool>,
        observation: &Observation<'_>,
    ) -> bool {
        let mut has_news = false;
        observation.view.cells().for_each(|(offset, terrain)| {
            let before = memory.get(observation.position + offset).nearest_squared();
            has_news |= before.is_none();
            let now = offset.length_squared();
            if before.is_none_or(|before| now < before) {
                self.count(terrain, before, now);
            }
        });
        has_news
    }

    /// A sighting from `now` that is nearer than any `before`. Both are squared.
    fn count(&mut self, terrain: Terrain, before: Option<u32>, now: u32) {
        let band = |squared| usize::from(quarters(squared, 1) / 4).min(BANDS - 1);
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
        if terrain == Terrain::Land {
            add(&mut self.land_by_distance[band(now)]);
        }
    }

    /// How many of the cells that she has seen she expects to own at the end.
    pub(super) fn expected_cells(&self, briefing: &Briefing, tuning: &Tuning) -> u64 {
        let trail =
            ((self.density(briefing, tuning) * u64::from(briefing.hours.0 / 2)) >> 8).min(1 << 26);
        let kept =
            |cells: u32, hazard: u64| u64::from(cells) * (survival(trail * hazard / 16) >> 16);
        let land = (0..)
            .zip(self.land_by_distance)
            .map(|(distance, cells)| kept(cells, LAND_HAZARDS[0] + LAND_HAZARDS[1] * distance));
        (land.sum::<u64>() + kept(self.impassable, SHORE_HAZARD)) >> 16
    }

    /// The island's land, seen and presumed.
    pub(super) fn area(&self, tuning: &Tuning) -> u64 {
        let land = u64::from(self.land.max(1));
        let unseen =
            u64::from(tuning.unseen_land) + land * u64::from(tuning.unseen_land_factor) / 256;
        land + unseen * u64::from(self.openness) / 256
    }

    /// Rivals for each 2^24 cells of land.
    pub(super) fn density(&self, briefing: &Briefing, tuning: &Tuning) -> u64 {
        ((briefing.players.saturating_sub(1) as u64) << 24) / self.area(tuning)
    }
}
