//! Plays a tournament's games.

use std::fs;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Kept, Tournament, entry};
use crate::atomic::{self, AtomicFile};
use crate::cli::{Out, Usage, inform, play, series};
use crate::entrant::Entrant;
use crate::tournament::arena::{Arena, Grid, Worker};
use crate::tournament::folder::{self, Folder};
use crate::tournament::manifest::{Manifest, Settings};
use crate::tournament::record::Record;
use crate::tournament::schedule::Schedule;
use crate::{parallel, text};

/// A shutdown or a batch system signals every process, and may reach a bot before the harness. A
/// game in which a bot was killed waits this long to be saved, so that it then counts against nobody.
const SHUTDOWN_PATIENCE: Duration = Duration::from_millis(500);

impl Tournament {
    pub(super) fn play_all(
        &self,
        arena: &Arena<'_>,
        schedule: &Schedule,
        pending: impl Iterator<Item = u64> + Clone + Send,
        folder: &mut Folder,
        path: &Path,
    ) -> Result<()> {
        let (count, shown) = (pending.clone().count() as u64, text::path(path));
        inform(format_args!("{} to play, into {shown}", text::count(count, "game")));
        let bar = series::progress(count, "{wide_bar} {pos}/{len} games, {eta} left");
        let outcome = parallel::run(
            self.series.threads(),
            pending,
            || Worker::new(self.series.reuse),
            |worker, game| self.play_and_record(arena, schedule, worker, game, path),
            |_, line| {
                bar.inc(1);
                folder.save(&line).map(ControlFlow::Continue)
            },
        );
        bar.finish_and_clear();
        outcome
            .and_then(|()| folder.sync())
            .context("the tournament stopped, and the same command resumes it")
    }

    /// The game's line. Its replay is in place first, so that no saved game lacks one.
    fn play_and_record(
        &self,
        arena: &Arena<'_>,
        schedule: &Schedule,
        worker: &mut Worker,
        game: u64,
        path: &Path,
    ) -> Result<Vec<u8>> {
        let (pairing, mut replay) = (schedule.pairing(game), Vec::new());
        let recording = (self.replays != Kept::None).then_some(&mut replay as &mut dyn Write);
        let (report, ..) = arena.play(worker, game, &pairing, recording)?;
        let mut failures = report.players.iter().filter_map(|player| player.failure.as_ref());
        let is_kept = self.replays == Kept::All
            || (self.replays == Kept::Failures && failures.clone().next().is_some());
        if failures.any(|failure| failure.was_killed) {
            std::thread::sleep(SHUTDOWN_PATIENCE);
        }
        if is_kept {
            let replays = path.join("replays");
            fs::create_dir_all(&replays)
                .with_context(|| format!("cannot create {}", text::path(&replays)))?;
            atomic::write(&replays.join(format!("{game}.replay")), |file| file.write_all(&replay))?;
        }
        folder::line(&Record::new(game, &pairing.lineup, report))
    }

    #[expect(clippy::too_many_arguments, reason = "the other half of `run`")]
    pub(super) fn play_one(
        &self,
        out: &mut Out,
        game: u64,
        path: &Path,
        stored: Option<Manifest>,
        settings: &Settings,
        grid: &Grid,
        entrants: Vec<Entrant>,
    ) -> Result<()> {
        let schedule = settings.schedule();
        if game >= schedule.games() {
            Err(Usage(format!(
                "there is no game {game}; give --game 0 to {}",
                schedule.games() - 1
            )))?;
        } else if stored.is_none() && self.series.seed.is_none() {
            Err(Usage("--game needs the tournament's --seed, or its folder as --out".into()))?;
        }
        let entrants = match &stored {
            Some(manifest) => entry::named(entrants, manifest),
            None => entrants,
        };
        let conditions =
            self.limits.conditions(self.series.logs.clone(), &entrants, &self.secrets(path))?;
        let mut replay = self.replay.as_deref().map(AtomicFile::create).transpose()?;
        let (arena, mut worker) = (Arena::new(grid, &entrants, &conditions), Worker::new(false));
        let recording = replay.as_mut().map(|file| file as &mut dyn Write);
        let (report, map, played) =
            arena.play(&mut worker, game, &schedule.pairing(game), recording)?;
        play::conclude(out, &report, map, &played, replay, self.series.json)
    }
}
