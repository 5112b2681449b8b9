//! Builds a tournament's settings, and checks them against those of an existing folder.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use explorandum_engine::{Map, Seat};

use super::{Options, Participant, Series, Tournament};
use crate::bot::{Limits, SandboxMode, TimeLimits};
use crate::entrant::fingerprint;
use crate::store::folder::Folder;
use crate::store::manifest::{Manifest, MapRecord, Settings};
use crate::store::{Shard, schedule};
use crate::util::{self, Usage, json, text, warn};

const DEFAULT_ROUNDS: u64 = 10;
const SEATS_FOR_A_LARGE_CLASS: usize = 4;

pub(super) fn of(
    series: &Series,
    field: &[Participant],
    entrants: &[Participant],
    options: &Options,
) -> Result<Settings> {
    let Limits { time: TimeLimits { ready_ms, turn_ms, game_ms }, memory_mb, sandbox_mode } =
        series.limits;
    let grid = &series.grid;
    let record = |map: &Map| MapRecord {
        name: map.name().into(),
        sha256: fingerprint::of_bytes(map.packed().as_bytes()),
    };
    let labels = |bots: &[Participant]| bots.iter().map(|bot| bot.entrant.label().into()).collect();
    Ok(Settings {
        schedule: schedule::VERSION,
        seed: series.seed.map_or_else(util::random_seed, Ok)?,
        field: labels(field),
        pairs: options.pairs,
        entrants: labels(entrants),
        map: grid.maps.iter().map(record).collect(),
        range: grid.ranges.iter().copied().map(json::range).collect(),
        hours: grid.hours.iter().map(|hours| hours.0).collect(),
        seats: options.seats.unwrap_or(match entrants.len() {
            _ if options.pairs || !field.is_empty() => field.len() + 1,
            count if count > Seat::COUNT && options.roster.is_some() => SEATS_FOR_A_LARGE_CLASS,
            count => count,
        }),
        rounds: options.rounds.unwrap_or(DEFAULT_ROUNDS),
        shared_start: grid.shared_start,
        ready_ms,
        turn_ms,
        game_ms,
        memory_mb,
        sandbox: sandbox_mode == SandboxMode::All,
        reuse: series.reuses_processes,
    })
}

/// Returns the default folder, which is the same for the same command in every release. Its hash
/// leaves out the settings that may grow, unless a folder exists under the name that an earlier
/// release gave it.
pub(super) fn default_folder(
    settings: &Settings,
    seed: Option<u64>,
    shard: Option<Shard>,
) -> PathBuf {
    let named = |settings: Settings| {
        let hash = fingerprint::of_bytes(
            &serde_json::to_vec(&(settings, seed, shard)).unwrap_or_default(),
        );
        PathBuf::from(format!("tournament-{}", &hash[..8]))
    };
    let whole = Settings { seed: 0, ..settings.clone() };
    let entrants = if settings.is_gauntlet() { Vec::new() } else { whole.entrants.clone() };
    let lasting = Settings { rounds: DEFAULT_ROUNDS, entrants, ..whole.clone() };
    Some(named(whole)).filter(|folder| folder.exists()).unwrap_or_else(|| named(lasting))
}

impl Tournament {
    /// Returns the folder's manifest, if any, and fails unless our settings equal or extend it.
    /// They then adopt its seed and its order of entrants.
    pub(super) fn stored(&mut self, shard: Option<Shard>) -> Result<Option<Manifest>> {
        let Some(stored) = Folder::manifest(&self.folder)? else { return Ok(None) };
        let (old, folder) = (&stored.settings, text::path(&self.folder));
        self.settings.seed = self.series.seed.unwrap_or(old.seed);
        self.settings.rounds = self.options.rounds.unwrap_or(old.rounds);
        let same_size = Settings {
            rounds: old.rounds,
            entrants: old.entrants.clone(),
            ..self.settings.clone()
        };
        let newcomers =
            Vec::from_iter(self.settings.entrants.iter().filter(|it| !old.entrants.contains(it)));
        let keeps_all = old.entrants.iter().all(|it| self.settings.entrants.contains(it));
        if old.field.is_empty()
            && !old.pairs
            && self.settings.field.is_empty()
            && keeps_all
            && !newcomers.is_empty()
        {
            bail!(
                "{folder} holds a round robin, which {} cannot join: each score in it depends on who else plays. \
                 To play it all again with everybody, give another --out. For a contest that takes newcomers, \
                 begin a gauntlet in another --out, with --field BOT for each rival. To let a late bot take the \
                 seats of an entrant that is in it, give it that entrant's name and --replace",
                text::name(newcomers[0])
            );
        }
        let may_differ = if old.is_gauntlet() {
            same_size
        } else {
            Settings { rounds: old.rounds, ..self.settings.clone() }
        };
        let other_shard = shard.filter(|&shard| shard != stored.shard);
        let other_shard =
            other_shard.map(|shard| format!("--shard {shard} instead of {}", stored.shard));
        let fewer_rounds = (self.settings.rounds < old.rounds && !old.pairs).then(|| {
            format!(
                "--rounds {} instead of {}, which can only grow",
                self.settings.rounds, old.rounds
            )
        });
        if let Some(difference) = old.difference(&may_differ).or(other_shard).or(fewer_rounds) {
            bail!(
                "{folder} holds another tournament: {difference}; resume it with its own settings, or give another --out"
            );
        }
        self.settings.rounds = self.settings.rounds.max(old.rounds);
        if old.is_gauntlet() {
            self.order_like(&stored)?;
        }
        let has_untrusted = self.options.roster.is_some();
        if stored.predates_containment
            && has_untrusted
            && self.series.limits.sandbox_mode == SandboxMode::Untrusted
        {
            warn(format_args!(
                "{folder} was started without a sandbox, and continues without one; for results that no entrant can have tampered with, give another --out"
            ));
            self.series.limits.sandbox_mode = SandboxMode::Off;
        }
        Ok(Some(stored))
    }

    /// Orders a gauntlet's bots as the manifest does, with the newcomers last.
    fn order_like(&mut self, stored: &Manifest) -> Result<()> {
        let field = stored.settings.field.len();
        let mut named = Vec::from_iter(self.bots.split_off(field).into_iter().flatten());
        let mut labels = Vec::new();
        for (label, record) in stored.settings.entrants.iter().zip(&stored.bots[field..]) {
            // An id survives a change of name, and distinguishes students with the same name.
            let matches = |bot: &Participant| match bot
                .entry
                .as_ref()
                .and_then(|it| it.id.as_ref())
                .zip(record.id.as_ref())
            {
                Some((id, known)) => id == known,
                None => {
                    bot.entrant.label() == label && bot.entry.is_some() == record.snapshot.is_some()
                }
            };
            let by_both = named.iter().position(|bot| matches(bot) && bot.entrant.label() == label);
            let bot = by_both.or_else(|| named.iter().position(matches)).map(|at| named.remove(at));
            labels.push(bot.as_ref().map_or(label.as_str(), |bot| bot.entrant.label()).to_owned());
            self.bots.push(bot);
        }
        labels.extend(named.iter().map(|bot| bot.entrant.label().to_owned()));
        self.settings.entrants = labels;
        self.bots.extend(named.into_iter().map(Some));
        if let Some((now, earlier)) =
            self.options.invocation.as_mut().zip(stored.invocation.as_ref())
        {
            now.add_bots_of(earlier, self.bots.iter().all(Option::is_some));
        }
        Ok(self.settings.check().map_err(|error| Usage(error.to_string()))?)
    }

    pub(super) fn check_can_start(&self, has_started: bool) -> Result<()> {
        if let Some(roster) = self.options.roster.as_ref().filter(|_| !has_started) {
            let entries = self.bots.iter().flatten().filter_map(|bot| bot.entry.as_ref());
            crate::entrant::roster::require_playable(
                roster,
                entries.filter(|entry| entry.is_untrusted()),
            )?;
        }
        ensure!(
            has_started || self.series.seed.is_some() || self.shard == Shard::WHOLE,
            Usage("a new shard needs the --seed that all the shards share; to resume one, give its folder as --out".into())
        );
        Ok(())
    }
}
