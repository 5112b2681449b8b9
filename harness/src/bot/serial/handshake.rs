//! Sends `hello` to a device, which may be booting, losing input, or still in an earlier game.

use std::fmt::Display;
use std::mem;
use std::time::{Duration, Instant};

use explorandum_engine::{Action, Notes};
use explorandum_protocol::Reply;

use crate::bot::HelloReply;
use crate::bot::channel::{Channel, ReceiveError};

/// The pauses between retries: for a lost `hello`, a slow start, and a boot loader that exits only
/// when the line is silent. The last grows with each cycle.
const SHORT_PAUSE: Duration = Duration::from_millis(250);
const MEDIUM_PAUSE: Duration = Duration::from_millis(1250);
const LONG_PAUSE: Duration = Duration::from_millis(7250);
const MAX_WAIT_FOR_REPEATS: Duration = Duration::from_secs(5);

pub(in crate::bot) struct Handshake<'a> {
    channel: &'a mut Channel,
    /// Receives the last unrecognised line, for diagnosis.
    noise: &'a mut Option<String>,
    started: Instant,
    hellos: u32,
    /// Whether the next `retire` may be a late answer from an earlier game.
    ignores_retire: bool,
    /// The name in the last `ready` that followed noise, and how many hellos had been sent by then.
    garbled: Option<(String, u32)>,
    /// Notes and marks, held until it is known which answer they belong to.
    held_notes: Vec<String>,
}

impl<'a> Handshake<'a> {
    pub(in crate::bot) fn run(
        channel: &'a mut Channel,
        hello: impl Display,
        limit: Option<Duration>,
        noise: &'a mut Option<String>,
        notes: &mut dyn Notes,
    ) -> Result<HelloReply, ReceiveError> {
        let lease = channel.transport.lease();
        let ignores_retire =
            lease.is_some_and(|lease| mem::take(&mut lease.wire.has_pending_answer));
        let started = channel.send(hello, limit);
        let (garbled, held_notes) = (None, Vec::new());
        let mut this =
            Self { channel, noise, started, hellos: 1, ignores_retire, garbled, held_notes };
        let first = this.retry_hello(limit.unwrap_or(Duration::MAX))?;
        for note in &this.held_notes {
            match Reply::parse(note) {
                Ok(Some(Reply::Note(text))) => notes.note(format_args!("{text}")),
                Ok(Some(Reply::Mark(mark))) => notes.mark(mark),
                _ => {}
            }
        }
        Ok(this.last_repeat().unwrap_or(first))
    }

    /// Repeats `hello` until the first answer. Each pause leaves some of `limit` for the answer.
    fn retry_hello(&mut self, limit: Duration) -> Result<HelloReply, ReceiveError> {
        let mut due = Duration::ZERO;
        for pause in (1..).flat_map(|round| [SHORT_PAUSE, MEDIUM_PAUSE, LONG_PAUSE * round]) {
            let left = limit.saturating_sub(due);
            if left <= SHORT_PAUSE {
                break;
            }
            due += pause.min(left - left / 8);
            match self.answer_by(self.started + due) {
                Err(ReceiveError::TimedOut) if self.channel.is_backed_up() => continue,
                Err(ReceiveError::TimedOut) => due += self.channel.repeat(),
                outcome => return outcome,
            }
            self.hellos += 1;
        }
        self.answer_by(self.started + limit)
    }

    /// Consumes the answers to the repeated hellos, so that none is read in a turn or the next
    /// game. Each should take no longer than the first, and a lost `hello` has none.
    fn last_repeat(&mut self) -> Option<HelloReply> {
        let timeout = MAX_WAIT_FOR_REPEATS.min(self.started.elapsed() * 3 / 2);
        (1..self.hellos).map_while(|_| self.answer_by(Instant::now() + timeout).ok()).last()
    }

    fn answer_by(&mut self, deadline: Instant) -> Result<HelloReply, ReceiveError> {
        self.channel.set_deadline(deadline);
        loop {
            let line = String::from_utf8_lossy(self.channel.receive()?).into_owned();
            if let Some(greeting) = self.interpret(line) {
                return Ok(greeting);
            }
        }
    }

    fn interpret(&mut self, line: String) -> Option<HelloReply> {
        match Reply::parse(&line) {
            Ok(Some(Reply::Ready(name))) => {
                return Some(HelloReply { name: name.into(), retires: false });
            }
            Ok(Some(Reply::Act { action: Action::Retire, .. })) if !self.ignores_retire => {
                return Some(HelloReply { name: String::new(), retires: true });
            }
            Ok(Some(Reply::Act { .. })) => {
                self.ignores_retire = false;
                self.held_notes.clear();
                self.skip_line(line);
            }
            Ok(Some(Reply::Note(_) | Reply::Mark(_))) => self.held_notes.push(line),
            _ if line.trim().is_empty() => {}
            _ => {
                let greeting = self.ready_after_noise(&line);
                self.skip_line(line);
                return greeting;
            }
        }
        None
    }

    /// Accepts a `ready` after noise once a later `hello` gets the same, since it may be a banner.
    fn ready_after_noise(&mut self, line: &str) -> Option<HelloReply> {
        let name = line.match_indices("ready").find_map(|(at, _)| {
            let Ok(Some(Reply::Ready(name))) = Reply::parse(&line[at..]) else { return None };
            Some(name)
        })?;
        let (earlier, hellos) = self.garbled.replace((name.into(), self.hellos))?;
        let is_confirmed = earlier == name && hellos < self.hellos;
        is_confirmed.then_some(HelloReply { name: earlier, retires: false })
    }

    fn skip_line(&mut self, line: String) {
        self.channel.log.add_stray(&line);
        *self.noise = Some(line);
    }
}
