//! Checks the entrants before the first game.

use std::io::Write;

use anyhow::Result;

use super::manifest::{self, BotRecord, Manifest};
use super::{Tournament, fingerprint};
use crate::bot::probe::PROBES;
use crate::bot::{Conditions, Entrant};
use crate::floor::{text, warn};
use crate::show::scoreboard;

impl Tournament {
    /// The manifest to go on with. A bot that fails its check is reported, and plays all the same.
    pub(super) fn enter(
        &self,
        stored: Option<Manifest>,
        conditions: &Conditions,
        has_games: bool,
    ) -> Result<Manifest> {
        let entrants = &self.entrants;
        let name = |entrant: &Entrant| {
            if has_games { check(entrant, conditions) } else { Ok(entrant.name("")) }
        };
        let names: Vec<_> = entrants.iter().map(name).collect::<Result<_>>()?;
        let fingerprints = entrants.iter().map(fingerprint::of_entrant);
        let Some(mut manifest) = stored else {
            let bots = text::distinguish(&names).into_iter().zip(fingerprints);
            let bots = bots
                .map(|(name, fingerprint)| BotRecord { name, fingerprint, changed: false })
                .collect();
            return Ok(Manifest {
                format: manifest::FORMAT,
                settings: self.settings.clone(),
                shard: self.shard,
                bots,
            });
        };
        for ((bot, fingerprint), name) in manifest.bots.iter_mut().zip(fingerprints).zip(names) {
            if bot.fingerprint != fingerprint {
                warn(format_args!(
                    "{name} has changed since this tournament began; to play its saved games again, give another --out"
                ));
                bot.changed |= has_games;
            }
        }
        Ok(manifest)
    }

    /// The entrants under the names that they keep in every game.
    pub(super) fn named(&self, manifest: Option<&Manifest>) -> Vec<Entrant> {
        let entrants = self.entrants.iter().cloned();
        let Some(manifest) = manifest else { return entrants.collect() };
        entrants.zip(&manifest.bots).map(|(entrant, bot)| entrant.called(&bot.name)).collect()
    }
}

/// Plays a short game with a bot, and gives its name.
fn check(entrant: &Entrant, conditions: &Conditions) -> Result<String> {
    if !entrant.is_external() {
        return Ok(entrant.name(""));
    }
    let verdict = PROBES[0].run(entrant, conditions)?;
    let name = entrant.name(&verdict.own_name);
    if let Some(failure) = &verdict.failure {
        warn(format_args!(
            "{name} failed a trial game at hour {}, and is entered all the same",
            failure.hour
        ));
        let mut stderr = anstream::stderr().lock();
        let _ = scoreboard::write_failure(&mut stderr, failure).and_then(|()| stderr.flush());
    }
    Ok(name)
}
