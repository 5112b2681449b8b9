//! Saves the replays that a tournament keeps.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result};
use explorandum_engine::Replay;

use super::runner::Played;
use crate::store::replays::{FOR_REVIEWS, WHOLE, file_name, without_notes};
use crate::util::{atomic, text};

/// Games run round by round, so the earliest are a fair sample.
const REVIEWED_GAMES: u64 = 20_000;
const REVIEW_BYTES: u64 = 256 << 20;
const MAX_REVIEW_FILE_BYTES: u64 = 16 << 20;
/// A replay that exceeds its map and moves by more than this has its notes stripped.
const MAX_NOTE_BYTES: usize = 2048;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum KeptReplays {
    /// Every game, with the bots' notes
    All,
    /// The failures, and for `review` the moves of the first 20,000 games, up to 256 MiB
    Reviews,
    /// The games in which a bot failed
    Failures,
    None,
}

pub(super) struct Archive<'a> {
    folder: &'a Path,
    kept: KeptReplays,
    review_bytes: AtomicU64,
}

impl<'a> Archive<'a> {
    pub(super) fn open(folder: &'a Path, kept: KeptReplays) -> Self {
        let files = fs::read_dir(folder.join(FOR_REVIEWS)).into_iter().flatten().flatten();
        let bytes: u64 = files.filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
        Self { folder, kept, review_bytes: bytes.into() }
    }

    pub(super) fn needs_recording(&self) -> bool {
        self.kept != KeptReplays::None
    }

    /// Saves a game's replay if it is to be kept. `before` is the game's position in the schedule.
    pub(super) fn store(&self, game: u64, before: u64, played: &mut Played) -> Result<()> {
        let has_failure = played.report.players.iter().any(|player| player.failure.is_some());
        if self.kept == KeptReplays::All || (has_failure && self.needs_recording()) {
            return atomic::write(&self.place(WHOLE, game)?, |file| played.copy_replay(file));
        }
        let has_space = before < REVIEWED_GAMES && self.review_bytes.load(Relaxed) < REVIEW_BYTES;
        if self.kept != KeptReplays::Reviews || !has_space {
            return Ok(());
        }
        self.keep_moves(&self.place(FOR_REVIEWS, game)?, played)
    }

    /// Saves a replay for reviews, without an fsync, which takes longer than a fast game. `review`
    /// skips a file that a power cut has damaged.
    fn keep_moves(&self, path: &Path, played: &mut Played) -> Result<()> {
        let Some(mut bytes) = played.short_replay(MAX_REVIEW_FILE_BYTES)? else { return Ok(()) };
        let moves: u32 = played.report.players.iter().map(|player| player.moves).sum();
        if bytes.len()
            > played.game.map().packed().as_bytes().len() + moves as usize + MAX_NOTE_BYTES
        {
            bytes = without_notes(&Replay::from_bytes(bytes)?)?;
        }
        self.review_bytes.fetch_add(bytes.len() as u64, Relaxed);
        atomic::write_cached(path, &bytes, None)
    }

    fn place(&self, kind: &str, game: u64) -> Result<PathBuf> {
        let folder = self.folder.join(kind);
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot create {}", text::path(&folder)))?;
        Ok(folder.join(file_name(game)))
    }
}
