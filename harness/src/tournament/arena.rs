//! The maps, rules and bots of a series of games, ready to play any one of them.

use std::io::Write;
use std::sync::OnceLock;

use anyhow::Result;
use explorandum_core::{Game, Hour, Map, Range, Setup, Starts};

use super::manifest;
use super::schedule::Pairing;
use crate::engine;
use crate::entrant::Entrant;
use crate::maps::NamedMap;
use crate::referee::{Conditions, Fixture, Stable};
use crate::report::GameReport;

/// Each map with each range and each length is one setting.
pub(crate) struct Grid {
    pub(crate) maps: Vec<NamedMap>,
    pub(crate) ranges: Vec<Range>,
    pub(crate) hours: Vec<Hour>,
    pub(crate) shared_start: bool,
}

impl Grid {
    pub(crate) fn shape(&self) -> [usize; 3] {
        [self.maps.len(), self.ranges.len(), self.hours.len()]
    }
}

pub(crate) struct Arena<'a> {
    grid: &'a Grid,
    maps: Vec<Map<'a>>,
    /// By map and range, counted when first needed.
    available: Vec<OnceLock<u32>>,
    entrants: &'a [Entrant],
    conditions: &'a Conditions,
}

/// What one thread keeps from game to game.
pub(crate) struct Worker {
    storage: Vec<u64>,
    stable: Stable,
}

impl Worker {
    pub(crate) fn new(reuses_processes: bool) -> Self {
        Self { storage: Vec::new(), stable: Stable::new(reuses_processes) }
    }
}

impl<'a> Arena<'a> {
    pub(crate) fn new(grid: &'a Grid, entrants: &'a [Entrant], conditions: &'a Conditions) -> Self {
        let maps = grid.maps.iter().map(|named| named.island.map()).collect();
        let available = vec![OnceLock::new(); grid.maps.len() * grid.ranges.len()];
        Self { grid, maps, available, entrants, conditions }
    }

    /// Plays a game, with any logs in a folder named after its `number`.
    pub(crate) fn play<'w>(
        &'w self,
        worker: &'w mut Worker,
        number: u64,
        pairing: &Pairing,
        replay: Option<&mut dyn Write>,
    ) -> Result<(GameReport, Map<'a>, Game<'w>)> {
        let Grid { ranges, hours, shared_start, .. } = self.grid;
        let [map, range, length] = manifest::split(pairing.setting, self.grid.shape());
        let players = pairing.lineup.len();
        let starts = if *shared_start { Starts::Shared(players) } else { Starts::Dealt(players) };
        let setup = Setup::new(self.maps[map], ranges[range], hours[length], pairing.seed, starts)?;
        let count = || engine::available(setup.map(), setup.range());
        let logs = self.conditions.logs.as_ref().map(|logs| logs.join(format!("game-{number}")));
        let fixture = Fixture {
            setup: &setup,
            map_name: &self.grid.maps[map].name,
            available: *self.available[map * ranges.len() + range].get_or_init(count),
            entrants: self.entrants,
            lineup: &pairing.lineup,
            conditions: &Conditions { logs, ..self.conditions.clone() },
        };
        let mut game = engine::start(&setup, &mut worker.storage);
        let report = fixture.play(&mut game, &mut worker.stable, replay)?;
        Ok((report, setup.map(), game))
    }
}
