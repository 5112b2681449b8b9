//! Plays a tournament's games into its folder.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;

use super::Tournament;
use super::archive::{Archive, KeptReplays};
use super::run::Run;
use super::runner::GameRunner;
use crate::game::BotPool;
use crate::store::folder;
use crate::store::record::Record;
use crate::util::parallel;

/// A shutdown or a batch system signals every process, and may reach a bot before the harness. A
/// game in which a bot was killed waits this long to be saved, so that it then counts against nobody.
const SHUTDOWN_DELAY: Duration = Duration::from_millis(500);

impl Tournament {
    /// Plays and saves the games that are due, until `take` has had enough of them.
    pub(super) fn play_games(
        &self,
        run: &mut Run,
        kept: KeptReplays,
        mut take: impl FnMut(&Record) -> ControlFlow<()> + Send,
    ) -> Result<()> {
        let Run { folder, schedule, saved, entrants, config, .. } = run;
        let runner = GameRunner::new(&self.series, entrants, config);
        let archive = Archive::open(&self.folder, kept);
        // A game's replay is in place before its line, so that no saved game lacks one.
        let play = |pool: &mut BotPool, game| {
            let pairing = schedule.pairing(game);
            let mut played = runner.play(pool, game, &pairing, archive.needs_recording())?;
            let mut failures =
                played.report.players.iter().filter_map(|player| player.failure.as_ref());
            if failures.any(|failure| failure.was_killed) {
                std::thread::sleep(SHUTDOWN_DELAY);
            }
            archive.store(game, schedule.position(game), &mut played)?;
            let record = Record::new(game, &pairing.lineup, played.report);
            Ok((folder::line(&record)?, record))
        };
        parallel::run(
            self.series.threads,
            self.pending(schedule, saved),
            || BotPool::new(self.series.reuses_processes),
            play,
            |_, (line, record)| folder.save(&line).map(|()| take(&record)),
        )
    }
}
