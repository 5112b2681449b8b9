//! Plays a tournament's games into its folder.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;

use super::Tournament;
use super::archive::{Archive, KeptReplays};
use super::run::Run;
use super::runner::GameRunner;
use crate::game::BotPool;

use crate::store::record::Record;
use crate::util::parallel;

/// How long to wait before saving a game in which a bot was killed. A shutdown or a batch system
/// may signal a bot before the harness, and such a game must not count against the bot.
const SHUTDOWN_DELAY: Duration = Duration::from_millis(500);

impl Tournament {
    /// Plays and saves the pending games, until `take` breaks.
    pub(super) fn play_games(
        &self,
        run: &mut Run,
        kept: KeptReplays,
        mut take: impl FnMut(&Record) -> ControlFlow<()> + Send,
    ) -> Result<()> {
        let Run { folder, schedule, saved, entrants, config, .. } = run;
        let runner = GameRunner::new(&self.series, entrants, config);
        let archive = Archive::open(&self.folder, kept);
        // A game's replay is written before its line, so that no saved game lacks one.
        let play = |pool: &mut BotPool, game| {
            let pairing = schedule.pairing(game);
            let mut played = runner.play(pool, game, &pairing, archive.needs_recording())?;
            let mut failures =
                played.report.players.iter().filter_map(|player| player.failure.as_ref());
            if failures.any(|failure| failure.was_killed) {
                std::thread::sleep(SHUTDOWN_DELAY);
            }
            archive.store(game, schedule.position(game), &mut played)?;
            Ok(Record::new(game, &pairing.lineup, played.report))
        };
        parallel::run(
            self.series.threads,
            self.pending(schedule, saved),
            || BotPool::new(self.series.reuses_processes),
            play,
            |_, record| folder.save(&record).map(|()| take(&record)),
        )
    }
}
