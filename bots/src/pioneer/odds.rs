//! The chance of keeping a cell, by how near she came to it.

use explorandum_core::{Briefing, Hour};

use super::Tuning;

/// Distances are in quarters of a chart cell, and stay below this.
pub(super) const DISTANCES: usize = 64;

/// Where each curve starts in the table. A cell that cannot be walked on is judged by how much
/// nearer one could have come, so its index is `SHORE` plus the distance less the least possible.
pub(super) const SHORE: u8 = DISTANCES as u8;
pub(super) const LAND: u8 = 2 * DISTANCES as u8;

const ONE: u64 = 1 << 16;

#[derive(Clone, Debug)]
pub(super) struct Odds {
    /// Scaled so that the best chance is 255.
    pub(super) table: [u8; 256],
}

impl Odds {
    /// `density` is rivals for each 2^24 cells of land, and `stride` the side of a chart cell.
    pub(super) fn new(
        briefing: &Briefing,
        now: Hour,
        density: u64,
        stride: u32,
        tuning: &Tuning,
    ) -> Self {
        let factor = |value: u64, by: u32| value * u64::from(by) / 256;
        let [past, whole] =
            [now, briefing.hours].map(|hour| u64::from(hour.0.min(Hour::LIMIT.0)) / 2);
        // The rivals' steps for each cell of land, and for each cell of the island's width.
        let [trail_so_far, trail] =
            [past, whole].map(|steps| ((density * steps) >> 8).min(ONE << 10));
        let across = (density * briefing.players.saturating_sub(1) as u64 * 256).isqrt();
        let [traffic_so_far, traffic] =
            [past, whole].map(|steps| factor(across * steps, tuning.shore_traffic).min(ONE << 10));

        let land = |quarters: u64| {
            survival(
                factor(trail * quarters / 4, tuning.land_slope)
                    + factor(trail_so_far, tuning.land_tie),
            )
        };
        let shore = |quarters: u64| {
            let beaten = traffic.saturating_sub(traffic_so_far) * 64 * quarters
                / (64 * quarters + u64::from(tuning.shore_margin) + 1);
            let inland = factor(trail * quarters / 4, tuning.shore_slope)
                + factor(trail_so_far, tuning.land_tie) / 2;
            survival(traffic_so_far + beaten + inland)
        };
        let best = land(0).max(shore(0)).max(1);
        let table = core::array::from_fn(|index| {
            let beyond = |start: u8| (index.saturating_sub(start.into()) * stride as usize) as u64;
            let chance =
                if index < usize::from(LAND) { shore(beyond(SHORE)) } else { land(beyond(LAND)) };
            (255 * chance / best) as u8
        });
        Self { table }
    }
}

/// The chance, in 2^-32, of escaping a hazard that is in 65,536ths. It falls more slowly than an
/// exponential, because the hazard is itself a guess.
pub(super) fn survival(hazard: u64) -> u64 {
    let root = (ONE << 24) / (ONE + hazard / 2);
    (root * root) >> 16
}
