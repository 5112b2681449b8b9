//! Speaks the protocol with a subprocess or a serial device.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use explorandum_engine::{Action, Hour, Notes};
use explorandum_protocol::Reply;

use super::channel::{Channel, ReceiveError};
use super::clock::Clock;
use super::diagnosis::{self, Cause, Evidence};
use super::player::EXIT_GRACE;
use super::serial::Handshake;
use super::transport::Transport;
use crate::bot::serial::Device;
use crate::bot::{Failure, HelloReply, Limit, TimeLimits};
use crate::os::{self, Containment, Launch, Process};
use crate::util::text;

/// How long to wait for a process's exit status after its stdout closes.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);

/// How long to wait for extra moves from a device, which has no end of output.
const DEVICE_GRACE: Duration = Duration::from_millis(200);
/// After a faster answer the pause is deferred, which gives the bot no more time than its turn
/// allowed. With a limit for the whole game, it is never deferred.
const QUICK_TURN: Duration = Duration::from_millis(1);

pub(crate) struct Session {
    pub(super) channel: Channel,
    memory_mb: u32,
    is_sandboxed: bool,
    /// The bot's working directory, if it has a folder of its own.
    folder: Option<PathBuf>,
    /// The stray line since the last answer that is most useful for diagnosis.
    stray: Option<String>,
    pub(super) quirks: Quirks,
}

/// Behaviour that the protocol allows, but that the bot's author may want to know about.
#[derive(Default)]
pub(crate) struct Quirks {
    pub(crate) first_stray: Option<String>,
    pub(crate) omits_hour: bool,
}

/// What a bot did after its input was closed.
pub(crate) struct Shutdown {
    pub(crate) extra_moves: u32,
    /// Whether the process failed to exit. It is false for a device.
    pub(crate) is_still_running: bool,
}

enum Answer {
    Ready(String),
    Act(Action),
}

impl Session {
    /// Starts a subprocess. An error is the harness's fault: a bot that cannot start fails in `greet`.
    pub(crate) fn spawn(launch: &Launch, containment: &Containment) -> Result<Self> {
        let process =
            Process::spawn(launch, containment).context("cannot start a process for a bot")?;
        Ok(Self {
            memory_mb: containment.memory_mb,
            is_sandboxed: containment.sandbox_for(launch).is_some(),
            folder: launch
                .folder
                .as_deref()
                .map(|own| os::real_path(process.working_copy().unwrap_or(own))),
            ..Self::new(Transport::Pipes(process))
        })
    }

    /// Blocks until no other game has the device. An unplugged device fails in `greet`.
    pub(crate) fn attach(device: &Arc<Device>) -> Self {
        Self::new(Transport::Serial(device.lease()))
    }

    fn new(transport: Transport) -> Self {
        Self {
            channel: Channel::new(transport),
            memory_mb: 0,
            is_sandboxed: false,
            folder: None,
            stray: None,
            quirks: Quirks::default(),
        }
    }

    /// Returns the time that the bot has spent on its moves in this game.
    pub(crate) fn think_time(&self) -> Duration {
        self.channel.clock.this_game()
    }

    pub(crate) fn greet(
        &mut self,
        hello: impl Display,
        limit: Limit,
        notes: &mut dyn Notes,
    ) -> Result<HelloReply, Failure> {
        self.channel.clock = Clock::new();
        let greeting = if self.channel.is_serial() {
            self.stray = None;
            Handshake::run(&mut self.channel, hello, limit.duration(), &mut self.stray, notes)
                .map_err(|error| self.cause(error, limit))
        } else {
            self.channel.send(hello, limit.duration());
            self.listen(None, limit, notes).map(|answer| match answer {
                Answer::Ready(name) => HelloReply { name, retires: false },
                Answer::Act(_) => HelloReply { name: String::new(), retires: true },
            })
        };
        let greeting = greeting.map_err(|cause| self.fail(cause, None));
        self.channel.transport.pause(true);
        // Start-up time does not count toward the game's limit.
        self.channel.transport.processor_time();
        self.channel.clock = Clock::new();
        greeting
    }

    pub(crate) fn ask(
        &mut self,
        turn: impl Display,
        hour: Hour,
        limits: TimeLimits,
        notes: &mut dyn Notes,
    ) -> Result<Action, Failure> {
        let spent = self.think_time();
        let limit = limits.for_turn(spent);
        if limit.duration() == Some(Duration::ZERO) {
            return Err(self.fail(Cause::TimedOut(limit), Some(hour)));
        }
        self.channel.send(turn, limit.duration());
        match self.listen(Some(hour), limit, notes) {
            Ok(Answer::Act(action)) => {
                self.channel.stop_clock();
                let is_quick = self.think_time().saturating_sub(spent) < QUICK_TURN;
                self.channel.transport.pause(limits.game_ms > 0 || !is_quick);
                Ok(action)
            }
            Ok(Answer::Ready(_)) => unreachable!("`ready` answers only `hello`"),
            Err(cause) => Err(self.fail(cause, Some(hour))),
        }
    }

    /// Sends a line that needs no answer.
    pub(crate) fn notify(&mut self, line: impl Display) {
        self.channel.send(line, None);
        self.channel.transport.pause(false);
    }

    /// Closes the bot's input, and counts the moves that it printed beyond its turns.
    pub(crate) fn close(&mut self) -> Shutdown {
        let is_device = self.channel.is_serial();
        let deadline = self.channel.hang_up(if is_device { DEVICE_GRACE } else { EXIT_GRACE });
        let mut extra_moves = 0;
        while let Ok(line) = self.channel.receive() {
            let line = String::from_utf8_lossy(line);
            let is_move = matches!(Reply::parse(&line), Ok(Some(Reply::Act { action, .. })) if action != Action::Retire);
            extra_moves += u32::from(is_move);
        }
        Shutdown {
            extra_moves,
            is_still_running: !is_device && self.channel.await_exit(deadline).is_none(),
        }
    }

    /// Reads up to the answer to the turn at hour `expected`, or to `hello` if there is none.
    fn listen(
        &mut self,
        expected: Option<Hour>,
        limit: Limit,
        notes: &mut dyn Notes,
    ) -> Result<Answer, Cause> {
        self.stray = None;
        loop {
            let line = match self.channel.receive() {
                Ok(line) => String::from_utf8_lossy(line),
                Err(error) => return Err(self.cause(error, limit)),
            };
            match (Reply::parse(&line), expected) {
                (Ok(Some(Reply::Note(text))), _) => notes.note(format_args!("{text}")),
                (Ok(Some(Reply::Mark(mark))), _) => notes.mark(mark),
                (Ok(Some(Reply::Ready(name))), None) => return Ok(Answer::Ready(name.into())),
                (Ok(Some(Reply::Act { hour: Some(actual), .. })), Some(expected))
                    if actual != expected =>
                {
                    return Err(Cause::OutOfStep { actual, expected });
                }
                (Ok(Some(Reply::Act { action, hour })), _)
                    if expected.is_some() || action == Action::Retire =>
                {
                    self.quirks.omits_hour |= hour.is_none() && action != Action::Retire;
                    return Ok(Answer::Act(action));
                }
                (Err(error), Some(_)) => return Err(Cause::Malformed(line.into_owned(), error)),
                _ if line.trim().is_empty() => {}
                _ => {
                    let line = line.into_owned();
                    self.keep_stray(line);
                }
            }
        }
    }

    fn cause(&mut self, error: ReceiveError, limit: Limit) -> Cause {
        match (error, self.channel.transport.lease()) {
            (ReceiveError::TimedOut, _) => Cause::TimedOut(limit),
            (ReceiveError::Flood, _) => Cause::Flood,
            (ReceiveError::Closed, Some(lease)) => Cause::Unplugged {
                path: text::path(&lease.device.path),
                reopen_error: lease.reopen_error.take(),
            },
            (ReceiveError::Closed, None) => {
                Cause::Closed(self.channel.await_exit(Instant::now() + EXIT_TIMEOUT))
            }
        }
    }

    fn keep_stray(&mut self, line: String) {
        self.channel.log.add_stray(&line);
        self.quirks.first_stray.get_or_insert_with(|| line.clone());
        if self.stray.as_deref().map(diagnosis::relevance) <= Some(diagnosis::relevance(&line)) {
            self.stray = Some(line);
        }
    }

    fn fail(&mut self, cause: Cause, turn: Option<Hour>) -> Failure {
        let unfinished_line = String::from_utf8_lossy(self.channel.unfinished_line()).into_owned();
        let is_backed_up = self.channel.is_backed_up();
        let awaits_input =
            self.channel.transport.process().and_then(|process| process.awaits_input());
        self.channel.stop();
        let evidence = Evidence {
            turn,
            stray: self.stray.take(),
            unfinished_line,
            is_backed_up,
            awaits_input,
            was_busy: self.channel.clock.was_busy(),
            stderr: self.channel.log.lines(self.folder.as_deref()),
            is_sandboxed: self.is_sandboxed,
            memory_mb: self.memory_mb,
            baud: self.channel.transport.lease().map(|lease| lease.device.baud),
        };
        diagnosis::explain(&cause, evidence)
    }
}
