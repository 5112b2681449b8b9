//! Tells when there is no land left to stand on.
//!
//! A search cannot tell that on an island with more cells than it has slots.

use explorandum_core::{Direction, Observation, Offset};

use crate::memory::{Memory, Pool};

/// The bot gives up after this many hours without progress, for each cell of the rectangle that it
/// has walked. It is time to stand on every cell four times.
const HOURS_PER_CELL: u64 = 8;
/// A smaller rectangle counts as this many cells, so that a slow start does not end the game.
const MIN_AREA: u64 = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Progress {
    /// The land cells that have not been walked and lie beside one that has.
    border: u32,
    /// The area of the walk's rectangle.
    area: u64,
    /// The hour at which the area last grew, or the bot last stood on a cell that it knows to be
    /// new.
    progress_at: u32,
}

impl Progress {
    /// Records a turn, before `memory` has. `extent` is the width and height of the walk.
    pub(super) fn observe(
        &mut self,
        memory: &Memory<impl Pool>,
        observation: &Observation<'_>,
        extent: Offset,
    ) {
        let area =
            (u64::from(extent.x.unsigned_abs()) + 1) * (u64::from(extent.y.unsigned_abs()) + 1);
        if area > self.area {
            (self.area, self.progress_at) = (area, observation.hour.0);
        }
        let here = observation.position;
        let is_walked = |cell: Offset| memory.get(cell).is_walked();
        if is_walked(here) {
            return;
        }
        if !memory.has_forgotten() {
            self.progress_at = observation.hour.0;
        }
        let is_beside_walked =
            |cell: Offset| Direction::ALL.iter().any(|to| is_walked(cell + to.offset()));
        let land = observation.around.open().map(|to| here + to.offset());
        let added = land.filter(|&cell| !is_walked(cell) && !is_beside_walked(cell)).count();
        self.border =
            self.border.saturating_add(added as u32).saturating_sub(is_beside_walked(here).into());
    }

    pub(super) fn is_finished(&self, memory: &Memory<impl Pool>, now: u32) -> bool {
        let idle_hours = u64::from(now.saturating_sub(self.progress_at));
        (self.border == 0 && !memory.has_forgotten())
            || idle_hours / HOURS_PER_CELL > self.area.max(MIN_AREA)
    }
}
