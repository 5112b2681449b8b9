//! Notices when a bot is not the one that played the earlier games.

mod belongings;
mod tracker;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use crate::bot::Entrant;
use crate::store::Inventory;
use crate::store::schedule::Pairing;
use crate::tournament::Series;
use crate::tournament::arena::Arena;
use crate::util::{text, warn};
use belongings::Belongings;
use tracker::Tracker;

/// Follows the files of every entrant that is a process.
pub(super) struct Versions<'a> {
    entrants: &'a [Entrant],
    bots: Vec<Option<Mutex<Followed<'a>>>>,
    /// Any of the games that run at once may be the one in which a bot writes a file.
    threads: usize,
    has_news: AtomicBool,
}

struct Followed<'a> {
    tracker: Tracker<'a>,
    latest_game: Option<Pairing>,
    has_changed: bool,
}

impl<'a> Versions<'a> {
    /// `trial` plays a short game with the entrant of that index.
    pub(super) fn begin(
        series: &Series,
        entrants: &'a [Entrant],
        mut trial: impl FnMut(usize) -> Result<()>,
    ) -> Result<Self> {
        let logs = series.logs.iter().map(|logs| logs.path.clone());
        let excluded: Vec<PathBuf> = series.secrets.iter().cloned().chain(logs).collect();
        let follow = |(index, entrant): (usize, &'a Entrant)| {
            let Some(launch) = entrant.launch() else { return trial(index).map(|()| None) };
            let tracker =
                Tracker::begin(Belongings::of(launch, entrants, &excluded), || trial(index))?;
            Ok(Some(Mutex::new(Followed { tracker, latest_game: None, has_changed: false })))
        };
        let bots = entrants.iter().enumerate().map(follow).collect::<Result<_>>()?;
        Ok(Self { entrants, bots, threads: series.threads.get(), has_news: false.into() })
    }

    /// What has changed about an entrant since the run that left `stored`.
    pub(super) fn compare(&self, entrant: usize, stored: &Inventory) -> Option<String> {
        self.followed(entrant)?.tracker.compare(stored)
    }

    pub(super) fn after_game(&self, arena: &Arena<'_>, pairing: &Pairing) -> Result<()> {
        for &entrant in &pairing.lineup {
            let Some(mut bot) = self.followed(entrant) else { continue };
            bot.latest_game = Some(pairing.clone());
            let written = bot.tracker.inventory.written.len();
            let changed = bot.tracker.look(self.threads, || arena.rehearse(pairing))?;
            self.has_news.fetch_or(bot.tracker.inventory.written.len() > written, Relaxed);
            self.report(entrant, &mut bot, changed);
        }
        Ok(())
    }

    pub(super) fn finish(&self, arena: &Arena<'_>) -> Result<()> {
        for entrant in 0..self.bots.len() {
            let Some(mut bot) = self.followed(entrant) else { continue };
            let latest = bot.latest_game.take();
            let changed =
                bot.tracker.finish(|| latest.map(|game| arena.rehearse(&game)).transpose())?;
            self.report(entrant, &mut bot, changed);
        }
        Ok(())
    }

    /// Whether anything has been learned since the last call.
    pub(super) fn take_news(&self) -> bool {
        self.has_news.swap(false, Relaxed)
    }

    /// In this run.
    pub(super) fn has_changed(&self, entrant: usize) -> bool {
        self.followed(entrant).is_some_and(|bot| bot.has_changed)
    }

    pub(super) fn inventories(&self) -> Vec<Option<Inventory>> {
        let inventory = |entrant| self.followed(entrant).map(|bot| bot.tracker.inventory.clone());
        (0..self.bots.len()).map(inventory).collect()
    }

    fn report(&self, entrant: usize, bot: &mut Followed<'_>, changed: Option<String>) {
        let Some(file) = changed.filter(|_| !bot.has_changed) else { return };
        let name = self.entrants[entrant].name("");
        warn(format_args!("{name} has changed during the games, in {}", text::path(file.as_ref())));
        bot.has_changed = true;
        self.has_news.store(true, Relaxed);
    }

    fn followed(&self, entrant: usize) -> Option<MutexGuard<'_, Followed<'a>>> {
        Some(self.bots[entrant].as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
