//! Standings as one page that needs no script and no other file.

use std::io::{self, Write};

use super::{Group, Mishap, Row, Standings};
use crate::game::maps;
use crate::show::page;
use crate::show::page::Page;
use crate::util::text;

const TITLE: &str = "Explorandum standings";

/// The chart comes after this many cells of a row.
const CHART_COLUMN: usize = 3;

const METHOD: &str = "A score is the share of the available cells that a bot held, averaged over its games. \
    Bars show it, and whiskers its 95% interval, with each round as one sample. Where two intervals \
    overlap, more rounds could change the order.";

/// What the ranking of a site has, and the lone page does not.
pub(crate) struct SiteParts<'a> {
    /// The address of each entrant's page.
    pub(crate) links: &'a [String],
    /// Plain text.
    pub(crate) notice: Option<&'a str>,
}

pub(crate) fn write(
    out: &mut impl Write,
    standings: &Standings,
    site: Option<&SiteParts<'_>>,
) -> io::Result<()> {
    let mut body = Vec::new();
    write_body(&mut body, standings, site)?;
    out.write_all(styled(TITLE, &String::from_utf8_lossy(&body)).as_bytes())
}

/// A whole page in the standings' style.
pub(crate) fn styled(title: &str, body: &str) -> String {
    let [style] = page::sources!["standings": "standings.css"];
    Page { title, style, body, modules: &[] }.to_string()
}

fn write_body(
    out: &mut impl Write,
    standings: &Standings,
    site: Option<&SiteParts<'_>>,
) -> io::Result<()> {
    let state = if standings.is_finished() { "" } else { " (unfinished)" };
    writeln!(out, "<h1>{TITLE}{state}</h1>")?;
    writeln!(out, "<p>{}</p>", text::html(&standings.headline()))?;
    for (kind, groups) in standings.breakdowns() {
        let labels: Vec<_> = public_labels(groups);
        writeln!(out, "<p>{}: {}</p>", capitalised(kind), labels.join(", "))?;
    }
    site.and_then(|site| site.notice)
        .iter()
        .try_for_each(|notice| writeln!(out, "<p>{}</p>", text::html(notice)))?;
    for caveat in standings.caveats(true) {
        writeln!(out, "<p class=\"caveat\">{}</p>", text::html(&caveat))?;
    }
    let table = Table { columns: standings.columns(), links: site.map_or(&[], |site| site.links) };
    writeln!(out, "<h2>Overall</h2>")?;
    table.write(out, &standings.overall, axis_end(standings.overall.iter()))?;
    writeln!(out, "<p>{METHOD}</p>")?;
    write_failures(out, &standings.overall)?;
    for (kind, groups) in standings.breakdowns().into_iter().filter(|(_, groups)| groups.len() > 1)
    {
        writeln!(out, "<h2>By {kind}</h2>")?;
        let end = axis_end(groups.iter().flat_map(|group| &group.standings));
        for (group, label) in groups.iter().zip(public_labels(groups)) {
            writeln!(out, "<h3>{}: {label}</h3>", capitalised(kind))?;
            match group.is_played() {
                true => table.write(out, &group.standings, end),
                false => writeln!(out, "<p>No result yet.</p>"),
            }?;
        }
    }
    Ok(())
}

fn write_failures(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    let failed =
        Vec::from_iter(rows.iter().filter_map(|row| Some((row, row.first_failure.as_ref()?))));
    if !failed.is_empty() {
        writeln!(out, "<h2>Failures</h2>")?;
    }
    for (row, first) in failed {
        writeln!(
            out,
            "<div class=\"failure\" id=\"failure-{}\"><b>{}</b> failed in {}, first at hour {} of game {}.{}</div>",
            row.entrant,
            text::html(&row.name),
            text::count(row.failures, "game"),
            first.hour,
            first.game,
            explanation(&first.for_the_public()),
        )?;
    }
    Ok(())
}

pub(crate) fn explanation(mishap: &Mishap) -> String {
    format!("<p>It {}.<br>Fix: {}.</p>", with_code(&mishap.reason), with_code(&mishap.fix))
}

/// Text in which backticks mark code.
pub(crate) fn with_code(plain: &str) -> String {
    let parts = plain.split('`').map(text::html).enumerate();
    parts
        .map(|(index, part)| if index % 2 == 1 { format!("<code>{part}</code>") } else { part })
        .collect()
}

fn public_labels(groups: &[Group]) -> Vec<String> {
    let labels = Vec::from_iter(groups.iter().map(|group| maps::without_seed(&group.label())));
    text::distinguish(&labels).iter().map(|label| text::html(label)).collect()
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

/// The next multiple of 10% above all of `rows`.
fn axis_end<'a>(rows: impl Iterator<Item = &'a Row>) -> f64 {
    let highest =
        rows.map(|row| row.interval.map_or(row.mean, |[_, high]| high)).fold(0.01, f64::max);
    (highest * 10.0).ceil() / 10.0
}

struct Table<'a> {
    columns: Vec<usize>,
    links: &'a [String],
}

impl Table<'_> {
    fn write(&self, out: &mut impl Write, rows: &[Row], axis_end: f64) -> io::Result<()> {
        let mut headings =
            Vec::from_iter(self.columns.iter().map(|&column| Row::HEADINGS[column].to_owned()));
        headings.insert(
            CHART_COLUMN,
            format!("<span><span>0</span><span>{:.0}%</span></span>", 100.0 * axis_end),
        );
        writeln!(
            out,
            "<table class=\"ranking\">\n<thead><tr><th>{}<tbody>",
            headings.join("<th>")
        )?;
        for row in rows {
            let plain = row.cells();
            let mut cells = Vec::from_iter(
                self.columns.iter().map(|&column| self.cell(row, column, &plain[column])),
            );
            cells.insert(CHART_COLUMN, format!("<td>{}", bar(row, axis_end)));
            writeln!(out, "<tr>{}", cells.concat())?;
        }
        writeln!(out, "</table>")
    }

    /// A phone has no room for the headings, and puts the `title` beside each figure.
    fn cell(&self, row: &Row, column: usize, plain: &str) -> String {
        let content = text::html(plain);
        let entrant = row.entrant;
        match (Row::HEADINGS[column], self.links.get(entrant)) {
            ("Name", Some(link)) => format!("<td><a href=\"{link}\">{content}</a>"),
            ("Failures", _) if row.failures > 0 => {
                format!(
                    "<td title=\"Failures\"><a class=\"failed\" href=\"#failure-{entrant}\">{content}</a>"
                )
            }
            (heading, _) => format!("<td title=\"{heading}\">{content}"),
        }
    }
}

fn bar(row: &Row, axis_end: f64) -> String {
    let x = |score: f64| format!("{:.2}%", 100.0 * score / axis_end);
    let line = |x1: f64, y1, x2: f64, y2| {
        format!("<line x1=\"{}\" y1=\"{y1}\" x2=\"{}\" y2=\"{y2}\"/>", x(x1), x(x2))
    };
    let whisker = |[low, high]: [f64; 2]| {
        [line(low, 10, high, 10), line(low, 5, low, 15), line(high, 5, high, 15)].concat()
    };
    format!(
        "<svg aria-hidden=\"true\"><rect y=\"2\" height=\"16\" rx=\"2\" width=\"{}\"/>{}</svg>",
        x(row.mean),
        row.interval.map(whisker).unwrap_or_default()
    )
}
