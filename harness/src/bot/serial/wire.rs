//! A serial port, with byte counts from which transmission time is deducted from the bot's time.

use std::time::{Duration, Instant};

use crate::os::Port;

/// Opening a port resets many boards, and so may a change of its settings. A byte within this time
/// could keep the board in its boot loader: an Arduino Mega's waits 0.9 s for one.
pub(super) const BOOT_TIME: Duration = Duration::from_millis(1500);

/// A byte takes a start bit, eight data bits and a stop bit.
const BITS_PER_BYTE: u64 = 10;

/// Transmission time is deducted for this much of a reply, which is the limit on a turn's notes.
const MAX_FREE_REPLY: usize = 16 << 10;

#[derive(Debug, Default)]
pub(crate) struct Wire {
    pub(crate) port: Port,
    pub(super) opened: Option<Instant>,
    /// Whether the board failed its last game, and may still answer that game's last line.
    pub(crate) has_pending_answer: bool,
    /// The length of an unanswered line, such as `end`, that may still be queued before the latest.
    ahead: usize,
    sent: usize,
    received: usize,
}

impl Wire {
    pub(crate) fn new(port: Port) -> Self {
        Self { port, opened: Some(Instant::now()), ..Self::default() }
    }

    /// Starts counting for a new line of this length.
    pub(crate) fn count_sent(&mut self, length: usize) {
        self.ahead = if self.received == 0 { self.sent } else { 0 };
        (self.sent, self.received) = (length, 0);
    }

    pub(crate) fn count_received(&mut self, length: usize) {
        self.received = self.received.saturating_add(length).min(MAX_FREE_REPLY);
    }

    /// Returns the transmission time of the latest line and of what was received since.
    pub(crate) fn transit(&self, baud: u32) -> Duration {
        time_to_transmit(self.ahead + self.sent + self.received, baud)
    }
}

pub(crate) fn time_to_transmit(bytes: usize, baud: u32) -> Duration {
    Duration::from_secs(bytes as u64 * BITS_PER_BYTE) / baud.max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_count_and_babble_only_up_to_a_bound() {
        let mut wire = Wire::default();
        wire.count_sent(100);
        wire.count_received(20);
        assert_eq!(wire.transit(1200), Duration::from_secs(1));
        wire.count_received(usize::MAX);
        assert_eq!(wire.transit(1200), time_to_transmit(100 + MAX_FREE_REPLY, 1200));
    }
}
