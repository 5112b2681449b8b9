//! Standings as one page that needs no script and no other file.

use std::io::{self, Write};

use maud::{Markup, html};

use super::{Failed, Row, Standings};
use crate::report::failures::FailureSummary;
use crate::show::page::{self, Page};
use crate::util::text;

const TITLE: &str = "Explorandum standings";

/// The chart comes after this many cells of a row.
const CHART_COLUMN: usize = 3;

const METHOD: &str = "A score is the share of the available cells that a bot held, averaged over its games. \
    Bars show it, and whiskers its 95% interval, with each round as one sample.";
const OVERLAP: &str = "Where two intervals overlap, more rounds could change the order.";

/// What a site's ranking adds to the standalone page.
#[derive(Default)]
pub(crate) struct SiteExtras<'a> {
    /// The URL of each entrant's page, by the bot's index.
    pub(crate) links: &'a [String],
    pub(crate) notice: Option<&'a str>,
}

pub(crate) fn write(
    out: &mut impl Write,
    standings: &Standings,
    site: Option<&SiteExtras<'_>>,
) -> io::Result<()> {
    out.write_all(styled(TITLE, body(standings, site.unwrap_or(&SiteExtras::default()))).as_bytes())
}

/// Wraps `body` in a page with the standings' style.
pub(crate) fn styled(title: &str, body: Markup) -> String {
    let [style] = page::sources!["standings": "standings.css"];
    Page { title, style, body: &body.into_string(), modules: &[] }.to_string()
}

fn body(standings: &Standings, site: &SiteExtras<'_>) -> Markup {
    let table = Table { standings, links: site.links };
    let breakdowns = standings.breakdowns();
    html! {
        h1 { (TITLE) @if !standings.is_finished() { " (unfinished)" } }
        p { (standings.headline()) }
        @if let Some(field) = standings.field() { p { (field) } }
        @for (kind, groups) in breakdowns {
            @let labels = Vec::from_iter(groups.iter().map(|group| &*group.public_label));
            p { (capitalised(kind)) ": " (labels.join(", ")) }
        }
        @if let Some(notice) = site.notice { p { (notice) } }
        (caveats(standings))
        h2 { "Overall" }
        (table.of(&standings.overall, axis_end(standings.overall.iter())))
        p { (METHOD) " " (standings.lead_note().as_deref().unwrap_or(OVERLAP)) }
        (failures(&standings.failed()))
        @for (kind, groups) in breakdowns.into_iter().filter(|(_, groups)| groups.len() > 1) {
            h2 { "By " (kind) }
            @let end = axis_end(groups.iter().flat_map(|group| &group.standings));
            @for group in groups {
                h3 { (capitalised(kind)) ": " (group.public_label) }
                @if group.is_played() { (table.of(&group.standings, end)) }
                @else { p { "No result yet." } }
            }
        }
    }
}

pub(crate) fn caveats(standings: &Standings) -> Markup {
    html! { @for caveat in standings.caveats(true) { p.caveat { (caveat) } } }
}

fn failures(failed: &[Failed<'_>]) -> Markup {
    html! {
        @if !failed.is_empty() { h2 { "Failures" } }
        @for Failed { bot, name, games, first } in failed {
            div.failure id={ "failure-" (bot) } {
                b { (name) } " failed in " (text::count(*games, "game"))
                ", first at hour " (first.hour) " of game " (first.game) "."
                (explanation(first))
            }
        }
    }
}

/// Renders a failure's redacted reason and fix.
pub(in crate::report) fn explanation(failure: &FailureSummary) -> Markup {
    let FailureSummary { reason, fix, .. } = failure.redacted();
    html! { p { "It " (with_code(&reason)) "." br; "Fix: " (with_code(&fix)) "." } }
}

/// Renders text in which backticks mark code.
pub(crate) fn with_code(plain: &str) -> Markup {
    html! {
        @for (index, part) in plain.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

/// Returns the next multiple of 10% above all of `rows`.
fn axis_end<'a>(rows: impl Iterator<Item = &'a Row>) -> f64 {
    let highest =
        rows.map(|row| row.interval.map_or(row.mean, |[_, high]| high)).fold(0.01, f64::max);
    (highest * 10.0).ceil() / 10.0
}

struct Table<'a> {
    standings: &'a Standings,
    links: &'a [String],
}

impl Table<'_> {
    fn of(&self, rows: &[Row], axis_end: f64) -> Markup {
        let columns = self.standings.columns(rows);
        let (before, after) = columns.split_at(CHART_COLUMN);
        html! {
            table.ranking {
                thead { tr {
                    @for &column in before { th { (Row::HEADINGS[column]) } }
                    th { span { span { "0" } span { (format!("{:.0}%", 100.0 * axis_end)) } } }
                    @for &column in after { th { (Row::HEADINGS[column]) } }
                } }
                tbody {
                    @for row in rows {
                        tr { (self.cells(row, before)) td { (bar(row, axis_end)) } (self.cells(row, after)) }
                        "\n"
                    }
                }
            }
        }
    }

    /// Renders a row's cells. On a phone the headings are hidden, and each cell shows its `title`.
    fn cells(&self, row: &Row, columns: &[usize]) -> Markup {
        let cells = row.cells();
        html! {
            @for (heading, content) in columns.iter().map(|&at| (Row::HEADINGS[at], &cells[at])) {
                @match (heading, self.links.get(row.entrant)) {
                    ("Name", Some(link)) => td { a href=(link) { (content) } },
                    ("Failures", _) if row.failures > 0 => td title=(heading) {
                        a.failed href={ "#failure-" (row.entrant) } { (content) }
                    },
                    _ => td title=(heading) { (content) },
                }
            }
        }
    }
}

fn bar(row: &Row, axis_end: f64) -> Markup {
    let x = |score: f64| format!("{:.2}%", 100.0 * score / axis_end);
    html! {
        svg aria-hidden="true" {
            rect y="2" height="16" rx="2" width=(x(row.mean)) {}
            @if let Some([low, high]) = row.interval {
                line x1=(x(low)) y1="10" x2=(x(high)) y2="10" {}
                @for end in [low, high] { line x1=(x(end)) y1="5" x2=(x(end)) y2="15" {} }
            }
        }
    }
}
