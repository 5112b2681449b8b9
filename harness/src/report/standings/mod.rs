//! A tournament's standings.

pub(crate) mod csv;
pub(crate) mod html;
mod paired;
mod summary;
mod tally;
pub(crate) mod terminal;

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::Value;

use super::failures::{FailureSummary, Failures};
use super::games::{Coverage, Games};
use super::percent;
use crate::util::{OutputKind, json, text};
use paired::Lead;
pub(super) use summary::Sample;
use summary::Summary;
pub(super) use tally::Tally;

pub(crate) const JSON: OutputKind = OutputKind { name: "JSON file of standings", is_text: true };

/// The object that `standings --json` prints. Its keys are stable, and its strings are safe to print.
#[derive(Debug, Serialize)]
pub(crate) struct Standings {
    seed: u64,
    rounds: u64,
    seats: usize,
    shared_start: bool,
    contained: bool,
    #[serde(flatten)]
    pub(super) coverage: Coverage,
    changed_bots: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    field: Vec<FieldBot>,
    #[serde(skip)]
    is_gauntlet: bool,
    pub(super) overall: Vec<Row>,
    by_map: Vec<Group>,
    by_range: Vec<Group>,
    by_hours: Vec<Group>,
}

/// A bot of the field.
#[derive(Debug, Serialize)]
struct FieldBot {
    name: String,
    failures: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_failure: Option<FailureSummary>,
}

/// A bot that failed, in the field or not.
struct Failed<'a> {
    bot: usize,
    name: &'a str,
    games: u64,
    first: &'a FailureSummary,
}

#[derive(Debug, Serialize)]
struct Group {
    value: Value,
    /// The value without a map's seed.
    #[serde(skip)]
    public_label: String,
    standings: Vec<Row>,
}

#[derive(Debug, Serialize)]
pub(super) struct Row {
    /// The rank, or `None` until the entrant can be compared with the others.
    pub(crate) rank: Option<usize>,
    pub(crate) entrant: usize,
    pub(crate) name: String,
    pub(crate) games: u64,
    rounds: u64,
    pub(crate) mean: f64,
    /// The 95% interval of the mean, or `None` before two complete rounds.
    interval: Option<[f64; 2]>,
    firsts: u64,
    pub(crate) failures: u64,
    /// The mean time per move, or `None` if the bot made no move.
    ms_per_move: Option<f64>,
    /// The first failure, in the overall table only.
    #[serde(skip_serializing_if = "Option::is_none")]
    first_failure: Option<FailureSummary>,
    /// The significant leads, in the overall table of a gauntlet only.
    #[serde(flatten)]
    pub(crate) lead: Option<Lead>,
    /// `id` and `late` appear only in the CSV file.
    #[serde(skip)]
    id: String,
    #[serde(skip)]
    late: bool,
}

fn rank(summaries: &[Summary], games: &Games) -> Vec<Row> {
    let is_ranked = |&bot: &usize| games.can_be_ranked[bot] && summaries[bot].games() > 0;
    let means = Vec::from_iter(games.entrants().filter(is_ranked).map(|bot| summaries[bot].mean()));
    let row = |(entrant, summary): (usize, &Summary)| Row {
        rank: is_ranked(&entrant)
            .then(|| 1 + means.iter().filter(|&&mean| mean > summary.mean()).count()),
        entrant,
        name: games.names[entrant].clone(),
        games: summary.games(),
        rounds: summary.rounds,
        mean: json::rounded(summary.mean(), 6),
        interval: summary.interval().map(|ends| ends.map(|end| json::rounded(end, 6))),
        firsts: summary.firsts,
        failures: summary.failures,
        ms_per_move: (summary.turns > 0).then(|| {
            json::rounded(summary.think_microseconds as f64 / 1e3 / summary.turns as f64, 4)
        }),
        first_failure: None,
        lead: None,
        id: text::printable(games.manifest.bots[entrant].id.as_deref().unwrap_or_default(), 200),
        late: games.manifest.bots[entrant].late,
    };
    let mut rows: Vec<_> =
        summaries.iter().enumerate().skip(games.entrants().start).map(row).collect();
    rows.sort_by_key(|row| (row.rank.is_none(), row.rank));
    rows
}

impl Standings {
    /// Builds the standings from the `groups` of a [`Tally`].
    pub(super) fn new(
        games: &Games,
        coverage: Coverage,
        groups: &[Vec<Summary>],
        failures: &[&Failures],
    ) -> Self {
        let settings = &games.manifest.settings;
        let mut tables = groups.iter().map(|group| rank(group, games));
        let mut overall = tables.next().unwrap_or_default();
        for row in &mut overall {
            row.first_failure = failures[row.entrant].first().cloned();
        }
        // Against a field that changed, the entrants did not play the same games.
        let field_has_changed =
            games.manifest.bots[..games.entrants().start].iter().any(|bot| bot.changed);
        if settings.is_gauntlet() && !field_has_changed {
            paired::add_leads(&mut overall, &groups[0], settings.rounds);
        }
        let rival = |bot: usize| FieldBot {
            name: games.names[bot].clone(),
            failures: failures[bot].count(),
            first_failure: failures[bot].first().cloned(),
        };
        let mut group = |value: Value, public_label: String| Group {
            value,
            public_label,
            standings: tables.next().unwrap_or_default(),
        };
        let maps = settings.map.iter().zip(&games.public_maps);
        let changed = games.manifest.bots.iter().zip(&games.names).filter(|(bot, _)| bot.changed);
        Self {
            seed: settings.seed,
            rounds: settings.rounds,
            seats: settings.seats,
            shared_start: settings.shared_start,
            contained: games.manifest.contained,
            coverage,
            changed_bots: changed.map(|(_, name)| name.clone()).collect(),
            field: (0..games.entrants().start).map(rival).collect(),
            is_gauntlet: settings.is_gauntlet(),
            overall,
            by_map: maps
                .map(|(map, public)| group(text::printable(&map.name, 80).into(), public.clone()))
                .collect(),
            by_range: settings
                .range
                .iter()
                .map(|range| group(range.clone().into(), range.to_string()))
                .collect(),
            by_hours: settings
                .hours
                .iter()
                .map(|&hours| group(hours.into(), hours.to_string()))
                .collect(),
        }
    }

    pub(super) fn row(&self, entrant: usize) -> &Row {
        self.overall.iter().find(|row| row.entrant == entrant).expect("each entrant has a row")
    }

    pub(crate) fn require_one_tournament(&self) -> Result<()> {
        let count = self.coverage.foreign.count;
        let foreign = text::count(count, "game");
        ensure!(count == 0, "{foreign} from another tournament, which the standings leave out");
        Ok(())
    }

    fn breakdowns(&self) -> [(&'static str, &[Group]); 3] {
        [("map", &self.by_map), ("range", &self.by_range), ("hours", &self.by_hours)]
    }

    fn is_finished(&self) -> bool {
        self.coverage.missing.count == 0
    }

    /// Returns the summary line. It has no seed, since public pages show it.
    fn headline(&self) -> String {
        let start = if self.shared_start { ", shared start" } else { "" };
        let sandbox = if self.contained { "entrants contained" } else { "not contained" };
        let rounds = text::count(self.rounds, "round");
        let seats = text::count(self.seats as u64, "seat");
        format!(
            "{} of {} games, {rounds}, {seats}{start}, {sandbox}",
            self.coverage.games, self.coverage.scheduled
        )
    }

    /// Returns a sentence that names the field, if there is one.
    fn field(&self) -> Option<String> {
        let names = Vec::from_iter(self.field.iter().map(|rival| rival.name.as_str()));
        (!names.is_empty())
            .then(|| format!("Each entrant plays alone against the field: {}.", names.join(", ")))
    }

    /// Returns the bots that failed, the field's first, since their failures affect every score.
    fn failed(&self) -> Vec<Failed<'_>> {
        let field = self.field.iter().enumerate();
        let field = field.map(|(bot, it)| (bot, &it.name, it.failures, &it.first_failure));
        let rows =
            self.overall.iter().map(|it| (it.entrant, &it.name, it.failures, &it.first_failure));
        let all = field.chain(rows);
        all.filter_map(|(bot, name, games, first)| {
            Some(Failed { bot, name, games, first: first.as_ref()? })
        })
        .collect()
    }

    /// Returns a note on how to read the column "Ahead of", or on why a gauntlet lacks it.
    fn lead_note(&self) -> Option<String> {
        if self.overall.iter().any(|row| row.lead.is_some()) {
            return Some(
                "Ahead of: 4+ is a real lead over everyone from rank 4 on, by a paired t-test over the \
                 rounds. Of pairs that are equally strong, about 1 in 20 passes it by luck."
                    .into(),
            );
        }
        let least = paired::MIN_ROUNDS;
        (self.is_gauntlet && self.overall.len() > 1 && self.rounds < least)
            .then(|| format!("It takes {least} rounds to tell which differences are real."))
    }

    /// Returns the indices in [`Row::HEADINGS`] of the columns that apply to these rows.
    fn columns(&self, rows: &[Row]) -> Vec<usize> {
        let is_relevant = |&column: &usize| match Row::HEADINGS[column] {
            "Firsts" => self.seats > 1,
            "Ahead of" => rows.iter().any(|row| row.lead.is_some()),
            _ => true,
        };
        (0..Row::HEADINGS.len()).filter(is_relevant).collect()
    }

    fn unfinished(&self) -> Option<String> {
        let left = text::count(self.coverage.missing.count, "game");
        let Coverage { games, counted, .. } = self.coverage;
        let basis = if self.is_gauntlet {
            " An entrant is ranked once it has played all its games.".into()
        } else if self.overall.iter().all(|row| row.rank.is_none()) {
            " Nobody is ranked until all have had the same maps and starts.".into()
        } else if counted < games {
            format!(
                " Every figure is from the {counted} games in which all have had the same maps and starts."
            )
        } else {
            " The bots may not all have had the same starts.".into()
        };
        (!self.is_finished()).then(|| format!("Unfinished: {left} missing.{basis}"))
    }

    /// Returns warnings about the figures. With `is_public`, they have no paths or seeds.
    pub(super) fn caveats(&self, is_public: bool) -> Vec<String> {
        let changed = self.changed_bots.iter().map(|name| {
            let is_rival = self.field.iter().any(|rival| rival.name == *name);
            let so = if is_rival {
                " It is in the field, so the scores cannot be compared."
            } else {
                ""
            };
            format!("{name} was changed between games.{so}")
        });
        let repeated = (self.coverage.repeated > 0).then(|| {
            format!(
                "{} found twice, and counted once.",
                text::count(self.coverage.repeated, "game")
            )
        });
        let listed = [
            self.unfinished(),
            self.coverage.foreign.sentence("foreign game", "left out", !is_public),
            self.coverage.unreadable.sentence("unreadable line", "left out", !is_public),
            repeated,
        ];
        let failed = self.field.iter().filter(|rival| rival.failures > 0).map(|rival| {
            let games = text::count(rival.failures, "game");
            format!("In the field, {} failed in {games}, and those scores count.", rival.name)
        });
        listed.into_iter().flatten().chain(changed).chain(failed).collect()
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
    const HEADINGS: [&str; 9] = [
        "Rank",
        "Name",
        "Score",
        "95% interval",
        "Ahead of",
        "Games",
        "Firsts",
        "Failures",
        "ms a move",
    ];

    fn ahead_of_rank(&self) -> Option<usize> {
        self.lead.as_ref()?.ahead_of_rank
    }

    /// Formats the row's cells, in the order of [`HEADINGS`](Self::HEADINGS).
    fn cells(&self) -> [String; 9] {
        let interval =
            self.interval.map(|[low, high]| format!("{:.1} to {:.1}", 100.0 * low, 100.0 * high));
        [
            self.rank.map_or("-".into(), |rank| rank.to_string()),
            self.name.clone(),
            if self.games > 0 { percent(self.mean) } else { "-".into() },
            interval.unwrap_or("-".into()),
            self.ahead_of_rank().map_or("-".into(), |rank| format!("{rank}+")),
            self.games.to_string(),
            self.firsts.to_string(),
            self.failures.to_string(),
            self.ms_per_move.map_or("-".into(), |ms| format!("{ms:.3}")),
        ]
    }
}
