//! Measures a bot's own time: wall time while an answer is pending, less time without a processor.
//!
//! The scheduler is sampled only once [`SAMPLE_INTERVAL`] has passed, so a fast turn has no overhead.

use std::time::{Duration, Instant};

use crate::os::ProcessorTime;

pub(super) const SAMPLE_INTERVAL: Duration = Duration::from_millis(50);
/// A wait that overruns its timeout by this much means that the harness was suspended.
const SUSPENSION: Duration = Duration::from_millis(20);
/// Past this overrun, the whole wait is excluded. A smaller one can be timer slack, as on macOS,
/// and a sleeping bot must still time out.
const LONG_SUSPENSION: Duration = Duration::from_millis(250);
const QUEUE_POLL: Duration = Duration::from_millis(5);
/// The stopped time that is excluded per game. Without a limit, a bot could stop itself for ever.
const STOP_ALLOWANCE: Duration = Duration::from_secs(10);

/// The time of one answer, and of any fast answers just before it.
#[derive(Clone, Copy, Default)]
struct Span {
    elapsed: Duration,
    /// The part of `elapsed` that the earlier answers took.
    carried: Duration,
    /// The part of `elapsed` that samples cover.
    sampled: Duration,
    excluded: Duration,
    busy: Duration,
    /// The length of the waits that overran since the last sample. `overrun` is by how much.
    overrun_waits: Duration,
    overrun: Duration,
    is_queued: bool,
}

impl Span {
    fn own(&self) -> Duration {
        self.elapsed.saturating_sub(self.excluded).max(self.busy).min(self.elapsed)
    }
}

pub(super) struct Clock {
    earlier: Duration,
    span: Span,
    stopped: Duration,
    mark: Instant,
}

impl Clock {
    pub(super) fn new() -> Self {
        let zero = Duration::ZERO;
        Self { earlier: zero, span: Span::default(), stopped: zero, mark: Instant::now() }
    }

    /// Starts timing an answer.
    pub(super) fn start(&mut self, now: Instant) {
        self.span.carried = self.span.elapsed;
        self.mark = now;
    }

    /// Adds the time up to `now`, during which the harness waited with a timeout of `planned`.
    pub(super) fn lap(&mut self, now: Instant, planned: Duration) {
        let lap = now - std::mem::replace(&mut self.mark, now);
        self.span.elapsed += lap;
        if lap > planned + SUSPENSION {
            self.span.overrun_waits +=
                if lap > planned + LONG_SUSPENSION { lap } else { lap - planned };
            self.span.overrun += lap - planned;
        }
    }

    pub(super) fn needs_sample(&self) -> bool {
        self.span.elapsed - self.span.sampled >= SAMPLE_INTERVAL || !self.span.overrun.is_zero()
    }

    /// Returns whether this answer has taken long enough to need a final sample.
    pub(super) fn is_running_long(&self) -> bool {
        !self.span.sampled.is_zero() || self.needs_sample()
    }

    /// Adds a scheduler sample. With `has_answered`, the answer may have been ready for some time.
    pub(super) fn add_sample(&mut self, sample: ProcessorTime, has_answered: bool) {
        let span = &mut self.span;
        let is_first = span.sampled.is_zero();
        let unsampled = span.elapsed - std::mem::replace(&mut span.sampled, span.elapsed);
        let mut excluded = sample.queued;
        if is_first || has_answered {
            excluded += sample.harness_queued;
        }
        let overrun_waits = std::mem::take(&mut span.overrun_waits);
        if std::mem::take(&mut span.overrun) > sample.harness_queued + SUSPENSION {
            excluded += overrun_waits;
        } else if sample.is_stopped && self.stopped < STOP_ALLOWANCE {
            self.stopped += unsampled;
            excluded += unsampled;
        }
        // The first sample also covers time in which no answer was pending.
        span.excluded = span.elapsed.min(span.excluded + excluded);
        span.busy = span.elapsed.min(span.busy + sample.busy);
        span.is_queued = sample.is_queued;
    }

    /// Ends the timing of an answer, and deducts `transit`, its serial transmission time.
    pub(super) fn stop(&mut self, transit: Duration) {
        if !self.span.sampled.is_zero() || !transit.is_zero() {
            self.earlier += std::mem::take(&mut self.span).own().saturating_sub(transit);
        }
    }

    /// Returns what is left of `limit` for this answer. It never runs out while the bot is in the run queue.
    pub(super) fn time_left(&self, limit: Duration) -> Duration {
        let left = limit.saturating_sub(self.span.own().saturating_sub(self.span.carried));
        if self.is_queued() { left.max(QUEUE_POLL) } else { left }
    }

    pub(super) fn this_game(&self) -> Duration {
        self.earlier + self.span.own()
    }

    /// Returns whether the bot is in the run queue, where its wait is not yet in any sample.
    pub(super) fn is_queued(&self) -> bool {
        self.span.is_queued
    }

    /// Returns whether the bot spent most of this answer's time on a processor.
    pub(super) fn was_busy(&self) -> bool {
        2 * self.span.busy > self.span.own()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    /// Returns the milliseconds charged for waits of these lengths, each followed by its sample.
    fn charged(waits: impl IntoIterator<Item = (u64, ProcessorTime)>) -> u128 {
        let mut clock = Clock::new();
        for (length, sample) in waits {
            clock.lap(clock.mark + ms(length), SAMPLE_INTERVAL);
            clock.add_sample(sample, false);
        }
        clock.stop(Duration::ZERO);
        clock.this_game().as_millis()
    }

    fn did(busy: u64, queued: u64) -> ProcessorTime {
        ProcessorTime { busy: ms(busy), queued: ms(queued), ..ProcessorTime::default() }
    }

    #[test]
    fn work_and_sleep_count_and_the_queue_does_not() {
        assert_eq!(charged([(50, did(50, 0)); 4]), 200);
        assert_eq!(charged([(50, did(0, 0)); 4]), 200);
        assert_eq!(charged([(50, did(10, 40)); 4]), 40);
        assert_eq!(charged([(50, did(0, 0)), (50, did(0, 0)), (50, did(10, 140))]), 10);
    }

    #[test]
    fn threads_that_queue_behind_each_other_gain_nothing() {
        assert_eq!(charged([(50, did(50, 300)); 4]), 200);
    }

    #[test]
    fn waiting_between_turns_buys_no_time_beyond_the_first_reading() {
        assert_eq!(charged([(50, did(0, 9000)), (50, did(0, 0)), (50, did(0, 0))]), 100);
    }

    #[test]
    fn a_suspension_is_free_unless_the_bot_worked_through_it() {
        assert_eq!(charged([(50, did(50, 0)), (3000, did(20, 0))]), 70);
        assert_eq!(charged([(50, did(50, 0)), (3000, did(3000, 0))]), 3050);
        let harness_was_queued = ProcessorTime { harness_queued: ms(950), ..did(0, 0) };
        assert_eq!(charged([(50, did(0, 0)), (1000, harness_was_queued)]), 1050);
    }

    #[test]
    fn a_lazy_timer_does_not_save_a_sleeping_bot() {
        assert_eq!(charged([(150, did(0, 0)); 4]), 200);
    }

    #[test]
    fn a_stopped_bot_is_waited_for_but_not_for_ever() {
        let stopped = ProcessorTime { is_stopped: true, ..did(0, 0) };
        assert_eq!(charged([(50, stopped); 200]), 0);
        assert_eq!(charged([(50, stopped); 220]), 1000);
    }
}
