//! The maps, rules and bots of a series of games, ready to play any one of them.

use std::io::{self, Read, Seek, Write};

use anyhow::Result;
use explorandum_engine::{Fault, Game, Starts};
use tempfile::SpooledTempFile;

use super::machine::Machine;
use super::series::{Series, SettingGrid};
use crate::bot::{self, Conditions, Entrant};
use crate::game::{GameReport, IdleBots, PlayerReport, Referee};
use crate::os;
use crate::store::schedule::{Pairing, split};

/// A longer replay waits in a temporary file.
const REPLAY_BYTES_IN_MEMORY: usize = 1 << 20;

pub(super) struct Arena<'a> {
    grid: &'a SettingGrid,
    entrants: &'a [Entrant],
    conditions: &'a Conditions,
    machine: Machine,
}

pub(crate) struct Played {
    pub(crate) report: GameReport,
    pub(crate) game: Game,
    /// Empty unless it was asked for.
    replay: SpooledTempFile,
}

impl Played {
    pub(crate) fn copy_replay(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.replay.rewind()?;
        io::copy(&mut self.replay, out).map(drop)
    }

    /// Its replay, unless that is longer than `most` bytes.
    pub(crate) fn short_replay(&mut self, most: u64) -> io::Result<Option<Vec<u8>>> {
        if self.replay.seek(io::SeekFrom::End(0))? > most {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        self.replay.rewind()?;
        self.replay.read_to_end(&mut bytes).map(|_| Some(bytes))
    }
}

impl<'a> Arena<'a> {
    pub(super) fn new(
        series: &'a Series,
        entrants: &'a [Entrant],
        conditions: &'a Conditions,
    ) -> Self {
        let machine = Machine::new(series.threads.get() > 1 && !os::tells_waiting_time());
        Self { grid: &series.grid, entrants, conditions, machine }
    }

    /// Plays a game, with any logs in a folder named after its `number`.
    pub(super) fn play(
        &self,
        idle: &mut IdleBots,
        number: u64,
        pairing: &Pairing,
        records: bool,
    ) -> Result<Played> {
        let game = || {
            let logs =
                self.conditions.logs.as_ref().map(|logs| logs.for_game(number)).transpose()?;
            self.play_under(&Conditions { logs, ..self.conditions.clone() }, idle, pairing, records)
        };
        let is_timeout = |player: &PlayerReport| player.status == Fault::Timeout.name();
        self.machine.play(game, |played| {
            played.as_ref().is_ok_and(|played| played.report.players.iter().any(is_timeout))
        })
    }

    fn play_under(
        &self,
        conditions: &Conditions,
        idle: &mut IdleBots,
        pairing: &Pairing,
        records: bool,
    ) -> Result<Played> {
        let SettingGrid { maps, ranges, hours, shared_start, .. } = self.grid;
        let [map, range, length] = split(pairing.setting, self.grid.shape());
        let players = pairing.lineup.len();
        let starts = if *shared_start { Starts::Shared(players) } else { Starts::Dealt(players) };
        let mut game = Game::new(&maps[map], ranges[range], hours[length], pairing.seed, starts)?;
        let referee = Referee { entrants: self.entrants, lineup: &pairing.lineup, conditions };
        let mut replay = SpooledTempFile::new(REPLAY_BYTES_IN_MEMORY);
        let report = referee.play(
            &mut game,
            idle,
            records.then_some(&mut replay as &mut dyn Write),
            None,
        )?;
        for (player, &entrant) in report.players.iter().zip(&pairing.lineup) {
            if let Some(failure) = &player.failure {
                bot::rule_out_machine(&self.entrants[entrant], failure, conditions)?;
            }
        }
        Ok(Played { report, game, replay })
    }
}
