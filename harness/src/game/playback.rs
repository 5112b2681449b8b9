//! Opens a replay file.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use explorandum_engine::{Event, Game, Hour, Outcome, Replay, files};

use crate::game::GameReport;
use crate::util::{OutputKind, input, text};

/// The longest game has 320 million moves, and each of its bots may add 4 MiB of notes.
pub(super) const MAX_MIB: u64 = 640;

pub(crate) const REPLAY: OutputKind = OutputKind { name: files::REPLAY, is_text: false };

pub(crate) fn open(file: &Path) -> Result<Replay> {
    Replay::from_bytes(input::bytes(file, MAX_MIB)?).with_context(|| text::path(file))
}

/// Verifies a replay as a stream, and returns the finished game and the recorded result.
pub(crate) fn verify(file: &Path) -> Result<(Game, Outcome)> {
    let mut opened = input::open(file, MAX_MIB)?;
    let verdict = Replay::verify(&mut opened);
    ensure!(opened.limit() > 0, input::too_large(file, MAX_MIB));
    verdict.with_context(|| text::path(file))
}

pub(crate) fn report(replay: &Replay) -> GameReport {
    GameReport::new(replay.end(), replay.names(), replay.outcome())
}

/// Returns the game at `hour`, and the notes from each seat's latest turn.
pub(crate) fn with_notes(replay: &Replay, hour: Hour) -> (Game, Vec<Vec<&str>>) {
    let mut shown = vec![Vec::new(); replay.end().explorers().len()];
    let mut this_turn = Vec::new();
    let game = replay.follow(hour, |_, seat, event| match event {
        Event::Note(text) => this_turn.push(text),
        Event::Action(_) => shown[seat.index()] = std::mem::take(&mut this_turn),
        _ => {}
    });
    (game, shown)
}
