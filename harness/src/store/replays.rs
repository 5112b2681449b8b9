//! Where a tournament keeps its replays.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use explorandum_engine::{Recorder, Replay};

use crate::util::text;

/// The folder of full replays, with the bots' notes.
pub(crate) const WHOLE: &str = "replays";
/// The folder of replays without notes, for `review`.
pub(crate) const FOR_REVIEWS: &str = "reviews";

/// Returns the path of a game's replay in a tournament's folder, if it has one.
pub(crate) fn find(folder: &Path, game: u64) -> Option<PathBuf> {
    let places = [WHOLE, FOR_REVIEWS].map(|kind| folder.join(kind).join(file_name(game)));
    places.into_iter().find(|file| file.is_file())
}

/// Removes a game's replays, before it is played again.
pub(crate) fn remove(folder: &Path, game: u64) -> Result<()> {
    while let Some(file) = find(folder, game) {
        fs::remove_file(&file).with_context(|| format!("cannot remove {}", text::path(&file)))?;
    }
    Ok(())
}

pub(crate) fn file_name(game: u64) -> String {
    format!("{game}.replay")
}

pub(crate) fn without_notes(replay: &Replay) -> Result<Vec<u8>> {
    let mut game = replay.start();
    let mut recorder = Recorder::new(Vec::new(), &game, replay.names())?;
    replay.actions().try_for_each(|action| recorder.submit(&mut game, action))?;
    Ok(recorder.finish_with(&game, replay.outcome())?)
}
