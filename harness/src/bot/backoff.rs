//! Decides whether to spin for a bot's answer before blocking.
//!
//! Waking a thread takes longer than a fast bot's whole turn, but spinning wastes a processor on a
//! slow bot. So each spin that times out doubles the number of turns without one.

use std::time::Duration;

pub(super) const MAX_SPIN: Duration = Duration::from_micros(100);
const MAX_SKIPPED_TURNS: u32 = 1024;

#[derive(Default)]
pub(super) struct SpinBackoff {
    skip: u32,
    skips_left: u32,
}

impl SpinBackoff {
    /// Returns whether to spin on this turn. Call it once per turn.
    pub(super) fn should_spin(&mut self) -> bool {
        let is_due = self.skips_left == 0;
        self.skips_left = self.skips_left.saturating_sub(1);
        is_due
    }

    pub(super) fn record(&mut self, was_in_time: bool) {
        self.skip = if was_in_time { 0 } else { (2 * self.skip + 1).min(MAX_SKIPPED_TURNS) };
        self.skips_left = self.skip;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spins_in_10_000_turns(is_quick: bool) -> usize {
        let mut backoff = SpinBackoff::default();
        let mut turn = || backoff.should_spin().then(|| backoff.record(is_quick));
        (0..10_000).filter_map(|_| turn()).count()
    }

    #[test]
    fn it_spins_often_only_for_a_quick_bot() {
        assert_eq!([true, false].map(spins_in_10_000_turns), [10_000, 18]);
    }
}
