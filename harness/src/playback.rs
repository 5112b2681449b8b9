//! Opens a replay file and plays it again.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use explorandum_core::replay::{Event, Replay};
use explorandum_core::{Game, Hour, Seat};

use crate::report::GameReport;
use crate::{engine, text};

/// The longest game has 320 million moves, and each of its bots may add 4 MiB of notes.
const MAX_MIB: u64 = 640;

pub(crate) struct ReplayFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl ReplayFile {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), bytes: text::read_bytes(path, MAX_MIB)? })
    }

    /// The replay and the report of its game, once its moves are known to give its result.
    pub(crate) fn verified(&self) -> Result<(Replay<'_>, GameReport)> {
        let named = || text::path(&self.path);
        let replay = Replay::from_bytes(&self.bytes).with_context(named)?;
        let mut storage = Vec::new();
        let mut game = engine::start(replay.setup(), &mut storage);
        replay.verify(&mut game).with_context(named)?;
        let names = replay.names().map(Into::into).collect();
        let report =
            GameReport::new(replay.setup(), replay.map_name(), names, &game, replay.outcome());
        Ok((replay, report))
    }
}

/// The game as it stands at `hour`. `visit` sees each event before that hour, with the game as it
/// stood when the event happened.
pub(crate) fn until<'a, 'r: 'a>(
    replay: &Replay<'r>,
    hour: Hour,
    storage: &'a mut Vec<u64>,
    mut visit: impl FnMut(&Game<'_>, Seat, Event<'r>),
) -> Game<'a> {
    let mut game = engine::start(&replay.setup().until(hour), storage);
    for event in replay.events() {
        let Some((seat, _)) = game.turn() else { break };
        visit(&game, seat, event);
        if let Event::Action(action) = event {
            game.submit(action).expect("it is someone's turn");
        }
    }
    game
}

/// The notes that each seat's bot has on show at `hour`: those of its latest turn.
pub(crate) fn notes_at<'r>(replay: &Replay<'r>, hour: Hour) -> Vec<Vec<&'r str>> {
    let mut shown = vec![Vec::new(); replay.setup().starts().len()];
    let mut this_turn = Vec::new();
    until(replay, Hour(hour.0.saturating_add(1)), &mut Vec::new(), |_, seat, event| match event {
        Event::Note(text) => this_turn.push(text),
        Event::Action(_) => shown[seat.index()] = std::mem::take(&mut this_turn),
        _ => {}
    });
    shown
}
