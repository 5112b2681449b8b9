//! Sends and receives a bot's lines, with timeouts and bounded buffers.

use std::collections::VecDeque;
use std::fmt::{Display, Write};
use std::time::{Duration, Instant};

use super::backoff::{MAX_SPIN, SpinBackoff};
use super::clock::{Clock, SAMPLE_INTERVAL};
use super::log::Log;
use super::serial::time_to_transmit;
use super::transport::Transport;
use crate::os::{Exit, Interest};

/// A bot may write this much to stdout before an answer.
pub(super) const MAX_BEFORE_ANSWER: usize = 1 << 20;

/// The most unread input that a bot may have. Past it, the bot gets `BACKLOG_TIMEOUT` to catch up
/// before its input is closed.
const MAX_BACKLOG: usize = 1 << 20;
const BACKLOG_TIMEOUT: Duration = Duration::from_secs(1);

/// The reason why no line was received.
pub(super) enum ReceiveError {
    TimedOut,
    Flood,
    Closed,
}

/// How long to wait for an answer, not counting serial transmission time.
#[derive(Clone, Copy)]
enum Timeout {
    Never,
    Until(Instant),
    OwnTime(Duration),
}

pub(super) struct Channel {
    pub(super) transport: Transport,
    pub(super) log: Log,
    line: String,
    unsent: VecDeque<u8>,
    inbox: Vec<u8>,
    /// The inbox is consumed up to `taken`, and has no newline between there and `scanned`.
    taken: usize,
    scanned: usize,
    since_sending: usize,
    stderr: Vec<u8>,
    pub(super) clock: Clock,
    timeout: Timeout,
    backoff: SpinBackoff,
    /// The timeout of the latest wait.
    planned: Duration,
    is_late: bool,
    is_hanging_up: bool,
    pub(super) stopped_reading: bool,
}

impl Channel {
    pub(super) fn new(transport: Transport) -> Self {
        Self {
            transport,
            log: Log::default(),
            line: String::new(),
            unsent: VecDeque::new(),
            inbox: Vec::new(),
            taken: 0,
            scanned: 0,
            since_sending: 0,
            stderr: Vec::new(),
            clock: Clock::new(),
            timeout: Timeout::Never,
            backoff: SpinBackoff::default(),
            planned: Duration::ZERO,
            is_late: false,
            is_hanging_up: false,
            stopped_reading: false,
        }
    }

    /// Sends a line without waiting for the bot to read it, and starts the clock for the answer.
    pub(super) fn send(&mut self, line: impl Display, limit: Option<Duration>) -> Instant {
        self.transport.resume();
        self.bound_backlog();
        self.line.clear();
        let _ = writeln!(self.line, "{line}");
        self.unsent.extend(self.line.as_bytes());
        if let Some(lease) = self.transport.lease() {
            lease.wire.count_sent(self.line.len());
        }
        let started = Instant::now();
        self.clock.start(started);
        self.timeout = limit.map_or(Timeout::Never, Timeout::OwnTime);
        self.planned = Duration::ZERO;
        self.is_late = false;
        self.since_sending = 0;
        self.flush();
        started
    }

    /// Resends the latest line without restarting the clock, and returns its transmission time.
    pub(super) fn repeat(&mut self) -> Duration {
        self.unsent.extend(self.line.as_bytes());
        self.flush();
        let transmit = |baud| time_to_transmit(self.line.len(), baud);
        self.transport.lease().map(|lease| lease.device.baud).map_or(Duration::ZERO, transmit)
    }

    pub(super) fn set_deadline(&mut self, deadline: Instant) {
        self.timeout = Timeout::Until(deadline);
        self.is_late = false;
    }

    /// Returns the bot's next line, which may have been buffered before the latest `send`.
    pub(super) fn receive(&mut self) -> Result<&[u8], ReceiveError> {
        let mut may_be_there = self.since_sending == 0;
        loop {
            let newline = memchr::memchr(b'\n', &self.inbox[self.scanned..]);
            self.scanned = newline.map_or(self.inbox.len(), |at| self.scanned + at + 1);
            let length = self.scanned - self.taken;
            if self.since_sending + length > MAX_BEFORE_ANSWER {
                return Err(ReceiveError::Flood);
            } else if newline.is_some() {
                self.since_sending += length;
                let start = std::mem::replace(&mut self.taken, self.scanned);
                return Ok(&self.inbox[start..self.scanned - 1]);
            } else if self.transport.has_ended() {
                return Err(ReceiveError::Closed);
            } else if self.is_late {
                return Err(ReceiveError::TimedOut);
            }
            self.inbox.drain(..self.taken);
            (self.scanned, self.taken) = (length, 0);
            if std::mem::take(&mut may_be_there) {
                self.spin_for_answer();
                continue;
            }
            // Poll once more after the deadline, so that a delay in the harness is not blamed on the bot.
            let left = self.time_left();
            self.is_late = left.is_zero();
            self.planned = left.min(SAMPLE_INTERVAL);
            self.pump(true, Some(self.planned));
        }
    }

    fn spin_for_answer(&mut self) {
        let Some(process) = self.transport.process() else { return };
        let known = self.inbox.len();
        // A fast bot on the same core answers before our write returns.
        process.read_stdout(&mut self.inbox);
        if self.inbox.len() > known || !self.backoff.should_spin() {
            return;
        }
        let deadline = Instant::now() + MAX_SPIN;
        let mut is_in_time = true;
        while self.inbox.len() == known && is_in_time {
            std::thread::yield_now();
            process.read_stdout(&mut self.inbox);
            is_in_time = Instant::now() < deadline;
        }
        self.backoff.record(is_in_time);
    }

    pub(super) fn stop_clock(&mut self) {
        self.clock.lap(Instant::now(), self.planned);
        if self.clock.is_running_long() {
            self.clock.add_sample(self.transport.processor_time(), true);
        }
        self.clock.stop(self.transport.transit());
    }

    fn time_left(&mut self) -> Duration {
        let now = Instant::now();
        self.clock.lap(now, self.planned);
        let transit = self.transport.transit();
        let timeout = self.timeout;
        let left = |clock: &Clock| match timeout {
            Timeout::Never => Duration::MAX,
            Timeout::Until(deadline) => (deadline + transit).saturating_duration_since(now),
            Timeout::OwnTime(limit) => clock.time_left(limit + transit),
        };
        if self.clock.needs_sample() || self.clock.is_queued() || left(&self.clock).is_zero() {
            self.clock.add_sample(self.transport.processor_time(), false);
        }
        left(&self.clock)
    }

    /// Returns what the bot wrote after its last newline.
    pub(super) fn unfinished_line(&self) -> &[u8] {
        &self.inbox[self.taken..self.scanned]
    }

    pub(super) fn is_serial(&self) -> bool {
        matches!(self.transport, Transport::Serial(_))
    }

    /// Returns whether the bot's input pipe is full.
    pub(super) fn is_backed_up(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// Closes the bot's input once it is flushed, and returns the deadline for the bot's exit.
    pub(super) fn hang_up(&mut self, grace: Duration) -> Instant {
        let deadline = Instant::now() + grace;
        self.set_deadline(deadline);
        self.is_hanging_up = true;
        self.transport.resume();
        self.flush();
        deadline
    }

    /// Gives a process until `deadline` to exit. What it prints meanwhile is discarded.
    pub(super) fn await_exit(&mut self, deadline: Instant) -> Option<Exit> {
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            let exit = self.transport.process()?.exit();
            if exit.is_some() || left.is_zero() {
                return exit;
            }
            self.inbox.truncate(self.scanned);
            self.pump(true, Some(left));
        }
    }

    /// Stops the bot, and logs the rest of its stderr.
    pub(super) fn stop(&mut self) {
        self.transport.stop();
        self.await_exit(Instant::now() + Duration::from_millis(100));
    }

    fn bound_backlog(&mut self) {
        if self.unsent.len() <= MAX_BACKLOG {
            return;
        }
        let deadline = Instant::now() + BACKLOG_TIMEOUT;
        while self.unsent.len() > MAX_BACKLOG / 2 {
            let Some(left) = deadline.checked_duration_since(Instant::now()) else {
                self.transport.end_input();
                self.stopped_reading = true;
                return self.unsent.clear();
            };
            self.pump(false, Some(left));
        }
    }

    fn pump(&mut self, stdout: bool, timeout: Option<Duration>) {
        let interest = Interest { stdout, stdin: !self.unsent.is_empty() };
        self.transport.wait(interest, timeout, &mut self.inbox, &mut self.stderr);
        if !self.stderr.is_empty() {
            self.log.add_stderr(&self.stderr);
            self.stderr.clear();
        }
        self.flush();
    }

    fn flush(&mut self) {
        while !self.unsent.is_empty() {
            match self.transport.write(self.unsent.as_slices().0) {
                0 => return,
                written => drop(self.unsent.drain(..written)),
            }
        }
        if self.is_hanging_up {
            self.transport.end_input();
        }
    }
}
