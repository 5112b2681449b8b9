//! Compares each bot with the version that played its saved games.

use std::path::Path;

use anyhow::Result;

use super::snapshots::{Prepared, Replace};
use crate::bot::Entrant;
use crate::entrant::fingerprint;
use crate::entrant::version::{Inventory, Scanner};
use crate::os;
use crate::store::manifest::{self, BotRecord};
use crate::store::{inventory, migrate};
use crate::util::{inform, text, warn};

/// A bot's state in one run.
#[derive(Clone, Copy)]
pub(super) struct BotState {
    pub(super) has_played: bool,
    /// Whether the bot has games to play.
    pub(super) has_pending: bool,
    pub(super) replace: Replace,
}

pub(super) struct Versions {
    /// The inventories to store, by bot.
    pub(super) inventories: Vec<Option<Inventory>>,
    needs_migration: bool,
    scanner: Scanner,
}

impl Versions {
    pub(super) fn read(folder: &Path, format: u32, scanner: Scanner, bots: usize) -> Result<Self> {
        let mut inventories = inventory::read(folder)?;
        inventories.resize(bots, None);
        Ok(Self { inventories, needs_migration: format < manifest::FORMAT, scanner })
    }

    /// Updates a bot's record, and returns whether its saved games must be discarded.
    pub(super) fn update(
        &mut self,
        index: usize,
        bot: &mut BotRecord,
        now: &Prepared,
        state: BotState,
    ) -> bool {
        let Prepared { entrant, snapshot, is_new_version, .. } = now;
        let is_copy = entrant.launch().is_some_and(|launch| launch.scope.is_snapshot);
        if is_copy && !state.has_pending && !state.replace.is_wanted() && !self.needs_migration {
            return false;
        }
        let (files, change) = self.compare(index, bot, entrant);
        let (name, change) = (text::name(&bot.name), change.filter(|_| state.has_played));
        let is_replaced =
            state.replace.is_wanted() && (*is_new_version || change.is_some() || bot.changed);
        bot.snapshot.clone_from(snapshot);
        if is_replaced {
            bot.changed = false;
            inform(format_args!("{name} has changed, so its games are played again"));
        } else if let Some(change) = change {
            warn(format_args!(
                "{name} has changed since this tournament began, in {}; to play its saved games again, add --replace {}",
                text::path(change.as_ref()),
                os::shell::quote(&name)
            ));
            // Until the new version plays, the old record still describes the saved games.
            if !state.has_pending {
                return false;
            }
            bot.changed = true;
        } else if state.replace == Replace::Named {
            inform(format_args!("{name} has not changed, so its games are kept"));
        }
        (bot.fingerprint, self.inventories[index]) = (fingerprint::of_entrant(entrant), files);
        is_replaced && state.has_played
    }

    /// Returns the bot's inventory if it is a subprocess, and the name of something that changed.
    fn compare(
        &mut self,
        index: usize,
        bot: &BotRecord,
        entrant: &Entrant,
    ) -> (Option<Inventory>, Option<String>) {
        let by_hash = (bot.fingerprint != fingerprint::of_entrant(entrant))
            .then(|| "its command or its code".into());
        let Some(launch) = entrant.launch() else { return (None, by_hash) };
        let (now, then) = (self.scanner.inventory(launch), &mut self.inventories[index]);
        if self.needs_migration {
            *then = Some(migrate::inventory(bot, then.take(), launch, &now));
        }
        let change = then.as_ref().map_or(by_hash, |then| self.scanner.change(launch, then, &now));
        (Some(now), change)
    }
}
