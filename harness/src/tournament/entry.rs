//! Checks the entrants before the first game.

use std::io::Write;

use anyhow::Result;

use super::Tournament;
use super::versions::Versions;
use crate::bot::probe::PROBES;
use crate::bot::{Conditions, Entrant, FailureReport, probe};
use crate::entrant::fingerprint;
use crate::os;
use crate::show::scoreboard;
use crate::store::Inventory;
use crate::store::manifest::{self, BotRecord, Manifest, SnapshotRecord};
use crate::util::{inform, text, warn};

impl Tournament {
    /// The manifest to go on with. A bot that fails its trial is reported, and plays all the same.
    /// It also gives those of the `replaced` whose saved games are of another version.
    pub(super) fn enter(
        &self,
        stored: Option<Manifest>,
        conditions: &Conditions,
        has_games: bool,
        snapshots: &[Option<SnapshotRecord>],
        replaced: &[usize],
    ) -> Result<(Manifest, Versions<'_>, Vec<usize>)> {
        let entrants = &self.entrants;
        let mut own_names = vec![None; entrants.len()];
        let versions = Versions::begin(&self.series, entrants, |index| {
            if let Some(why) = entrants[index].absence().filter(|_| has_games) {
                own_names[index].get_or_insert_with(|| report_absence(&entrants[index], why));
            } else if has_games && entrants[index].is_external() {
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
            let record = |((name, entrant), snapshot): (_, &Option<_>)| BotRecord {
                name,
                fingerprint: fingerprint::of_entrant(entrant),
                changed: false,
                snapshot: snapshot.clone(),
            };
            let bots = names.into_iter().zip(entrants).zip(snapshots).map(record).collect();
            let settings = self.settings.clone();
            return Ok((
                Manifest { format: manifest::FORMAT, settings, shard: self.shard, bots },
                versions,
                Vec::new(),
            ));
        };
        let inventories = Inventory::read(&self.folder)?;
        let mut renewed = Vec::new();
        for (index, (bot, entrant)) in manifest.bots.iter_mut().zip(entrants).enumerate() {
            let change = match inventories.get(index).and_then(Option::as_ref).zip(entrant.launch())
            {
                Some((stored, _)) => versions.compare(index, stored),
                None => (bot.fingerprint != fingerprint::of_entrant(entrant))
                    .then(|| "its command or its code".into()),
            };
            if replaced.contains(&index) {
                if change.is_some() || bot.changed || bot.snapshot != snapshots[index] {
                    renewed.push(index);
                    bot.fingerprint = fingerprint::of_entrant(entrant);
                    bot.changed = false;
                    bot.snapshot.clone_from(&snapshots[index]);
                } else {
                    inform(format_args!(
                        "{} has not changed, so its games stand",
                        text::name(&bot.name)
                    ));
                }
            } else if let Some(change) = change {
                warn(format_args!(
                    "{} has changed since this tournament began, in {}; to play its saved games again, add --replace {}",
                    text::name(&bot.name),
                    text::path(change.as_ref()),
                    os::shell::quote(&text::name(&bot.name))
                ));
                bot.changed |= has_games;
            }
        }
        Ok((manifest, versions, renewed))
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
        explain(failure);
    }
    name
}

fn report_absence(entrant: &Entrant, why: &FailureReport) -> String {
    let name = entrant.name("");
    warn(format_args!(
        "{name} cannot play. It keeps its seats, for a corrected bot to take with --replace"
    ));
    explain(why);
    name
}

fn explain(failure: &FailureReport) {
    let mut stderr = anstream::stderr().lock();
    let _ = scoreboard::write_failure(&mut stderr, failure).and_then(|()| stderr.flush());
}
