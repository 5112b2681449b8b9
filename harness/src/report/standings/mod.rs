//! Who did how well in a tournament.

pub(crate) mod csv;
pub(crate) mod html;
mod merge;
mod mishap;
mod summary;
mod tally;
pub(crate) mod terminal;

use std::fmt::Display;

use serde::Serialize;
use serde_json::Value;

use crate::util::{OutputKind, json, text};
use merge::Merged;
pub(crate) use merge::read;
pub(crate) use mishap::Mishap;
use summary::Summary;

pub(crate) const JSON: OutputKind = OutputKind { name: "JSON file of standings", is_text: true };

/// The object that `standings --json` prints. Its keys are a contract, and its texts are safe to
/// print.
#[derive(Debug, Serialize)]
pub(crate) struct Standings {
    seed: u64,
    rounds: u64,
    seats: usize,
    shared_start: bool,
    scheduled: u64,
    games: u64,
    /// How many of those the scores come from.
    counted: u64,
    missing: Listing<u64>,
    pub(crate) foreign: Listing<String>,
    unreadable: Listing<String>,
    repeated: u64,
    changed_bots: Vec<String>,
    pub(crate) overall: Vec<Row>,
    by_map: Vec<Group>,
    by_range: Vec<Group>,
    by_hours: Vec<Group>,
}

#[derive(Debug, Serialize)]
struct Group {
    value: Value,
    standings: Vec<Row>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Row {
    /// It takes a game.
    pub(crate) rank: Option<usize>,
    pub(crate) entrant: usize,
    name: String,
    games: u64,
    rounds: u64,
    pub(crate) mean: f64,
    /// It takes two whole rounds.
    interval: Option<[f64; 2]>,
    firsts: u64,
    failures: u64,
    ms_per_move: f64,
    /// Only overall.
    #[serde(skip_serializing_if = "Option::is_none")]
    first_failure: Option<Mishap>,
}

/// How many there are of something, and the first hundred.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Listing<T> {
    pub(crate) count: u64,
    first: Vec<T>,
}

impl<T: Display> Listing<T> {
    fn push(&mut self, item: T) {
        self.count += 1;
        if self.first.len() < 100 {
            self.first.push(item);
        }
    }

    fn sentence(&self, noun: &str, problem: &str, is_listed: bool) -> Option<String> {
        let shown: Vec<_> = self.first.iter().take(20).map(T::to_string).collect();
        let more = if self.first.len() > shown.len() { ", ..." } else { "" };
        (self.count > 0).then(|| {
            let list =
                if is_listed { format!(": {}{more}", shown.join(", ")) } else { String::new() };
            format!("{} {problem}{list}.", text::count(self.count, noun))
        })
    }
}

impl From<Merged> for Standings {
    fn from(merged: Merged) -> Self {
        let settings = &merged.manifest.settings;
        let bots = &merged.manifest.bots;
        let names: Vec<_> = bots.iter().map(|bot| text::printable(&bot.name, 50)).collect();
        let mut tables =
            merged.groups.iter().map(|summaries| rank(summaries, &names, merged.can_be_ranked));
        let mut overall = tables.next().unwrap_or_default();
        overall
            .iter_mut()
            .for_each(|row| row.first_failure = merged.first_failures[row.entrant].clone());
        let mut groups = |values: Vec<Value>| {
            values
                .into_iter()
                .zip(&mut tables)
                .map(|(value, standings)| Group { value, standings })
                .collect()
        };
        let changed = bots.iter().zip(&names).filter(|(bot, _)| bot.changed);
        Self {
            seed: settings.seed,
            rounds: settings.rounds,
            seats: settings.seats,
            shared_start: settings.shared_start,
            scheduled: merged.scheduled,
            games: merged.played,
            counted: merged.counted,
            changed_bots: changed.map(|(_, name)| name.clone()).collect(),
            overall,
            by_map: groups(
                settings.map.iter().map(|map| text::printable(&map.name, 80).into()).collect(),
            ),
            by_range: groups(settings.range.iter().map(|range| range.clone().into()).collect()),
            by_hours: groups(settings.hours.iter().map(|&hours| hours.into()).collect()),
            missing: merged.missing,
            foreign: merged.foreign,
            unreadable: merged.unreadable,
            repeated: merged.repeated,
        }
    }
}

fn rank(summaries: &[Summary], names: &[String], can_be_ranked: bool) -> Vec<Row> {
    let row = |(entrant, summary): (usize, &Summary)| Row {
        rank: (can_be_ranked && summary.games() > 0)
            .then(|| 1 + summaries.iter().filter(|other| other.mean() > summary.mean()).count()),
        entrant,
        name: names[entrant].clone(),
        games: summary.games(),
        rounds: summary.rounds,
        mean: json::rounded(summary.mean(), 6),
        interval: summary.interval().map(|ends| ends.map(|end| json::rounded(end, 6))),
        firsts: summary.firsts,
        failures: summary.failures,
        ms_per_move: json::rounded(
            summary.think_microseconds as f64 / 1e3 / summary.moves.max(1) as f64,
            4,
        ),
        first_failure: None,
    };
    let mut rows: Vec<_> = summaries.iter().enumerate().map(row).collect();
    rows.sort_by_key(|row| (row.rank.is_none(), row.rank));
    rows
}

impl Standings {
    fn breakdowns(&self) -> [(&'static str, &[Group]); 3] {
        [("map", &self.by_map), ("range", &self.by_range), ("hours", &self.by_hours)]
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.missing.count == 0
    }

    /// It has no seed, since pages show it.
    fn headline(&self) -> String {
        let start = if self.shared_start { ", shared start" } else { "" };
        let rounds = text::count(self.rounds, "round");
        let seats = text::count(self.seats as u64, "seat");
        format!("{} of {} games, {rounds}, {seats}{start}", self.games, self.scheduled)
    }

    /// The places in [`Row::HEADINGS`] that mean something in this tournament.
    fn columns(&self) -> Vec<usize> {
        let is_meant = |&column: &usize| self.seats > 1 || Row::HEADINGS[column] != "Firsts";
        (0..Row::HEADINGS.len()).filter(is_meant).collect()
    }

    fn unfinished(&self) -> Option<String> {
        let left = text::count(self.missing.count, "game");
        let basis = if self.games > 0 && self.overall.iter().all(|row| row.rank.is_none()) {
            " Nobody is ranked, since the bots have not reached the same settings.".into()
        } else if self.counted < self.games {
            format!(
                " The scores are from the {} games in which all have had the same maps and starts.",
                self.counted
            )
        } else {
            " The bots may not all have had the same starts.".into()
        };
        (!self.is_finished()).then(|| format!("Unfinished: {left} missing.{basis}"))
    }

    /// What a reader must know before trusting the figures. The public is told no paths or seeds.
    fn caveats(&self, is_public: bool) -> Vec<String> {
        let changed =
            self.changed_bots.iter().map(|name| format!("{name} was changed between games."));
        let repeated = (self.repeated > 0).then(|| {
            format!("{} found twice, and counted once.", text::count(self.repeated, "game"))
        });
        let listed = [
            self.unfinished(),
            self.foreign.sentence("foreign game", "left out", !is_public),
            self.unreadable.sentence("unreadable line", "left out", !is_public),
            repeated,
        ];
        listed.into_iter().flatten().chain(changed).collect()
    }
}

impl Group {
    fn is_played(&self) -> bool {
        self.standings.iter().any(|row| row.games > 0)
    }

    fn label(&self) -> String {
        self.value.as_str().map_or_else(|| self.value.to_string(), Into::into)
    }
}

impl Row {
    const HEADINGS: [&str; 8] =
        ["Rank", "Name", "Score", "95% interval", "Games", "Firsts", "Failures", "ms a move"];

    /// For people, under [`HEADINGS`](Self::HEADINGS).
    fn cells(&self) -> [String; 8] {
        let interval =
            self.interval.map(|[low, high]| format!("{:.1} to {:.1}", 100.0 * low, 100.0 * high));
        [
            self.rank.map_or("-".into(), |rank| rank.to_string()),
            self.name.clone(),
            if self.games > 0 { format!("{:.1}%", 100.0 * self.mean) } else { "-".into() },
            interval.unwrap_or("-".into()),
            self.games.to_string(),
            self.firsts.to_string(),
            self.failures.to_string(),
            format!("{:.3}", self.ms_per_move),
        ]
    }
}
