//! Guesses how large the island is and how crowded, from all that has been seen.

use explorandum_core::{Briefing, Observation, Terrain};

use super::Tuning;
use crate::memory::{Memory, Pool};

#[derive(Clone, Debug, Default)]
pub(super) struct Census {
    pub(super) land: u32,
    mountains: u32,
    /// Land cells in sight, summed over the hours.
    watched: u64,
    pub(super) meetings: u32,
    last_hour: u32,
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
        let (mut in_sight, mut has_news) = (0, false);
        observation.view.cells().for_each(|(offset, terrain)| {
            let is_new = !memory.get(observation.position + offset).is_seen();
            has_news |= is_new;
            in_sight += u64::from(terrain == Terrain::Land);
            self.land = self.land.saturating_add(u32::from(is_new && terrain == Terrain::Land));
            self.mountains =
                self.mountains.saturating_add(u32::from(is_new && terrain == Terrain::Mountain));
        });
        let hours = observation.hour.0.saturating_sub(self.last_hour).min(3);
        self.watched += in_sight * u64::from(hours);
        self.last_hour = observation.hour.0;
        has_news
    }

    /// The island's land, seen and presumed.
    pub(super) fn area(&self, tuning: &Tuning) -> u64 {
        let land = u64::from(self.land.max(1));
        let unseen =
            u64::from(tuning.unseen_land) + land * u64::from(tuning.unseen_land_factor) / 256;
        land + unseen * u64::from(self.openness) / 256
    }

    /// Rivals for each 2^24 cells of land: the guess from the area, corrected by how often she meets
    /// one.
    pub(super) fn density(&self, briefing: &Briefing, tuning: &Tuning) -> u64 {
        let rivals = briefing.players.saturating_sub(1) as u64;
        let prior = u64::from(tuning.prior_meetings.max(1));
        let swept =
            self.watched * u64::from(tuning.watch_rate) / u64::from(briefing.range.radius() + 1);
        let meetings = prior + 256 * u64::from(self.meetings.min(1 << 20));
        let density = (meetings * rivals << 24) / (prior * self.area(tuning) + swept * rivals);
        density.min((rivals << 24) / u64::from(self.land.max(1)))
    }

    /// The share of mountains in the dry ground, in 256ths.
    pub(super) fn obstruction(&self) -> u32 {
        (256 * u64::from(self.mountains) / (u64::from(self.land) + u64::from(self.mountains) + 1))
            as u32
    }
}
