//! Retries a game that timed out, with the machine to itself.

use std::sync::{PoisonError, RwLock};

pub(super) struct TimeoutRetry {
    games: RwLock<()>,
    /// Whether to retry. That is needed where the system does not report time in the run queue,
    /// since a timeout may then be caused by the other games.
    checks_timeouts: bool,
}

impl TimeoutRetry {
    pub(super) fn new(checks_timeouts: bool) -> Self {
        Self { games: RwLock::default(), checks_timeouts }
    }

    pub(super) fn play<T>(
        &self,
        mut game: impl FnMut() -> T,
        has_a_timeout: impl Fn(&T) -> bool,
    ) -> T {
        let shared = self.games.read().unwrap_or_else(PoisonError::into_inner);
        let result = game();
        drop(shared);
        if !self.checks_timeouts || !has_a_timeout(&result) {
            return result;
        }
        let _alone = self.games.write().unwrap_or_else(PoisonError::into_inner);
        game()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
    use std::thread;

    use super::*;

    /// Counts the timeouts of four games that start together, where a game times out unless it runs alone.
    fn timeouts(checks_timeouts: bool) -> usize {
        let retry = TimeoutRetry::new(checks_timeouts);
        let running = AtomicU32::new(0);
        let attempts = AtomicU32::new(0);
        let all_four = Barrier::new(4);
        let game = || {
            let is_first = attempts.fetch_add(1, SeqCst) < 4;
            running.fetch_add(1, SeqCst);
            is_first.then(|| all_four.wait());
            let has_company = running.load(SeqCst) > 1;
            is_first.then(|| all_four.wait());
            running.fetch_sub(1, SeqCst);
            has_company
        };
        thread::scope(|scope| {
            let games = [(); 4].map(|()| scope.spawn(|| retry.play(game, |&is_late| is_late)));
            games.into_iter().map(|game| usize::from(game.join().unwrap())).sum()
        })
    }

    #[test]
    fn a_timeout_counts_only_if_it_comes_again_alone() {
        assert_eq!((timeouts(false), timeouts(true)), (4, 0));
    }
}
