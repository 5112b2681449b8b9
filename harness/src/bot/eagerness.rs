//! Whether to look for an answer a few times before sleeping until it comes.
//!
//! Waking a thread takes longer than a quick bot's whole turn. Looking wastes a processor on any other
//! bot, so each time that it is in vain, it is left out for twice as many turns.

use std::time::Duration;

pub(super) const LONGEST_LOOK: Duration = Duration::from_micros(100);
const LONGEST_REST: u32 = 1024;

#[derive(Default)]
pub(super) struct Eagerness {
    rest: u32,
    rest_left: u32,
}

impl Eagerness {
    /// Asked once a turn.
    pub(super) fn is_worth_looking(&mut self) -> bool {
        let is_rested = self.rest_left == 0;
        self.rest_left = self.rest_left.saturating_sub(1);
        is_rested
    }

    pub(super) fn learn(&mut self, was_in_time: bool) {
        self.rest = if was_in_time { 0 } else { (2 * self.rest + 1).min(LONGEST_REST) };
        self.rest_left = self.rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn looks_in_10_000_turns(is_quick: bool) -> usize {
        let mut eagerness = Eagerness::default();
        let mut turn = || eagerness.is_worth_looking().then(|| eagerness.learn(is_quick));
        (0..10_000).filter_map(|_| turn()).count()
    }

    #[test]
    fn only_a_quick_bot_is_looked_for_often() {
        assert_eq!([true, false].map(looks_in_10_000_turns), [10_000, 18]);
    }
}
