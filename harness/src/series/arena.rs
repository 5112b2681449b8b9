//! The maps, rules and bots of a series of games, ready to play any one of them.

use std::io::Write;

use anyhow::Result;
use explorandum_engine::{Game, Hour, Map, Range, Starts};

use crate::bot::{Conditions, Entrant};
use crate::game::{GameReport, IdleBots, Referee};
use crate::series::schedule::Pairing;

/// Each map with each range and each length is one setting.
pub(crate) struct SettingGrid {
    pub(crate) maps: Vec<Map>,
    pub(crate) ranges: Vec<Range>,
    pub(crate) hours: Vec<Hour>,
    pub(crate) shared_start: bool,
}

impl SettingGrid {
    pub(super) fn shape(&self) -> [usize; 3] {
        [self.maps.len(), self.ranges.len(), self.hours.len()]
    }
}

/// The map, range and length that a setting's index stands for.
pub(crate) fn split(setting: usize, [_, ranges, lengths]: [usize; 3]) -> [usize; 3] {
    [setting / lengths / ranges, setting / lengths % ranges, setting % lengths]
}

pub(super) struct Arena<'a> {
    pub(super) grid: &'a SettingGrid,
    pub(super) entrants: &'a [Entrant],
    pub(super) conditions: &'a Conditions,
}

impl Arena<'_> {
    /// Plays a game, with any logs in a folder named after its `number`.
    pub(super) fn play(
        &self,
        idle: &mut IdleBots,
        number: u64,
        pairing: &Pairing,
        replay: Option<&mut dyn Write>,
    ) -> Result<(GameReport, Game)> {
        let SettingGrid { maps, ranges, hours, shared_start } = self.grid;
        let [map, range, length] = split(pairing.setting, self.grid.shape());
        let players = pairing.lineup.len();
        let starts = if *shared_start { Starts::Shared(players) } else { Starts::Dealt(players) };
        let mut game = Game::new(&maps[map], ranges[range], hours[length], pairing.seed, starts)?;
        let logs = self.conditions.logs.as_ref().map(|logs| logs.for_game(number)).transpose()?;
        let conditions = &Conditions { logs, ..self.conditions.clone() };
        let referee = Referee { entrants: self.entrants, lineup: &pairing.lineup, conditions };
        Ok((referee.play(&mut game, idle, replay, None)?, game))
    }
}
