//! Greets a device, which may be booting, deaf for a while, or still busy with an earlier game.

use std::fmt::Display;
use std::mem;
use std::time::{Duration, Instant};

use explorandum_engine::{Action, Notes};
use explorandum_protocol::Reply;

use crate::bot::Greeting;
use crate::bot::channel::{Channel, Silence};

/// The wait for an answer doubles, so that a slow device is not buried in hellos.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
const LONGEST_WAIT_FOR_REPEATS: Duration = Duration::from_secs(5);

pub(in crate::bot) struct Handshake<'a> {
    channel: &'a mut Channel,
    /// Where the last line that meant nothing goes, as evidence.
    noise: &'a mut Option<String>,
    started: Instant,
    deadline: Option<Instant>,
    pause: Duration,
    hellos: u32,
    /// The next `retire` may answer a turn of an earlier game.
    doubts_retire: bool,
    /// The last `ready` that had noise in front, and the number of the `hello` that it followed.
    garbled: Option<(String, u32)>,
    /// Notes and marks, held until it is known which answer they belong to.
    remarks: Vec<String>,
}

impl<'a> Handshake<'a> {
    pub(in crate::bot) fn begin(
        channel: &'a mut Channel,
        hello: impl Display,
        limit: Option<Duration>,
        noise: &'a mut Option<String>,
    ) -> Self {
        let lease = channel.link.lease();
        let doubts_retire = lease.is_some_and(|lease| mem::take(&mut lease.wire.owes_an_answer));
        let started = channel.send(hello, limit);
        Self {
            channel,
            noise,
            started,
            deadline: limit.map(|limit| started + limit),
            pause: limit.map_or(FIRST_PAUSE, |limit| FIRST_PAUSE.min(limit / 4)),
            hellos: 1,
            doubts_retire,
            garbled: None,
            remarks: Vec::new(),
        }
    }

    pub(in crate::bot) fn complete(mut self, notes: &mut dyn Notes) -> Result<Greeting, Silence> {
        let first = self.insist()?;
        for remark in &self.remarks {
            match Reply::parse(remark) {
                Ok(Some(Reply::Note(text))) => notes.note(format_args!("{text}")),
                Ok(Some(Reply::Mark(mark))) => notes.mark(mark),
                _ => {}
            }
        }
        Ok(self.last_repeat().unwrap_or(first))
    }

    /// Repeats `hello` until the first answer.
    fn insist(&mut self) -> Result<Greeting, Silence> {
        let mut next_hello = self.started + self.pause;
        loop {
            let last_chance = self.deadline.filter(|&deadline| deadline <= next_hello);
            match self.answer_by(last_chance.unwrap_or(next_hello)) {
                Err(Silence::Late) if last_chance.is_none() => {}
                outcome => return outcome,
            }
            self.pause = LONGEST_PAUSE.min(self.pause * 2);
            next_hello += self.pause;
            if !self.channel.is_backed_up() {
                next_hello += self.channel.repeat();
                self.hellos += 1;
            }
        }
    }

    /// Waits for answers to the other hellos, so that none falls into a turn or the next game.
    /// Each should take no longer than the first did, and a lost `hello` has none.
    fn last_repeat(&mut self) -> Option<Greeting> {
        let patience = LONGEST_WAIT_FOR_REPEATS.min(self.started.elapsed() * 3 / 2);
        (1..self.hellos).map_while(|_| self.answer_by(Instant::now() + patience).ok()).last()
    }

    fn answer_by(&mut self, deadline: Instant) -> Result<Greeting, Silence> {
        self.channel.set_deadline(deadline);
        loop {
            let line = String::from_utf8_lossy(self.channel.receive()?).into_owned();
            if let Some(greeting) = self.interpret(line) {
                return Ok(greeting);
            }
        }
    }

    fn interpret(&mut self, line: String) -> Option<Greeting> {
        match Reply::parse(&line) {
            Ok(Some(Reply::Ready(name))) => {
                return Some(Greeting { name: name.into(), retires: false });
            }
            Ok(Some(Reply::Act { action: Action::Retire, .. })) if !self.doubts_retire => {
                return Some(Greeting { name: String::new(), retires: true });
            }
            Ok(Some(Reply::Act { .. })) => {
                self.doubts_retire = false;
                self.remarks.clear();
                self.pass_over(line);
            }
            Ok(Some(Reply::Note(_) | Reply::Mark(_))) => self.remarks.push(line),
            _ if line.trim().is_empty() => {}
            _ => {
                let greeting = self.ready_behind_noise(&line);
                self.pass_over(line);
                return greeting;
            }
        }
        None
    }

    /// It may be a banner such as `radio ready`, so it counts once a later `hello` brings it again.
    fn ready_behind_noise(&mut self, line: &str) -> Option<Greeting> {
        let name = line.match_indices("ready").find_map(|(at, _)| {
            let Ok(Some(Reply::Ready(name))) = Reply::parse(&line[at..]) else { return None };
            Some(name)
        })?;
        let (earlier, hellos) = self.garbled.replace((name.into(), self.hellos))?;
        let is_confirmed = earlier == name && hellos < self.hellos;
        is_confirmed.then_some(Greeting { name: earlier, retires: false })
    }

    fn pass_over(&mut self, line: String) {
        self.channel.log.add_stray(&line);
        *self.noise = Some(line);
    }
}
