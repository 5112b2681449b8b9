//! Lines to and from a bot, by a deadline and in bounded memory.

use std::collections::VecDeque;
use std::fmt::{Display, Write};
use std::time::{Duration, Instant};

use super::clock::{Clock, READING_GAP};
use super::eagerness::{Eagerness, LONGEST_LOOK};
use super::link::Link;
use super::log::Log;
use super::serial::time_to_transmit;
use crate::os::{Exit, Interest};

/// A bot may write this much to stdout before an answer.
pub(super) const MAX_BEFORE_ANSWER: usize = 1 << 20;

/// A bot that answers without reading may fall this far behind. Then it gets `READING_PATIENCE` to
/// catch up, and otherwise plays on without input.
const MAX_BACKLOG: usize = 1 << 20;
const READING_PATIENCE: Duration = Duration::from_secs(1);

/// Why no line came.
pub(super) enum Silence {
    Late,
    Flood,
    Closed,
}

/// How long an answer is waited for. The time in transit comes on top.
#[derive(Clone, Copy)]
enum Patience {
    Endless,
    Until(Instant),
    OwnTime(Duration),
}

pub(super) struct Channel {
    pub(super) link: Link,
    pub(super) log: Log,
    line: String,
    unsent: VecDeque<u8>,
    inbox: Vec<u8>,
    /// The inbox is handed out up to `taken`, and has no newline from there to `scanned`.
    taken: usize,
    scanned: usize,
    since_sending: usize,
    stderr: Vec<u8>,
    pub(super) clock: Clock,
    patience: Patience,
    eagerness: Eagerness,
    /// How long the latest wait was told to take.
    planned: Duration,
    is_late: bool,
    is_hanging_up: bool,
    pub(super) stopped_reading: bool,
}

impl Channel {
    pub(super) fn new(link: Link) -> Self {
        Self {
            link,
            log: Log::default(),
            line: String::new(),
            unsent: VecDeque::new(),
            inbox: Vec::new(),
            taken: 0,
            scanned: 0,
            since_sending: 0,
            stderr: Vec::new(),
            clock: Clock::new(),
            patience: Patience::Endless,
            eagerness: Eagerness::default(),
            planned: Duration::ZERO,
            is_late: false,
            is_hanging_up: false,
            stopped_reading: false,
        }
    }

    /// Sends a line without waiting for the bot to read it, and starts the clock for the answer.
    pub(super) fn send(&mut self, line: impl Display, limit: Option<Duration>) -> Instant {
        self.link.resume();
        self.bound_backlog();
        self.line.clear();
        let _ = writeln!(self.line, "{line}");
        self.unsent.extend(self.line.as_bytes());
        if let Some(lease) = self.link.lease() {
            lease.wire.count_sent(self.line.len());
        }
        let started = Instant::now();
        self.clock.start(started);
        self.patience = limit.map_or(Patience::Endless, Patience::OwnTime);
        self.planned = Duration::ZERO;
        self.is_late = false;
        self.since_sending = 0;
        self.flush();
        started
    }

    /// Sends the latest line again with the clock still running, and says how long it will take.
    pub(super) fn repeat(&mut self) -> Duration {
        self.unsent.extend(self.line.as_bytes());
        self.flush();
        let transmit = |baud| time_to_transmit(self.line.len(), baud);
        self.link.lease().map(|lease| lease.device.baud).map_or(Duration::ZERO, transmit)
    }

    pub(super) fn set_deadline(&mut self, deadline: Instant) {
        self.patience = Patience::Until(deadline);
        self.is_late = false;
    }

    /// The bot's next line, whenever it was written.
    pub(super) fn receive(&mut self) -> Result<&[u8], Silence> {
        let mut may_be_there = self.since_sending == 0;
        loop {
            let newline = memchr::memchr(b'\n', &self.inbox[self.scanned..]);
            self.scanned = newline.map_or(self.inbox.len(), |at| self.scanned + at + 1);
            let length = self.scanned - self.taken;
            if self.since_sending + length > MAX_BEFORE_ANSWER {
                return Err(Silence::Flood);
            } else if newline.is_some() {
                self.since_sending += length;
                let start = std::mem::replace(&mut self.taken, self.scanned);
                return Ok(&self.inbox[start..self.scanned - 1]);
            } else if self.link.has_ended() {
                return Err(Silence::Closed);
            } else if self.is_late {
                return Err(Silence::Late);
            }
            self.inbox.drain(..self.taken);
            (self.scanned, self.taken) = (length, 0);
            if std::mem::take(&mut may_be_there) {
                self.look_for_an_answer();
                continue;
            }
            // One more look after the deadline, so that a delay in the harness is no bot's fault.
            let left = self.time_left();
            self.is_late = left.is_zero();
            self.planned = left.min(READING_GAP);
            self.pump(true, Some(self.planned));
        }
    }

    fn look_for_an_answer(&mut self) {
        let known = self.inbox.len();
        // A quick bot on the same core has answered before the write returns.
        self.link.read(&mut self.inbox);
        if self.inbox.len() > known || self.is_serial() || !self.eagerness.is_worth_looking() {
            return;
        }
        let deadline = Instant::now() + LONGEST_LOOK;
        let mut is_in_time = true;
        while self.inbox.len() == known && is_in_time {
            std::thread::yield_now();
            self.link.read(&mut self.inbox);
            is_in_time = Instant::now() < deadline;
        }
        self.eagerness.learn(is_in_time);
    }

    /// Stops the clock at an answer.
    pub(super) fn stop_clock(&mut self) {
        self.clock.lap(Instant::now(), self.planned);
        if self.clock.is_running_long() {
            self.clock.take_in(self.link.processor_time(), true);
        }
        self.clock.stop(self.link.transit());
    }

    fn time_left(&mut self) -> Duration {
        let now = Instant::now();
        self.clock.lap(now, self.planned);
        let transit = self.link.transit();
        let patience = self.patience;
        let left = |clock: &Clock| match patience {
            Patience::Endless => Duration::MAX,
            Patience::Until(deadline) => (deadline + transit).saturating_duration_since(now),
            Patience::OwnTime(limit) => clock.left_of(limit + transit),
        };
        if self.clock.is_due_a_reading() || self.clock.is_queued() || left(&self.clock).is_zero() {
            self.clock.take_in(self.link.processor_time(), false);
        }
        left(&self.clock)
    }

    /// What the bot wrote after its last whole line.
    pub(super) fn unfinished_line(&self) -> &[u8] {
        &self.inbox[self.taken..self.scanned]
    }

    pub(super) fn is_serial(&self) -> bool {
        matches!(self.link, Link::Serial(_))
    }

    /// Whether the bot's input pipe is full.
    pub(super) fn is_backed_up(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// Ends the bot's input once what was sent has gone out, and gives the deadline for its exit.
    pub(super) fn hang_up(&mut self, grace: Duration) -> Instant {
        let deadline = Instant::now() + grace;
        self.set_deadline(deadline);
        self.is_hanging_up = true;
        self.link.resume();
        self.flush();
        deadline
    }

    /// Gives a process until `deadline` to exit. What it prints meanwhile is discarded.
    pub(super) fn await_exit(&mut self, deadline: Instant) -> Option<Exit> {
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            let exit = self.link.process()?.exit();
            if exit.is_some() || left.is_zero() {
                return exit;
            }
            self.inbox.truncate(self.scanned);
            self.pump(true, Some(left));
        }
    }

    /// Stops the bot, and logs the last that it wrote to stderr.
    pub(super) fn stop(&mut self) {
        self.link.stop();
        self.await_exit(Instant::now() + Duration::from_millis(100));
    }

    fn bound_backlog(&mut self) {
        if self.unsent.len() <= MAX_BACKLOG {
            return;
        }
        let deadline = Instant::now() + READING_PATIENCE;
        while self.unsent.len() > MAX_BACKLOG / 2 {
            let Some(left) = deadline.checked_duration_since(Instant::now()) else {
                self.link.end_input();
                self.stopped_reading = true;
                return self.unsent.clear();
            };
            self.pump(false, Some(left));
        }
    }

    fn pump(&mut self, stdout: bool, timeout: Option<Duration>) {
        let interest = Interest { stdout, stdin: !self.unsent.is_empty() };
        self.link.wait(interest, timeout, &mut self.inbox, &mut self.stderr);
        if !self.stderr.is_empty() {
            self.log.add_stderr(&self.stderr);
            self.stderr.clear();
        }
        self.flush();
    }

    fn flush(&mut self) {
        while !self.unsent.is_empty() {
            match self.link.write(self.unsent.as_slices().0) {
                0 => return,
                written => drop(self.unsent.drain(..written)),
            }
        }
        if self.is_hanging_up {
            self.link.end_input();
        }
    }
}
