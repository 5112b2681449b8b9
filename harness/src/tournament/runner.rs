//! Plays any one game of a tournament.

use std::io::{self, Read, Seek, Write};

use anyhow::Result;
use explorandum_engine::{Fault, Game, Starts};
use tempfile::SpooledTempFile;

use super::retry::TimeoutRetry;
use super::series::{Series, SettingGrid};
use crate::bot::{self, Entrant, RunConfig};
use crate::game::{BotPool, GameReport, PlayerReport, Referee};
use crate::os;
use crate::store::schedule::{Pairing, split};

/// A longer replay is spooled to a temporary file.
const REPLAY_BYTES_IN_MEMORY: usize = 1 << 20;

pub(super) struct GameRunner<'a> {
    grid: &'a SettingGrid,
    entrants: &'a [Entrant],
    config: &'a RunConfig,
    retry: TimeoutRetry,
}

pub(crate) struct Played {
    pub(crate) report: GameReport,
    pub(crate) game: Game,
    /// The replay, which is empty unless the game was recorded.
    replay: SpooledTempFile,
}

impl Played {
    pub(crate) fn copy_replay(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.replay.rewind()?;
        io::copy(&mut self.replay, out).map(drop)
    }

    /// Returns the replay, unless it is longer than `max` bytes.
    pub(crate) fn short_replay(&mut self, max: u64) -> io::Result<Option<Vec<u8>>> {
        if self.replay.seek(io::SeekFrom::End(0))? > max {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        self.replay.rewind()?;
        self.replay.read_to_end(&mut bytes).map(|_| Some(bytes))
    }
}

impl<'a> GameRunner<'a> {
    pub(super) fn new(series: &'a Series, entrants: &'a [Entrant], config: &'a RunConfig) -> Self {
        let retry = TimeoutRetry::new(series.threads.get() > 1 && !os::reports_wait_time());
        Self { grid: &series.grid, entrants, config, retry }
    }

    /// Plays a game, with any logs in a folder named after its `number`.
    pub(super) fn play(
        &self,
        pool: &mut BotPool,
        number: u64,
        pairing: &Pairing,
        records: bool,
    ) -> Result<Played> {
        let game = || {
            let logs = self.config.logs.as_ref().map(|logs| logs.for_game(number)).transpose()?;
            self.play_with(&RunConfig { logs, ..self.config.clone() }, pool, pairing, records)
        };
        let is_timeout = |player: &PlayerReport| player.status == Fault::Timeout.name();
        self.retry.play(game, |played| {
            played.as_ref().is_ok_and(|played| played.report.players.iter().any(is_timeout))
        })
    }

    fn play_with(
        &self,
        config: &RunConfig,
        pool: &mut BotPool,
        pairing: &Pairing,
        records: bool,
    ) -> Result<Played> {
        let SettingGrid { maps, ranges, hours, shared_start, .. } = self.grid;
        let [map, range, length] = split(pairing.setting, self.grid.shape());
        let players = pairing.lineup.len();
        let starts = if *shared_start { Starts::Shared(players) } else { Starts::Dealt(players) };
        let mut game = Game::new(&maps[map], ranges[range], hours[length], pairing.seed, starts)?;
        let referee = Referee { entrants: self.entrants, lineup: &pairing.lineup, config };
        let mut replay = SpooledTempFile::new(REPLAY_BYTES_IN_MEMORY);
        let report = referee.play(
            &mut game,
            pool,
            records.then_some(&mut replay as &mut dyn Write),
            None,
        )?;
        for (player, &entrant) in report.players.iter().zip(&pairing.lineup) {
            if let Some(failure) = &player.failure {
                bot::check_machine(&self.entrants[entrant], failure, config)?;
            }
        }
        Ok(Played { report, game, replay })
    }
}
