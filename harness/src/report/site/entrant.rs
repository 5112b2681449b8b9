//! One entrant's page.

use super::{GAMES, INDEX, Shown};
use crate::game::maps;
use crate::report::coaching::{
    Advice, Appearance, Failures, Season, SettingResult, WATCHABLE_GAMES, percent,
};
use crate::report::standings::html::{self, with_code};
use crate::report::standings::{Row, Standings};
use crate::util::text;

pub(super) struct Page<'a> {
    pub(super) season: &'a Season,
    pub(super) standings: &'a Standings,
    pub(super) row: &'a Row,
    pub(super) advice: &'a Advice,
    pub(super) shown: &'a Shown,
}

impl Page<'_> {
    pub(super) fn to_html(&self) -> String {
        let parts = [self.heading(), self.failures(), self.review(), self.games(), self.settings()];
        html::styled(&self.advice.name, &parts.concat())
    }

    fn heading(&self) -> String {
        let entrants = self.season.names.len();
        let place = match self.row.rank {
            Some(rank) => format!(
                "Rank {rank} of {entrants}, with a mean score of {}.",
                percent(self.row.mean)
            ),
            None => "No rank yet.".into(),
        };
        let caveat = match self.standings.is_finished() {
            true => "",
            false => "<p class=\"caveat\">Unfinished: some games are missing.</p>\n",
        };
        format!(
            "<p><a href=\"../{INDEX}\">All standings</a></p>\n<h1>{}</h1>\n<p>{place} {} played.</p>\n{caveat}",
            text::html(&self.advice.name),
            text::count(self.advice.games, "game"),
        )
    }

    fn failures(&self) -> String {
        let failure = |Failures { first, count, listed }: &Failures| {
            let when = Vec::from_iter(
                listed.iter().map(|(game, hour)| format!("game {game} at hour {hour}")),
            );
            let more = if *count > listed.len() as u64 { ", and more" } else { "" };
            format!(
                "<div class=\"failure\"><b>{} in {}</b>, first at hour {}.{}\
                 <details><summary>Which games</summary><p>{}{more}.</p></details></div>\n",
                text::html(&first.status),
                text::count(*count, "game"),
                listed[0].1,
                html::explanation(&first.for_the_public()),
                when.join(", "),
            )
        };
        match &self.season.results[self.row.entrant].failures[..] {
            [] => String::new(),
            all => format!(
                "<h2>Failures</h2>\n{}<p>The organiser has a report with your bot's own error output.</p>\n",
                String::from_iter(all.iter().map(failure))
            ),
        }
    }

    fn review(&self) -> String {
        let Advice { reviewed, games, habits, measures, .. } = self.advice;
        if *reviewed == 0 {
            return "<h2>Review</h2>\n<p>None of these games has a replay to review.</p>\n".into();
        }
        let habits = habits.iter().map(|habit| {
            format!("<li>{} <p>{}</p>\n", text::html(&habit.text), with_code(habit.advice))
        });
        let habits = match String::from_iter(habits) {
            none if none.is_empty() => "<p>Nothing stands out.</p>".into(),
            some => format!("<ol>{some}</ol>"),
        };
        format!(
            "<h2>Review</h2>\n<p>From {reviewed} of your {games} games. A point is 1% of a game's cells, and \
             each cost is an estimate.</p>\n<h3>{}</h3>\n{habits}\n{}",
            text::html(&self.advice.yardstick()),
            table(&["In a mean game", "You", "They"], measures.iter().map(|figure| figure.cells())),
        )
    }

    fn games(&self) -> String {
        let watchable = &self.season.results[self.row.entrant].watchable;
        let (worst, best) = watchable.split_at(watchable.len().div_ceil(2).min(WATCHABLE_GAMES));
        let list = |title, games: Vec<&Appearance>| match games.is_empty() {
            true => String::new(),
            false => format!(
                "<h2>{title}</h2>\n<ol class=\"games\">{}</ol>\n",
                String::from_iter(games.into_iter().map(|game| self.game(game)))
            ),
        };
        list("Worst games", worst.iter().collect())
            + &list("Best games", best.iter().rev().collect())
    }

    fn game(&self, &Appearance { game, setting, seat, score, field, .. }: &Appearance) -> String {
        let setting = self.season.setting(setting);
        let title = format!(
            "Game {game}, on {} at range {}",
            text::html(&maps::without_seed(&setting.map)),
            setting.range
        );
        let result = format!("{} against a mean of {}.", percent(score), percent(field));
        match self.shown.get(&game).and_then(|shown| shown.first_findings.get(seat)) {
            Some(finding) => format!(
                "<li><a href=\"../{GAMES}/{game}.html#hour={}&amp;fog={seat}&amp;trails=whole\">{title}</a>: {result}<p>{}</p>\n",
                setting.hours,
                text::html(&text::printable(finding, 400)),
            ),
            None => format!("<li>{title}: {result}\n"),
        }
    }

    fn settings(&self) -> String {
        let maps = &self.season.manifest.settings.map;
        let names = Vec::from_iter(maps.iter().map(|map| text::printable(&map.name, 80)));
        let public =
            text::distinguish(&Vec::from_iter(names.iter().map(|name| maps::without_seed(name))));
        let row = |result: &SettingResult| {
            let mut cells = result.cells();
            cells[0] = names
                .iter()
                .position(|name| *name == cells[0])
                .map(|map| public[map].clone())
                .unwrap_or_default();
            cells
        };
        let results = self.season.by_setting(self.row.entrant);
        let headings = ["Map", "Range", "Hours", "Games", "You", "Field"];
        format!("<h2>In each setting</h2>\n{}", table(&headings, results.iter().map(row)))
    }
}

fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let row = |cells: Vec<String>| {
        format!(
            "<tr><td>{}\n",
            Vec::from_iter(cells.iter().map(|cell| text::html(cell))).join("<td>")
        )
    };
    format!(
        "<table class=\"figures\">\n<thead><tr><th>{}<tbody>\n{}</table>\n",
        headings.join("<th>"),
        String::from_iter(rows.map(row))
    )
}
