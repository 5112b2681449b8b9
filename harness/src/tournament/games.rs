//! Plays a tournament's games into its folder.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Context, Result};

use super::Tournament;
use super::archive::{Archive, KeptReplays};
use crate::game::IdleBots;
use crate::store::folder;
use crate::store::record::Record;
use crate::store::schedule::Pairing;
use crate::tournament::arena::Arena;
use crate::tournament::versions::Versions;
use crate::util::{parallel, progress};

/// A shutdown or a batch system signals every process, and may reach a bot before the harness. A
/// game in which a bot was killed waits this long to be saved, so that it then counts against nobody.
const SHUTDOWN_PATIENCE: Duration = Duration::from_millis(500);

impl Tournament {
    pub(super) fn play_games(
        &self,
        arena: &Arena<'_>,
        versions: &Versions<'_>,
        pending: impl Iterator<Item = u64> + Clone + Send,
        kept: KeptReplays,
        mut save: impl FnMut(&[u8]) -> Result<()> + Send,
    ) -> Result<()> {
        let count = pending.clone().count() as u64;
        let schedule = self.settings.schedule();
        let archive = &Archive::open(&self.folder, kept);
        let bar = progress(count, "{wide_bar} {pos}/{len} games, {eta} left");
        let outcome = parallel::run(
            self.series.threads,
            pending,
            || IdleBots::new(self.series.reuses_processes),
            |idle, game| {
                self.play_and_record(arena, versions, idle, game, &schedule.pairing(game), archive)
            },
            |_, line| {
                bar.inc(1);
                save(&line).map(ControlFlow::Continue)
            },
        );
        bar.finish_and_clear();
        outcome.context("the tournament stopped, and the same command resumes it")
    }

    /// The game's line. Its replay is in place first, so that no saved game lacks one.
    fn play_and_record(
        &self,
        arena: &Arena<'_>,
        versions: &Versions<'_>,
        idle: &mut IdleBots,
        game: u64,
        pairing: &Pairing,
        archive: &Archive<'_>,
    ) -> Result<Vec<u8>> {
        let mut played = arena.play(idle, game, pairing, archive.needs_recording())?;
        versions.after_game(arena, pairing)?;
        let mut failures =
            played.report.players.iter().filter_map(|player| player.failure.as_ref());
        if failures.any(|failure| failure.was_killed) {
            std::thread::sleep(SHUTDOWN_PATIENCE);
        }
        archive.offer(game, &mut played)?;
        folder::line(&Record::new(game, &pairing.lineup, played.report))
    }
}
