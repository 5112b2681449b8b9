//! One seat at a game: its bot, and what is kept about it.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use explorandum_engine::{Action, Briefing, Observation};
use explorandum_protocol::{End, Hello, TurnLine};

use super::notebook::Notebook;
use crate::bot::{Conditions, Entrant, Failure, Greeting, LogFolder, Player, TimeLimits};
use crate::game::IdleBots;

const CANNOT_LOG: &str = "cannot write the logs";

pub(crate) struct SeatedBot {
    pub(crate) name: String,
    pub(crate) player: Player,
    pub(crate) failure: Option<Failure>,
    pub(super) notebook: Notebook,
    retired_at_hello: bool,
    limits: TimeLimits,
    /// Every line that the bot was sent.
    transcript: Option<BufWriter<File>>,
    log_files: Vec<PathBuf>,
}

impl SeatedBot {
    /// Greets a running bot.
    pub(crate) fn greet(
        entrant: &Entrant,
        mut player: Player,
        briefing: Briefing,
        conditions: &Conditions,
        keeps_notes: bool,
    ) -> Result<Self> {
        let mut log_files = Vec::new();
        let (log, transcript) = match &conditions.logs {
            Some(logs) => {
                let [log, transcript] = logs.files(briefing.seat, &entrant.name(""))?;
                log_files = vec![log.clone(), transcript.clone()];
                (Some(logs.create(&log)?), Some(BufWriter::new(logs.create(&transcript)?)))
            }
            None => (None, None),
        };
        player.open_log(log);
        let limits = conditions.time;
        let mut seated = Self {
            name: String::new(),
            player,
            failure: None,
            notebook: Notebook::new(keeps_notes),
            retired_at_hello: false,
            limits,
            transcript,
            log_files,
        };
        let hello = Hello::new(briefing, limits.turn_ms, limits.game_ms);
        seated.transcribe(hello)?;
        let greeting =
            seated.player.greet(&hello, limits, &mut seated.notebook).unwrap_or_else(|failure| {
                seated.failure = Some(failure);
                Greeting { retires: true, ..Greeting::default() }
            });
        (seated.name, seated.retired_at_hello) = (entrant.name(&greeting.name), greeting.retires);
        Ok(seated)
    }

    /// The bot's move. One that fails retires.
    pub(crate) fn ask(&mut self, observation: &Observation<'_>) -> Result<Action> {
        if self.retired_at_hello {
            return Ok(Action::Retire);
        }
        self.transcribe(TurnLine(observation))?;
        Ok(self.player.ask(observation, self.limits, &mut self.notebook).unwrap_or_else(
            |failure| {
                self.failure = Some(failure);
                Action::Retire
            },
        ))
    }

    pub(crate) fn tell_end(&mut self, end: End) -> Result<()> {
        if self.failure.is_none() {
            self.player.tell_end(end);
            self.transcribe(end)?;
        }
        Ok(())
    }

    /// The last note that the bot wrote, if the game has an observer. It is not safe to print.
    pub(crate) fn latest_note(&self) -> &str {
        self.notebook.latest.as_deref().unwrap_or_default()
    }

    /// Whether the bot waits for another game.
    pub(super) fn is_kept_by(&self, idle: &IdleBots) -> bool {
        self.failure.is_none() && !self.player.stopped_reading() && idle.keeps(&self.player)
    }

    pub(crate) fn close_logs(&mut self) -> Result<()> {
        self.player.close_log().context(CANNOT_LOG)?;
        self.log_files.iter().try_for_each(|file| LogFolder::finish(file)).context(CANNOT_LOG)
    }

    /// Flushes each line, so that the one a bot hangs on is there after Ctrl-C.
    fn transcribe(&mut self, line: impl Display) -> Result<()> {
        let Some(file) = &mut self.transcript else { return Ok(()) };
        writeln!(file, "{line}").and_then(|()| file.flush()).context(CANNOT_LOG)
    }
}
