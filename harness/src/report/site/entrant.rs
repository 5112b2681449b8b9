//! One entrant's page.

use maud::{Markup, html};

use super::{GAMES, INDEX, Shown};
use crate::report::coaching::{Advice, PHASE_HEADINGS, SettingResult};
use crate::report::results::{Appearance, EntrantResults};
use crate::report::standings::html::{self as standings, with_code};
use crate::report::{Results, percent};
use crate::util::text;

/// At each end.
const LISTED_GAMES: usize = 2;
/// Any more settings are folded away.
const OPEN_SETTINGS: usize = 12;

pub(super) struct Page<'a> {
    pub(super) results: &'a Results,
    pub(super) entrant: usize,
    pub(super) advice: &'a Advice,
    pub(super) shown: &'a Shown,
}

/// The worst games and the best that an entrant's page lists, each from the most extreme on.
pub(super) fn listed_games(own: &EntrantResults) -> [Vec<&Appearance>; 2] {
    let games = if own.never_moved() { &[] } else { &own.extremes[..] };
    let (worst, rest) = games.split_at(games.len().div_ceil(2).min(LISTED_GAMES));
    [worst.iter().collect(), rest.iter().rev().take(LISTED_GAMES).collect()]
}

impl Page<'_> {
    pub(super) fn to_html(&self) -> String {
        let body = html! {
            p { a href={ "../" (INDEX) } { "All standings" } }
            h1 { (self.advice.name) }
            p {
                @match self.advice.rank {
                    Some(rank) => {
                        "Rank " (rank) " of " (self.advice.entrants)
                        ", with a mean score of " (percent(self.advice.mean)) ". "
                    }
                    None => "No rank yet. ",
                }
                (text::count(self.advice.games, "game")) " played."
            }
            (self.differences())
            (standings::caveats(&self.results.standings))
            @if self.own().never_moved() {
                p.caveat { "Your bot never made a move, so there is nothing to review." }
            }
            (self.failures())
            @if self.advice.games > 0 && !self.own().never_moved() {
                (self.settings()) (self.review()) (self.games())
            }
        };
        standings::styled(&self.advice.name, body)
    }

    fn own(&self) -> &EntrantResults {
        &self.results.entrants[self.entrant]
    }

    /// Which of the differences to the other entrants are real.
    fn differences(&self) -> Markup {
        let standings = &self.results.standings;
        let Some(own) = &standings.row(self.entrant).lead else { return html! {} };
        let others = standings.overall.iter().filter(|row| row.entrant != self.entrant);
        let (better, close): (Vec<_>, Vec<_>) = others
            .filter(|row| !own.ahead_of.contains(&row.entrant))
            .filter_map(|row| Some((row.name.as_str(), row.lead.as_ref()?)))
            .partition(|(_, lead)| lead.ahead_of.contains(&self.entrant));
        let close = Vec::from_iter(close.into_iter().map(|(name, _)| name));
        html! {
            p {
                "In the same games, you are really ahead of " (text::count(own.ahead_of.len() as u64, "entrant"))
                " and really behind " (better.len()) ". "
                "Of pairs that are equally strong, about 1 in 20 is told apart by luck."
            }
            @if !close.is_empty() {
                details { summary { "Too close to tell apart from you: " (text::count(close.len() as u64, "entrant")) } p { (close.join(", ")) } }
            }
        }
    }

    fn failures(&self) -> Markup {
        let kinds = &self.own().failures.kinds;
        let when = |(game, hour): &(u64, u32)| format!("game {game} at hour {hour}");
        html! {
            @if !kinds.is_empty() {
                h2 { "Failures" }
                @for kind in kinds {
                    div.failure {
                        b { "Failed in " (text::count(kind.count, "game")) }
                        ", first at hour " (kind.first().hour) "."
                        (standings::explanation(kind.first()))
                        details {
                            summary { "Which games" }
                            p {
                                (Vec::from_iter(kind.listed.iter().map(when)).join(", "))
                                @if kind.count > kind.listed.len() as u64 { ", and more" } "."
                            }
                        }
                    }
                }
                p { "The organiser has a report with your bot's own error output." }
            }
        }
    }

    fn settings(&self) -> Markup {
        let all = self.results.by_setting(self.entrant);
        let usual_lead = all.iter().map(SettingResult::lead).sum::<f64>() / all.len() as f64;
        let named = &all[..self.advice.weakest_settings.len()];
        let weak = named.iter().filter(|result| result.lead() < usual_lead - 1e-9).count();
        let (open, folded) = all.split_at(all.len().min(OPEN_SETTINGS));
        html! {
            h2 { "In each setting" }
            @if weak > 0 { p { "Your weakest come first: those where you do least well against the field." } }
            (settings_table(open, weak))
            @if !folded.is_empty() {
                details { summary { (folded.len()) " more" } (settings_table(folded, 0)) }
            }
        }
    }

    fn review(&self) -> Markup {
        let Advice { reviewed, games, habits, measures, .. } = self.advice;
        html! {
            h2 { "Review" }
            @if *reviewed == 0 {
                p { "None of these games has a replay to review." }
            } @else {
                p {
                    "From " (reviewed) " of your " (games) " games. "
                    "A point is 1% of a game's cells, and each cost is an estimate."
                }
                h3 { (self.advice.heading()) }
                @if let Some(why) = self.advice.why_no_habit() { p { (why) } }
                ol { @for habit in habits { li { (habit.text) " " p { (with_code(habit.advice)) } } } }
                @if let Some(phase) = self.advice.weakest_phase() {
                    p { (phase) }
                    (figures_table(PHASE_HEADINGS, self.advice.phase_rows()))
                }
                (figures_table(["In a mean game", "You", "They"], measures.iter().map(|figure| figure.cells())))
            }
        }
    }

    fn games(&self) -> Markup {
        let lists = ["Worst games", "Best games"].into_iter().zip(listed_games(self.own()));
        html! {
            @for (title, games) in lists.filter(|(_, games)| !games.is_empty()) {
                h2 { (title) }
                ol.games { @for game in games { li { (self.game(game)) } } }
            }
            @if let Some([low, high]) = self.own().score_range {
                p {
                    "These go by your score against the mean in each game. "
                    "Your scores run from " (percent(low)) " to " (percent(high)) "."
                }
            }
        }
    }

    fn game(&self, Appearance { game, seat, score, field }: &Appearance) -> Markup {
        let (number, setting) =
            (game.record.game, self.results.games.setting(game.pairing.setting));
        let title = format!("Game {number}, on {} at range {}", setting.public_map, setting.range);
        let result = format!(": {} against a mean of {}.", percent(*score), percent(*field));
        let link =
            format!("../{GAMES}/{number}.html#hour={}&fog={seat}&trails=whole", setting.hours);
        html! {
            @match self.shown.get(&number) {
                Some(shown) => {
                    a href=(link) { (title) } (result)
                    p { (text::printable(&shown.first_findings[*seat], 400)) }
                }
                None => { (title) (result) p { "This site has no replay of it." } }
            }
        }
    }
}

fn figures_table(headings: [&str; 3], rows: impl IntoIterator<Item = Vec<String>>) -> Markup {
    html! {
        table.figures {
            thead { tr { @for heading in headings { th { (heading) } } } }
            tbody { @for row in rows { tr { @for cell in row { td { (cell) } } } } }
        }
    }
}

/// The first `weak` rows are marked.
fn settings_table(results: &[SettingResult], weak: usize) -> Markup {
    html! {
        table.figures.settings {
            thead { tr { th { "Setting" } th { "Games" } th { "You" } th { "Field" } } }
            tbody {
                @for (index, SettingResult { setting, games, mean, field }) in results.iter().enumerate() {
                    tr {
                        td {
                            span { (setting.public_map) } " " @if index < weak { b.weak { "weak" } " " }
                            small { "range " (setting.range) ", " (text::count(setting.hours, "hour")) }
                        }
                        td { (games) } td { (percent(*mean)) } td { (percent(*field)) }
                    }
                }
            }
        }
    }
}
