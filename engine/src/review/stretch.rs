//! Finds the stretch of a game in which something is at its densest.

use crate::Position;

#[derive(Clone, Copy, Default)]
pub(super) struct Stretch {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) place: Position,
    /// How many of its hours the thing took.
    pub(super) hours: u32,
}

impl Stretch {
    /// It is above zero while the thing takes over a third of the time.
    pub(super) fn merit(&self) -> i32 {
        3 * self.hours as i32 - (self.to - self.from) as i32
    }
}

/// Takes the occurrences in order.
#[derive(Clone, Copy, Default)]
pub(super) struct Densest {
    longest: Option<u32>,
    latest: Stretch,
    pub(super) best: Stretch,
}

impl Densest {
    /// Limits the length, since a much longer walk has no one place.
    pub(super) fn of_a_walk(game_hours: u32) -> Self {
        Self { longest: Some((game_hours / 8).max(80)), ..Self::default() }
    }

    #[inline]
    pub(super) fn add(&mut self, from: u32, to: u32, place: Position) {
        let alone = Stretch { from, to, place, hours: to - from };
        let joined = Stretch { to, hours: self.latest.hours + alone.hours, ..self.latest };
        let is_short = self.longest.is_none_or(|longest| to - joined.from <= longest);
        self.latest = if is_short && joined.merit() > alone.merit() { joined } else { alone };
        if self.latest.merit() > self.best.merit() {
            self.best = self.latest;
        }
    }
}
