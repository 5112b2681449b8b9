//! The protocol, spoken to a bot in another process.

use std::fmt::Display;
use std::time::{Duration, Instant};

use explorandum_bots::Notes;
use explorandum_core::{Action, Hour};
use explorandum_protocol::Reply;

use super::channel::{Channel, Silence};
use super::diagnosis::{self, Evidence, Trouble};
use super::{Failure, Greeting, Limit};

/// A process closes its stdout a moment before its exit status can be had.
const EXIT_PATIENCE: Duration = Duration::from_millis(300);

pub(crate) struct Conversation {
    pub(super) channel: Channel,
    memory_mb: u32,
    /// The stray line since the last answer that looks most like an attempt at one.
    stray: Option<String>,
    pub(super) think: Duration,
}

enum Answer {
    Ready(String),
    Act(Action),
}

impl Conversation {
    pub(super) fn new(channel: Channel, memory_mb: u32) -> Self {
        Self { channel, memory_mb, stray: None, think: Duration::ZERO }
    }

    pub(crate) fn greet(
        &mut self,
        hello: impl Display,
        limit: Limit,
        notes: &mut dyn Notes,
    ) -> Result<Greeting, Failure> {
        self.channel.send(hello, limit.duration());
        self.think = Duration::ZERO;
        match self.listen(None, limit, notes) {
            Ok(Answer::Ready(name)) => Ok(Greeting { name, retires: false }),
            Ok(Answer::Act(_)) => Ok(Greeting { name: String::new(), retires: true }),
            Err(trouble) => Err(self.fail(trouble, None)),
        }
    }

    pub(crate) fn ask(
        &mut self,
        turn: impl Display,
        hour: Hour,
        limit: Limit,
        notes: &mut dyn Notes,
    ) -> Result<Action, Failure> {
        if limit.duration() == Some(Duration::ZERO) {
            return Err(self.fail(Trouble::Late(limit), Some(hour)));
        }
        let started = self.channel.send(turn, limit.duration());
        let answer = self.listen(Some(hour), limit, notes);
        self.think += started.elapsed();
        match answer {
            Ok(Answer::Act(action)) => Ok(action),
            Ok(Answer::Ready(_)) => unreachable!("`ready` answers only `hello`"),
            Err(trouble) => Err(self.fail(trouble, Some(hour))),
        }
    }

    /// Sends a line that needs no answer.
    pub(crate) fn tell(&mut self, line: impl Display) {
        self.channel.send(line, None);
    }

    /// Reads up to the answer to the turn at hour `due`, or to `hello` if there is none.
    fn listen(
        &mut self,
        due: Option<Hour>,
        limit: Limit,
        notes: &mut dyn Notes,
    ) -> Result<Answer, Trouble> {
        self.stray = None;
        loop {
            let line = match self.channel.receive() {
                Ok(line) => String::from_utf8_lossy(line),
                Err(Silence::Late) => return Err(Trouble::Late(limit)),
                Err(Silence::Flood) => return Err(Trouble::Flood),
                Err(Silence::Closed) => {
                    return Err(Trouble::Gone(
                        self.channel.await_exit(Instant::now() + EXIT_PATIENCE),
                    ));
                }
            };
            match (Reply::parse(&line), due) {
                (Ok(Some(Reply::Note(text))), _) => notes.note(format_args!("{text}")),
                (Ok(Some(Reply::Mark(mark))), _) => notes.mark(mark),
                (Ok(Some(Reply::Ready(name))), None) => return Ok(Answer::Ready(name.into())),
                (Ok(Some(Reply::Act { hour: Some(said), .. })), Some(due)) if said != due => {
                    return Err(Trouble::OutOfStep { said, due });
                }
                (Ok(Some(Reply::Act { action, .. })), _)
                    if due.is_some() || action == Action::Retire =>
                {
                    return Ok(Answer::Act(action));
                }
                (Err(error), Some(_)) => return Err(Trouble::Malformed(line.into_owned(), error)),
                _ if line.trim().is_empty() => {}
                _ => {
                    let line = line.into_owned();
                    self.keep_stray(line);
                }
            }
        }
    }

    fn keep_stray(&mut self, line: String) {
        self.channel.log.add_stray(&line);
        if !self.stray.as_deref().is_some_and(diagnosis::resembles_an_answer) {
            self.stray = Some(line);
        }
    }

    fn fail(&mut self, trouble: Trouble, turn: Option<Hour>) -> Failure {
        let unfinished_line = String::from_utf8_lossy(self.channel.unfinished_line()).into_owned();
        let is_backed_up = self.channel.is_backed_up();
        self.channel.kill();
        let evidence = Evidence {
            turn,
            stray: self.stray.take(),
            unfinished_line,
            is_backed_up,
            stderr: self.channel.log.last_lines(),
            memory_mb: self.memory_mb,
        };
        diagnosis::explain(&trouble, evidence)
    }
}
