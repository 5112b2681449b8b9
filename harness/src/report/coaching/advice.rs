//! What one entrant is told about a tournament.

use explorandum_engine::FindingKind;
use serde::Serialize;

use super::habits::{Habits, MEASURES, Study};
use crate::os;
use crate::report::Results;
use crate::report::failures::FailureSummary;
use crate::report::games::Setting;
use crate::report::results::Appearance;
use crate::util::{json, text};

const NAMED_SETTINGS: usize = 3;
/// A smaller gap to the leaders is not worth telling.
const LEAST_GAP: f64 = 0.002;

/// The object that `review DIR --json` prints. Its keys are a contract, and its texts are safe to print.
#[derive(Serialize)]
pub(crate) struct Advice {
    pub(crate) name: String,
    pub(crate) rank: Option<usize>,
    pub(crate) entrants: usize,
    pub(crate) mean: f64,
    pub(crate) games: u64,
    /// How many of her games `habits` and `measures` come from.
    pub(crate) reviewed: u64,
    pub(crate) unusable: u64,
    pub(crate) leaders: Vec<String>,
    pub(crate) leaders_reviewed: u64,
    pub(crate) habits: Vec<Habit>,
    pub(crate) measures: Vec<Figure>,
    pub(crate) weakest_settings: Vec<SettingResult>,
    pub(crate) worst_games: Vec<GameResult>,
    /// What a reader must know before trusting the figures.
    pub(super) caveats: Vec<String>,
    /// Why the bot never made a move, if it did not.
    #[serde(skip)]
    pub(super) never_moved: Option<FailureSummary>,
}

/// A fault that costs her more than it costs the leaders, as a score in a mean game.
#[derive(Serialize)]
pub(crate) struct Habit {
    kind: &'static str,
    cost: f64,
    leaders_cost: Option<f64>,
    pub(crate) text: String,
    pub(crate) advice: &'static str,
}

#[derive(Serialize)]
pub(crate) struct Figure {
    key: &'static str,
    #[serde(skip)]
    pub(crate) label: &'static str,
    pub(crate) share: f64,
    pub(crate) leaders_share: Option<f64>,
}

#[derive(Serialize)]
pub(crate) struct SettingResult {
    #[serde(flatten)]
    pub(in crate::report) setting: Setting,
    pub(crate) games: u64,
    pub(crate) mean: f64,
    /// The field's mean there, or without a field everyone's.
    pub(crate) field: f64,
}

#[derive(Serialize)]
pub(crate) struct GameResult {
    pub(crate) game: u64,
    #[serde(flatten)]
    pub(in crate::report) setting: Setting,
    pub(crate) seat: usize,
    pub(crate) score: f64,
    pub(crate) field: f64,
    pub(crate) status: String,
    /// These review it and show it, if it has a replay.
    pub(crate) commands: Vec<String>,
}

impl Study<'_> {
    pub(crate) fn advice(&self, entrant: usize) -> Advice {
        let Results { standings, games, entrants, .. } = self.results;
        let (row, own) = (standings.row(entrant), &entrants[entrant]);
        let leaders = self.results.leaders(entrant);
        let hers = &self.habits[entrant];
        let mut theirs = Habits::default();
        leaders.iter().for_each(|&leader| theirs.add(&self.habits[leader]));
        let leaders_reviewed = theirs.games;
        let theirs = Some(&theirs).filter(|theirs| theirs.games > 0);

        let mut settings = self.results.by_setting(entrant);
        settings.truncate(NAMED_SETTINGS);
        Advice {
            name: row.name.clone(),
            rank: row.rank,
            entrants: standings.overall.len(),
            mean: row.mean,
            games: row.games,
            reviewed: hers.games,
            unusable: self.unusable[entrant],
            leaders: leaders.iter().map(|&leader| games.names[leader].clone()).collect(),
            leaders_reviewed,
            habits: worse_habits(hers, theirs),
            measures: figures(hers, theirs),
            weakest_settings: settings,
            worst_games: own
                .worst_games()
                .iter()
                .map(|game| self.results.game_result(game))
                .collect(),
            caveats: standings.caveats(false),
            never_moved: own.failures.first().filter(|_| own.never_moved()).cloned(),
        }
    }
}

impl SettingResult {
    /// How far the entrant is above the field.
    pub(crate) fn lead(&self) -> f64 {
        self.mean - self.field
    }
}

impl Results {
    /// An entrant's settings, the weakest first.
    pub(crate) fn by_setting(&self, entrant: usize) -> Vec<SettingResult> {
        let settings = self.entrants[entrant].by_setting.iter();
        let mut results = Vec::from_iter(settings.map(|(setting, own)| SettingResult {
            setting: self.games.setting(*setting),
            games: own.games,
            mean: rounded(own.mean()),
            field: rounded(self.field_mean(entrant, *setting)),
        }));
        results.sort_by(|a, b| a.lead().total_cmp(&b.lead()).then(a.mean.total_cmp(&b.mean)));
        results
    }

    fn game_result(&self, Appearance { game, seat, score, field }: &Appearance) -> GameResult {
        let commands = |file: String| {
            vec![
                format!("explorandum review {file} --seat {seat}"),
                format!("explorandum view {file}"),
            ]
        };
        GameResult {
            game: game.record.game,
            setting: self.games.setting(game.pairing.setting),
            seat: *seat,
            score: rounded(*score),
            field: rounded(*field),
            status: text::name(&game.players()[*seat].player.status),
            commands: game
                .replay_file()
                .as_deref()
                .map(os::quote_path)
                .map(commands)
                .unwrap_or_default(),
        }
    }
}

fn rounded(share: f64) -> f64 {
    json::rounded(share, 6)
}

fn figures(hers: &Habits, theirs: Option<&Habits>) -> Vec<Figure> {
    let figures =
        MEASURES.iter().zip(hers.means()).enumerate().map(|(index, (measure, share))| Figure {
            key: measure.key,
            label: measure.label,
            share: rounded(share),
            leaders_share: theirs.map(|theirs| rounded(theirs.means()[index])),
        });
    figures.filter(|_| hers.games > 0).collect()
}

fn worse_habits(hers: &Habits, theirs: Option<&Habits>) -> Vec<Habit> {
    let gap = |kind| hers.cost(kind) - theirs.map_or(0.0, |theirs| theirs.cost(kind));
    let mut kinds = Vec::from_iter(hers.kinds().filter(|&kind| gap(kind) >= LEAST_GAP));
    kinds.sort_by(|&one, &other| gap(other).total_cmp(&gap(one)));
    let habit = |kind: FindingKind| {
        let cost = hers.cost(kind);
        let leaders_cost = theirs.map(|theirs| theirs.cost(kind));
        let against = leaders_cost.map(|cost| format!(", and them {:.1}", 100.0 * cost));
        let text = format!(
            "{} costs you about {:.1} points a game{}.",
            doing(kind),
            100.0 * cost,
            against.unwrap_or_default()
        );
        let leaders_cost = leaders_cost.map(rounded);
        Some(Habit {
            kind: kind.name(),
            cost: rounded(cost),
            leaders_cost,
            text,
            advice: kind.advice()?,
        })
    };
    kinds.into_iter().filter_map(habit).collect()
}

fn doing(kind: FindingKind) -> &'static str {
    match kind {
        FindingKind::Failed => "Failing",
        FindingKind::Retired => "Retiring early",
        FindingKind::Blocked => "Stepping into water or mountain",
        FindingKind::Waited => "Waiting",
        FindingKind::KnownGround => "Pacing over your own ground",
        FindingKind::Trailed => "Trailing rivals",
        FindingKind::ShunnedShore => "Shunning the shore",
        FindingKind::Outdone => "Letting rivals come nearer",
        FindingKind::ThinGround => "Walking where there is little new to see",
        other => other.name(),
    }
}
