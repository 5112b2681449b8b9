//! A running bot, in this process, in another, or on a device.

use std::fs::File;
use std::io;

use std::time::{Duration, Instant};

use explorandum_engine::{Action, Bot, Notes, Observation};
use explorandum_protocol::{End, Hello, TurnLine};

use super::channel::Channel;
use super::log::Log;
use crate::bot::{Failure, Limit, Session, TimeLimits};

/// How long a bot has to exit after its input is closed.
pub(super) const EXIT_GRACE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct HelloReply {
    /// The name from `ready`, or an empty string.
    pub(crate) name: String,
    pub(crate) retires: bool,
}

pub(crate) enum Player {
    /// A bot in this process has no time limit, so that it plays the same game on any machine.
    InProcess {
        bot: Box<dyn Bot>,
        think_time: Duration,
    },
    External(Box<Session>),
    Absent(Failure),
}

impl Player {
    pub(crate) fn in_process(bot: Box<dyn Bot>) -> Self {
        Self::InProcess { bot, think_time: Duration::ZERO }
    }

    /// Starts the log of a new game, in `file` if it is to be saved.
    pub(crate) fn open_log(&mut self, file: Option<File>) {
        if let Self::External(session) = self {
            session.channel.log = Log::new(file);
        }
    }

    pub(crate) fn close_log(&mut self) -> io::Result<()> {
        self.channel().map_or(Ok(()), |channel| channel.log.close())
    }

    pub(crate) fn greet(
        &mut self,
        hello: &Hello,
        limits: TimeLimits,
        notes: &mut dyn Notes,
    ) -> Result<HelloReply, Failure> {
        match self {
            Self::InProcess { bot, think_time } => {
                bot.begin(&hello.briefing);
                *think_time = Duration::ZERO;
                Ok(HelloReply::default())
            }
            Self::External(session) => session.greet(hello, Limit::Ready(limits.ready_ms), notes),
            Self::Absent(why) => Err(why.clone()),
        }
    }

    pub(crate) fn ask(
        &mut self,
        observation: &Observation<'_>,
        limits: TimeLimits,
        notes: &mut dyn Notes,
    ) -> Result<Action, Failure> {
        match self {
            Self::InProcess { bot, think_time } => {
                let started = Instant::now();
                let action = bot.turn(observation, notes);
                *think_time += started.elapsed();
                Ok(action)
            }
            Self::External(session) => {
                session.ask(TurnLine(observation), observation.hour, limits, notes)
            }
            Self::Absent(why) => Err(why.clone()),
        }
    }

    pub(crate) fn send_end(&mut self, end: End) {
        if let Self::External(session) = self {
            session.notify(end);
        }
    }

    /// Returns the time that the bot has spent on its moves in this game.
    pub(crate) fn think_time(&self) -> Duration {
        match self {
            Self::InProcess { think_time, .. } => *think_time,
            Self::External(session) => session.think_time(),
            Self::Absent(_) => Duration::ZERO,
        }
    }

    /// Returns whether the bot fell so far behind in reading that its input was closed.
    pub(crate) fn stopped_reading(&self) -> bool {
        matches!(self, Self::External(session) if session.channel.stopped_reading)
    }

    pub(crate) fn is_device(&self) -> bool {
        matches!(self, Self::External(session) if session.channel.is_serial())
    }

    fn channel(&mut self) -> Option<&mut Channel> {
        match self {
            Self::InProcess { .. } | Self::Absent(_) => None,
            Self::External(session) => Some(&mut session.channel),
        }
    }
}

/// Closes the subprocesses' input, and kills those that are still running after [`EXIT_GRACE`].
pub(crate) fn shut_down<'a>(players: impl Iterator<Item = &'a mut Player>) {
    let mut running: Vec<_> =
        players.filter(|player| !player.is_device()).filter_map(Player::channel).collect();
    let deadlines = running.iter_mut().map(|channel| channel.hang_up(EXIT_GRACE));
    let Some(deadline) = deadlines.max() else { return };
    while !running.is_empty() && Instant::now() < deadline {
        // Poll each in turn, so that a bot that hangs does not hold up one with much to log.
        let slice = Duration::from_millis(5);
        running.retain_mut(|channel| channel.await_exit(Instant::now() + slice).is_none());
    }
    running.into_iter().for_each(Channel::stop);
}
