//! What one entrant is told about a tournament.

use explorandum_engine::FindingKind;
use serde::Serialize;

use super::study::Study;
use super::totals::{Key, MEASURES, MIN_SAMPLES, Samples};
use crate::os;
use crate::report::Results;
use crate::report::failures::FailureSummary;
use crate::report::games::Setting;
use crate::report::results::Appearance;
use crate::util::{json, text};

const NAMED_SETTINGS: usize = 3;
/// A smaller gap to the leaders is left out, however certain it is.
const LEAST_GAP: f64 = 0.002;
const QUARTERS: [&str; 4] = ["first", "second", "third", "last"];
pub(in crate::report) const PHASE_HEADINGS: [&str; 3] =
    ["Points against theirs", "On land", "At sea"];

/// The object that `review DIR --json` prints. Its keys are a contract, and its texts are safe to print.
#[derive(Serialize)]
pub(crate) struct Advice {
    pub(crate) name: String,
    pub(crate) rank: Option<usize>,
    pub(crate) entrants: usize,
    pub(crate) mean: f64,
    pub(crate) games: u64,
    /// How many of its games `habits` and `measures` come from.
    pub(crate) reviewed: u64,
    pub(crate) unusable: u64,
    pub(crate) leaders: Vec<String>,
    pub(crate) leaders_reviewed: u64,
    pub(crate) habits: Vec<Habit>,
    pub(crate) measures: Vec<Figure>,
    phases: Vec<Phase>,
    pub(crate) weakest_settings: Vec<SettingResult>,
    pub(crate) worst_games: Vec<GameResult>,
    /// What a reader must know before trusting the figures.
    pub(super) caveats: Vec<String>,
    /// Why the bot never made a move, if it did not.
    #[serde(skip)]
    pub(super) never_moved: Option<FailureSummary>,
    /// How many pairs of a round and a setting the entrant and the leaders both have reviews of.
    #[serde(skip)]
    samples: usize,
}

/// A fault that costs the entrant more than the leaders beyond chance, as a score in a mean game.
#[derive(Serialize)]
pub(crate) struct Habit {
    kind: &'static str,
    cost: f64,
    leaders_cost: f64,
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

/// The score gained on land or at sea in one quarter of a mean game.
#[derive(Serialize)]
struct Phase {
    /// From 1 to 4.
    quarter: usize,
    at_sea: bool,
    share: f64,
    leaders_share: f64,
    /// Whether it is below the leaders' beyond chance.
    behind: bool,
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
        let (yours, mut theirs) = (&self.samples[entrant], Samples::default());
        leaders.iter().for_each(|&leader| theirs.merge(&self.samples[leader]));

        let mut settings = self.results.by_setting(entrant);
        settings.truncate(NAMED_SETTINGS);
        Advice {
            name: row.name.clone(),
            rank: row.rank,
            entrants: standings.overall.len(),
            mean: row.mean,
            games: row.games,
            reviewed: yours.all.games,
            unusable: self.unusable[entrant],
            leaders: leaders.iter().map(|&leader| games.names[leader].clone()).collect(),
            leaders_reviewed: theirs.all.games,
            habits: habits(yours, &theirs),
            measures: figures(yours, &theirs),
            phases: phases(yours, &theirs),
            samples: yours.pairs(&theirs).count(),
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

impl Advice {
    /// The heading of the habits, which says whom the entrant is measured against.
    pub(crate) fn heading(&self) -> String {
        let whom = match self.rank {
            _ if self.leaders_reviewed == 0 => return "Habits".into(),
            _ if self.entrants == 1 => "field",
            Some(1) => "runners-up",
            _ => "leaders",
        };
        format!("What you do worse than the {whom} ({})", self.leaders.join(", "))
    }

    /// Why no habit is named, if none is.
    pub(crate) fn why_no_habit(&self) -> Option<String> {
        self.habits.is_empty().then(|| match self.samples {
            0 => "There is nobody to compare you with yet.".into(),
            1..MIN_SAMPLES => format!("It takes {MIN_SAMPLES} rounds to tell a habit from chance."),
            _ => "No habit of yours differs from theirs by more than chance.".into(),
        })
    }

    /// Where the entrant falls furthest behind, if there are enough games to tell.
    pub(crate) fn weakest_phase(&self) -> Option<String> {
        let gap = |phase: &Phase| phase.leaders_share - phase.share;
        let behind = self.phases.iter().filter(|phase| phase.behind);
        let Some(worst) = behind.max_by(|one, other| gap(one).total_cmp(&gap(other))) else {
            let level = "In no part of the game are you behind them by more than chance.";
            return (self.samples >= MIN_SAMPLES).then(|| level.into());
        };
        Some(format!(
            "You fall furthest behind {} in the {} quarter of the game, where you gain {:.1} \
             points and they {:.1}. A * marks each gap that is beyond chance.",
            if worst.at_sea { "at sea" } else { "on land" },
            QUARTERS[worst.quarter - 1],
            100.0 * worst.share,
            100.0 * worst.leaders_share,
        ))
    }

    /// The rows under [`PHASE_HEADINGS`].
    pub(crate) fn phase_rows(&self) -> Vec<Vec<String>> {
        let cell = |Phase { share, leaders_share, behind, .. }: &Phase| {
            format!("{}{:+.1}", if *behind { "* " } else { "" }, 100.0 * (share - leaders_share))
        };
        let row = |(pair, name): (&[Phase], _)| {
            vec![format!("In the {name} quarter"), cell(&pair[0]), cell(&pair[1])]
        };
        self.phases.chunks(2).zip(QUARTERS).map(row).collect()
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

fn figures(yours: &Samples, theirs: &Samples) -> Vec<Figure> {
    let figure = |(index, (key, label))| Figure {
        key,
        label,
        share: rounded(yours.all.mean(Key::Measure(index))),
        leaders_share: (theirs.all.games > 0)
            .then(|| rounded(theirs.all.mean(Key::Measure(index)))),
    };
    MEASURES.into_iter().enumerate().map(figure).filter(|_| yours.all.games > 0).collect()
}

fn phases(yours: &Samples, theirs: &Samples) -> Vec<Phase> {
    let phase = |key| {
        let Key::Gain { quarter, at_sea } = key else { return None };
        let [share, leaders_share] = [yours, theirs].map(|each| rounded(each.all.mean(key)));
        let behind = leaders_share - share >= LEAST_GAP && theirs.exceeds(yours, key);
        Some(Phase { quarter: quarter + 1, at_sea, share, leaders_share, behind })
    };
    yours.all.keys().filter_map(phase).filter(|_| theirs.all.games > 0).collect()
}

fn habits(yours: &Samples, theirs: &Samples) -> Vec<Habit> {
    let habit = |key| {
        let Key::Cost(kind) = key else { return None };
        let [cost, leaders_cost] = [yours, theirs].map(|each| rounded(each.all.mean(key)));
        let text = format!(
            "{} costs you about {:.1} points a game, and them {:.1}.",
            doing(kind),
            100.0 * cost,
            100.0 * leaders_cost
        );
        let habit = Habit { kind: kind.name(), cost, leaders_cost, text, advice: kind.advice()? };
        (cost - leaders_cost >= LEAST_GAP && yours.exceeds(theirs, key)).then_some(habit)
    };
    let mut habits = Vec::from_iter(yours.all.keys().filter_map(habit));
    let gap = |habit: &Habit| habit.cost - habit.leaders_cost;
    habits.sort_by(|one, other| gap(other).total_cmp(&gap(one)));
    habits
}

fn doing(kind: FindingKind) -> &'static str {
    match kind {
        FindingKind::Failed => "Failing",
        FindingKind::Retired => "Retiring early",
        FindingKind::Blocked => "Stepping into water or mountain",
        FindingKind::Waited => "Waiting",
        FindingKind::KnownGround => "Pacing over your own ground",
        FindingKind::Trailed => "Walking behind rivals that you have seen",
        FindingKind::ShunnedShore => "Shunning the shore",
        FindingKind::Outdone => "Letting rivals come nearer",
        FindingKind::ThinGround => "Walking where there is little new to see",
        other => other.name(),
    }
}
