//! Checks the entrants before the first game.

use std::io::Write;

use anyhow::Result;

use super::Tournament;
use super::manifest::{self, BotRecord, Manifest};
use crate::bot::probe::PROBES;
use crate::bot::{Conditions, Entrant, probe};
use crate::floor::{text, warn};
use crate::series::versions::{Inventory, Versions, fingerprint};
use crate::show::scoreboard;

impl Tournament {
    /// The manifest to go on with. A bot that fails its trial is reported, and plays all the same.
    pub(super) fn enter(
        &self,
        stored: Option<Manifest>,
        conditions: &Conditions,
        has_games: bool,
    ) -> Result<(Manifest, Versions<'_>)> {
        let entrants = &self.entrants;
        let mut own_names = vec![None; entrants.len()];
        let versions = Versions::begin(&self.series, entrants, |index| {
            if has_games && entrants[index].is_external() {
                let verdict = PROBES[0].run(&entrants[index], conditions)?;
                own_names[index].get_or_insert_with(|| report_trial(&entrants[index], verdict));
            }
            Ok(())
        })?;
        let Some(mut manifest) = stored else {
            let name = |(entrant, own): (&Entrant, Option<String>)| {
                own.unwrap_or_else(|| entrant.name(""))
            };
            let names =
                text::distinguish(&Vec::from_iter(entrants.iter().zip(own_names).map(name)));
            let record = |(name, entrant)| BotRecord {
                name,
                fingerprint: fingerprint::of_entrant(entrant),
                changed: false,
            };
            let bots = names.into_iter().zip(entrants).map(record).collect();
            let settings = self.settings.clone();
            return Ok((
                Manifest { format: manifest::FORMAT, settings, shard: self.shard, bots },
                versions,
            ));
        };
        let inventories = Inventory::read(&self.folder)?;
        for (index, (bot, entrant)) in manifest.bots.iter_mut().zip(entrants).enumerate() {
            let change = match inventories.get(index).and_then(Option::as_ref).zip(entrant.launch())
            {
                Some((stored, _)) => versions.compare(index, stored),
                None => (bot.fingerprint != fingerprint::of_entrant(entrant))
                    .then(|| "its command or its code".into()),
            };
            if let Some(change) = change {
                warn(format_args!(
                    "{} has changed since this tournament began, in {}; to play its saved games again, give another --out",
                    text::name(&bot.name),
                    text::path(change.as_ref())
                ));
                bot.changed |= has_games;
            }
        }
        Ok((manifest, versions))
    }

    /// The manifest goes first, so that no kill can lose a change that the inventories no longer show.
    pub(super) fn save_versions(
        &self,
        manifest: &mut Manifest,
        versions: &Versions<'_>,
    ) -> Result<()> {
        for (index, bot) in manifest.bots.iter_mut().enumerate() {
            bot.changed |= versions.has_changed(index);
        }
        manifest.write(&self.folder)?;
        Inventory::write(&versions.inventories(), &self.folder)
    }

    /// The entrants under the names that they keep in every game.
    pub(super) fn named(&self, manifest: Option<&Manifest>) -> Vec<Entrant> {
        let entrants = self.entrants.iter().cloned();
        let Some(manifest) = manifest else { return entrants.collect() };
        entrants.zip(&manifest.bots).map(|(entrant, bot)| entrant.called(&bot.name)).collect()
    }
}

/// Gives the name that the bot goes by.
fn report_trial(entrant: &Entrant, verdict: probe::Verdict) -> String {
    let name = entrant.name(&verdict.own_name);
    if let Some(failure) = &verdict.failure {
        warn(format_args!(
            "{name} failed a trial game at hour {}, and is entered all the same",
            failure.hour
        ));
        let mut stderr = anstream::stderr().lock();
        let _ = scoreboard::write_failure(&mut stderr, failure).and_then(|()| stderr.flush());
    }
    name
}
