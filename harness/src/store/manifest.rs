//! `tournament.json`: the settings and bots of a tournament's folder.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use explorandum_engine::Seat;
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};

use super::{Invocation, Shard};
use crate::store::schedule::{self, Kind, Schedule};
use crate::util::{atomic, input, text};

pub(crate) const FILE: &str = "tournament.json";
pub(crate) const FORMAT: u32 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(crate) format: u32,
    pub(crate) settings: Settings,
    pub(crate) shard: Shard,
    /// Whether the roster's entrants, or with `--sandbox` all the bots, were sandboxed in every game.
    #[serde(default)]
    pub(crate) contained: bool,
    /// Whether the tournament began in format 1, which sandboxed a roster only with `--sandbox`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) predates_containment: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) invocation: Option<Invocation>,
    /// The field, and then the entrants.
    pub(crate) bots: Vec<BotRecord>,
}

/// The settings that two runs must share for their games to count together. Each key is a flag's name.
///
/// Their JSON is hashed into the default folder's name. So a new field needs a serde default, and
/// must be skipped while it has that value.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Settings {
    pub(crate) schedule: u32,
    pub(crate) seed: u64,
    /// The rivals that each entrant faces alone. A round robin has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) field: Vec<String>,
    /// Whether this is a comparison, in which each round is one pair of games.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) pairs: bool,
    /// Each bot's argument, or its `NAME` if it was given one.
    pub(crate) entrants: Vec<String>,
    pub(crate) map: Vec<MapRecord>,
    pub(crate) range: Vec<Number>,
    pub(crate) hours: Vec<u32>,
    pub(crate) seats: usize,
    pub(crate) rounds: u64,
    pub(crate) shared_start: bool,
    pub(crate) ready_ms: u32,
    pub(crate) turn_ms: u32,
    pub(crate) game_ms: u32,
    pub(crate) memory_mb: u32,
    pub(crate) sandbox: bool,
    pub(crate) reuse: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MapRecord {
    pub(crate) name: String,
    /// SHA-256 of the map's packed form, so that saving it in another format changes nothing.
    pub(crate) sha256: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct BotRecord {
    pub(crate) name: String,
    /// `id` and `late` are copied from the roster.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) late: bool,
    pub(crate) fingerprint: String,
    /// Whether games have been played with another version.
    pub(crate) changed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) snapshot: Option<SnapshotRecord>,
}

/// The snapshot of a roster's entrant that the saved games were played with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SnapshotRecord {
    /// How often the bot has been replaced.
    pub(crate) version: u32,
    /// SHA-256 of the snapshot's source files and commands.
    pub(crate) sha256: String,
    pub(crate) is_copied: bool,
}

impl Manifest {
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        ensure!(
            path.exists(),
            "{} is not a tournament folder: it has no {FILE}",
            text::path(folder)
        );
        let damaged = || {
            format!("{} is damaged; restore it, or play again into a new folder", text::path(&path))
        };
        let value: Value =
            serde_json::from_str(&input::read_text(&path, 16)?).with_context(damaged)?;
        let is_newer = |version: &Value, known: u32| {
            version.as_u64().is_some_and(|version| version > u64::from(known))
        };
        ensure!(
            !is_newer(&value["format"], FORMAT)
                && !is_newer(&value["settings"]["schedule"], schedule::VERSION),
            "{} is from a newer release; upgrade Explorandum",
            text::path(folder)
        );
        let mut manifest: Self = serde_json::from_value(value).with_context(damaged)?;
        manifest.settings.check().with_context(damaged)?;
        let Settings { field, entrants, sandbox, .. } = &manifest.settings;
        ensure!(manifest.bots.len() == field.len() + entrants.len(), damaged());
        manifest.contained |= *sandbox;
        manifest.predates_containment |= manifest.format == 1 && !sandbox;
        Ok(manifest)
    }

    /// Returns whether a roster's entrants have played. Format 1 does not record it, and counts as true.
    pub(crate) fn ran_untrusted(&self) -> bool {
        self.invocation
            .as_ref()
            .is_none_or(|it| it.options.iter().any(|(option, _)| option == "roster"))
    }

    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        atomic::write(&folder.join(FILE), |file| Ok(serde_json::to_writer_pretty(file, self)?))
    }
}

impl Settings {
    /// Checks the settings against the limits, with errors that name the flags.
    pub(crate) fn check(&self) -> Result<()> {
        let entrants = self.field.len() + self.entrants.len();
        let seats = self.seats;
        ensure!(
            self.field.len() < Seat::COUNT,
            "a field has at most {} bots, not {}",
            Seat::COUNT - 1,
            self.field.len()
        );
        ensure!(!self.pairs || self.entrants.len() == 2, "a comparison has two bots");
        ensure!(
            entrants <= schedule::MAX_ENTRANTS,
            "a tournament takes at most {} bots, not {entrants}",
            schedule::MAX_ENTRANTS
        );
        ensure!(
            (1..=Seat::COUNT).contains(&seats),
            "a game has 1 to {} seats, not {seats}; give --seats",
            Seat::COUNT
        );
        ensure!(
            seats <= entrants,
            "--seats {seats} needs as many bots, and there are {entrants}; a bot may be given more than once"
        );
        let (games, max) = (self.schedule().count(), schedule::MAX_DEALS);
        let deals = games / self.entrants.len().max(1) as u64;
        ensure!(
            !self.is_gauntlet() || deals <= max,
            "an entrant of a gauntlet plays at most {max} games, and would play {deals}; lower --rounds"
        );
        let games = if self.pairs { deals } else { games };
        ensure!(
            (1..=schedule::MAX_GAMES).contains(&games),
            "a tournament has 1 to {} games, and this would have {games}; change --rounds",
            schedule::MAX_GAMES
        );
        Ok(())
    }

    pub(crate) fn schedule(&self) -> Schedule {
        let (settings, entrants) = (self.shape().iter().product(), self.entrants.len());
        let kind = match self.field.len() {
            field if self.pairs => Kind::Pairs { field },
            0 => Kind::round_robin(entrants, self.seats),
            field => Kind::Gauntlet { field },
        };
        Schedule { seed: self.seed, rounds: self.rounds, settings, entrants, kind }
    }

    pub(crate) fn is_gauntlet(&self) -> bool {
        !self.field.is_empty() && !self.pairs
    }

    /// Returns these settings with the rounds of `other`, and with its entrants if one gauntlet
    /// grew from the other.
    pub(crate) fn grown_like(&self, other: &Self) -> Self {
        let has_grown = self.is_gauntlet()
            && self.entrants.iter().zip(&other.entrants).all(|(ours, theirs)| ours == theirs);
        let entrants = if has_grown { &other.entrants } else { &self.entrants };
        Self { rounds: other.rounds, entrants: entrants.clone(), ..self.clone() }
    }

    /// Returns the number of maps, of ranges and of lengths.
    pub(crate) fn shape(&self) -> [usize; 3] {
        [self.map.len(), self.range.len(), self.hours.len()]
    }

    /// Describes the first difference between these settings and `other`, if there is one.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        if self.pairs != other.pairs {
            return Some(format!(
                "it was started by `{}`",
                if self.pairs { "compare" } else { "tournament" }
            ));
        } else if self.field != other.field {
            let [was, now] = [self, other].map(|it| {
                if it.field.is_empty() {
                    "none".into()
                } else {
                    summarize(&it.field.clone().into())
                }
            });
            return Some(format!("--field {now} instead of {was}"));
        }
        let mut pairs = self.map.iter().zip(&other.map);
        if let Some((map, _)) =
            pairs.find(|(old, new)| old.name == new.name && old.sha256 != new.sha256)
        {
            return Some(format!("the map {} has changed", text::name(&map.name)));
        }
        let (Ok(Value::Object(old)), Ok(new)) =
            (serde_json::to_value(self), serde_json::to_value(other))
        else {
            unreachable!("settings are a JSON object");
        };
        let (key, was) = old.iter().find(|&(key, value)| new[key] != *value)?;
        let dashes = if ["schedule", "entrants"].contains(&key.as_str()) { "" } else { "--" };
        Some(format!("{dashes}{key} {} instead of {}", summarize(&new[key]), summarize(was)))
    }
}

fn summarize(value: &Value) -> String {
    let whole = match value {
        Value::Array(items) => items.iter().map(summarize).collect::<Vec<_>>().join(","),
        Value::Object(map) => summarize(&map["name"]),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    text::printable(&whole, 200)
}
