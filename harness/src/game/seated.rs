//! One seat in a game: its bot, with its notes, logs and failure.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use explorandum_engine::{Action, Briefing, Hour, Observation};
use explorandum_protocol::{End, Hello, TurnLine};

use super::notes::NoteBuffer;
use crate::bot::{Entrant, Failure, HelloReply, LogFolder, Player, RunConfig, TimeLimits};
use crate::game::BotPool;

const CANNOT_LOG: &str = "cannot write the logs";

pub(crate) struct SeatedBot {
    pub(crate) name: String,
    pub(crate) player: Player,
    pub(crate) failure: Option<Failure>,
    pub(super) notes: NoteBuffer,
    /// The hour at which it retired or failed, after which it is sent no more turns.
    pub(super) stopped_at: Option<Hour>,
    limits: TimeLimits,
    /// The file that receives every line that the bot is sent.
    transcript: Option<BufWriter<File>>,
    log_files: Vec<PathBuf>,
}

impl SeatedBot {
    /// Opens the logs, and sends `hello` to a running bot.
    pub(crate) fn greet(
        entrant: &Entrant,
        mut player: Player,
        briefing: Briefing,
        config: &RunConfig,
        keeps_notes: bool,
    ) -> Result<Self> {
        let mut log_files = Vec::new();
        let (log, transcript) = match &config.logs {
            Some(logs) => {
                let [log, transcript] = logs.files(briefing.seat, &entrant.name(""))?;
                log_files = vec![log.clone(), transcript.clone()];
                (Some(logs.create(&log)?), Some(BufWriter::new(logs.create(&transcript)?)))
            }
            None => (None, None),
        };
        player.open_log(log);
        let limits = config.time;
        let mut seated = Self {
            name: String::new(),
            player,
            failure: None,
            notes: NoteBuffer::new(keeps_notes),
            stopped_at: None,
            limits,
            transcript,
            log_files,
        };
        let hello = Hello::new(briefing, limits.turn_ms, limits.game_ms);
        seated.transcribe(hello)?;
        let greeting =
            seated.player.greet(&hello, limits, &mut seated.notes).unwrap_or_else(|failure| {
                seated.failure = Some(failure);
                HelloReply { retires: true, ..HelloReply::default() }
            });
        seated.name = entrant.name(&greeting.name);
        seated.stopped_at = greeting.retires.then_some(Hour(0));
        Ok(seated)
    }

    /// Returns the bot's move, or `Retire` if it fails.
    pub(crate) fn ask(&mut self, observation: &Observation<'_>) -> Result<Action> {
        if self.stopped_at.is_some() {
            return Ok(Action::Retire);
        }
        self.transcribe(TurnLine(observation))?;
        let answer = self.player.ask(observation, self.limits, &mut self.notes);
        let action = answer.unwrap_or_else(|failure| {
            self.failure = Some(failure);
            Action::Retire
        });
        self.stopped_at = (action == Action::Retire).then_some(observation.hour);
        Ok(action)
    }

    pub(crate) fn send_end(&mut self, end: End) -> Result<()> {
        if self.failure.is_none() {
            self.player.send_end(end);
            self.transcribe(end)?;
        }
        Ok(())
    }

    /// Returns the bot's latest note if the game has an observer. The note is not safe to print.
    pub(crate) fn latest_note(&self) -> &str {
        self.notes.latest.as_deref().unwrap_or_default()
    }

    /// Returns whether the bot can go back into the pool.
    pub(super) fn is_reusable(&self, pool: &BotPool) -> bool {
        self.failure.is_none() && !self.player.stopped_reading() && pool.keeps(&self.player)
    }

    pub(crate) fn close_logs(&mut self) -> Result<()> {
        self.player.close_log().context(CANNOT_LOG)?;
        self.log_files.iter().try_for_each(|file| LogFolder::finish(file)).context(CANNOT_LOG)
    }

    /// Appends a line to the transcript and flushes, so that the line a bot hangs on survives Ctrl-C.
    fn transcribe(&mut self, line: impl Display) -> Result<()> {
        let Some(file) = &mut self.transcript else { return Ok(()) };
        writeln!(file, "{line}").and_then(|()| file.flush()).context(CANNOT_LOG)
    }
}
