//! `tournament.json`: what a folder's games were played under.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use explorandum_engine::Seat;
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};

use super::game_set::Shard;
use crate::store::schedule;
use crate::store::schedule::Schedule;
use crate::util::{atomic, input, text};

pub(crate) const FILE: &str = "tournament.json";
pub(crate) const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(crate) format: u32,
    pub(crate) settings: Settings,
    pub(crate) shard: Shard,
    pub(crate) bots: Vec<BotRecord>,
}

/// All that two runs must share for their games to count together. Each key is its flag's name.
///
/// Its JSON names the default folder. So a new field needs a serde default, and must be left out
/// while it has that value.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Settings {
    pub(crate) schedule: u32,
    pub(crate) seed: u64,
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
    /// Of the packed form, so that saving a map in another format changes nothing.
    pub(crate) sha256: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct BotRecord {
    pub(crate) name: String,
    pub(crate) fingerprint: String,
    /// Whether games have been played with another fingerprint.
    pub(crate) changed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) snapshot: Option<SnapshotRecord>,
}

/// The snapshot of a roster's entrant that the saved games were played with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SnapshotRecord {
    /// It counts her replacements.
    pub(crate) version: u32,
    /// Of what it was made from.
    pub(crate) sha256: String,
    pub(crate) is_copied: bool,
}

impl Manifest {
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        ensure!(path.exists(), "{} is no tournament folder: it has no {FILE}", text::path(folder));
        let damaged = || {
            format!("{} is damaged; restore it, or play again into a new folder", text::path(&path))
        };
        let value: Value = serde_json::from_str(&input::typed(&path, 16)?).with_context(damaged)?;
        let is_newer = |version: &Value, known: u32| {
            version.as_u64().is_some_and(|version| version > u64::from(known))
        };
        ensure!(
            !is_newer(&value["format"], FORMAT)
                && !is_newer(&value["settings"]["schedule"], schedule::VERSION),
            "{} is from a newer release; upgrade Explorandum",
            text::path(folder)
        );
        let manifest: Self = serde_json::from_value(value).with_context(damaged)?;
        manifest.settings.check().with_context(damaged)?;
        ensure!(manifest.bots.len() == manifest.settings.entrants.len(), damaged());
        Ok(manifest)
    }

    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        atomic::write(&folder.join(FILE), |file| Ok(serde_json::to_writer_pretty(file, self)?))
    }
}

impl Settings {
    /// Checks the limits, in terms of the flags.
    pub(crate) fn check(&self) -> Result<()> {
        let entrants = self.entrants.len();
        let seats = self.seats;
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
        let factors = [self.map.len(), self.range.len(), self.hours.len(), entrants];
        let games = factors
            .into_iter()
            .fold(self.rounds, |games, factor| games.saturating_mul(factor as u64));
        ensure!(
            (1..=schedule::MAX_GAMES).contains(&games),
            "a tournament has 1 to {} games, and this would have {games}; change --rounds",
            schedule::MAX_GAMES
        );
        Ok(())
    }

    pub(crate) fn schedule(&self) -> Schedule {
        Schedule::new(
            self.seed,
            self.rounds,
            self.shape().iter().product(),
            self.entrants.len(),
            self.seats,
        )
    }

    /// How many maps, ranges and lengths there are.
    pub(crate) fn shape(&self) -> [usize; 3] {
        [self.map.len(), self.range.len(), self.hours.len()]
    }

    /// How `other` differs from these, if it does.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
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
        Some(format!("{dashes}{key} {} in place of {}", brief(&new[key]), brief(was)))
    }
}

fn brief(value: &Value) -> String {
    let whole = match value {
        Value::Array(items) => items.iter().map(brief).collect::<Vec<_>>().join(","),
        Value::Object(map) => brief(&map["name"]),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    text::printable(&whole, 200)
}
