//! Standings as one page that needs no script and no other file.

use std::io::{self, Write};

use explorandum_engine::Colour;

use super::{Group, Row, Standings};
use crate::floor::text;
use crate::game::maps;
use crate::show::page;
use crate::show::page::Page;
use crate::show::picture::palette;

const TITLE: &str = "Explorandum standings";

/// The chart comes after this many cells of a row.
const CHART_COLUMN: usize = 3;

const METHOD: &str = "A score is the share of the available cells that a bot held, averaged over its games. \
    Bars show it, and whiskers its 95% interval, with each round as one sample. Where two intervals \
    overlap, more rounds could change the order.";

pub(crate) fn write(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    let mut body = Vec::new();
    write_body(&mut body, standings)?;
    let [style] = page::sources!["standings": "standings.css"];
    let body = &String::from_utf8_lossy(&body);
    write!(out, "{}", Page { title: TITLE, style, body, modules: &[] })
}

fn write_body(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    writeln!(out, "<h1>{TITLE}</h1>")?;
    writeln!(out, "<p>{}</p>", text::html(&standings.headline()))?;
    for (kind, groups) in standings.breakdowns() {
        let labels: Vec<_> = public_labels(groups);
        writeln!(out, "<p>{}: {}</p>", capitalised(kind), labels.join(", "))?;
    }
    for caveat in standings.caveats(true) {
        writeln!(out, "<p class=\"caveat\">{}</p>", text::html(&caveat))?;
    }
    writeln!(out, "<h2>Overall</h2>")?;
    write_table(out, &standings.overall, axis_end(standings.overall.iter()))?;
    writeln!(out, "<p>{METHOD}</p>")?;
    for (kind, groups) in standings.breakdowns().into_iter().filter(|(_, groups)| groups.len() > 1)
    {
        writeln!(out, "<h2>By {kind}</h2>")?;
        let end = axis_end(groups.iter().flat_map(|group| &group.standings));
        for (group, label) in groups.iter().zip(public_labels(groups)) {
            writeln!(out, "<h3>{}: {label}</h3>", capitalised(kind))?;
            write_table(out, &group.standings, end)?;
        }
    }
    Ok(())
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

fn write_table(out: &mut impl Write, rows: &[Row], axis_end: f64) -> io::Result<()> {
    let mut headings = Vec::from(Row::HEADINGS.map(String::from));
    headings.insert(
        CHART_COLUMN,
        format!("<span><span>0</span><span>{:.0}%</span></span>", 100.0 * axis_end),
    );
    writeln!(out, "<div class=\"scroll\"><table>\n<tr><th>{}", headings.join("<th>"))?;
    for row in rows {
        let mut cells = Vec::from(row.cells().map(|cell| text::html(&cell)));
        cells.insert(CHART_COLUMN, bar(row, axis_end));
        writeln!(out, "<tr><td>{}", cells.join("<td>"))?;
    }
    writeln!(out, "</table></div>")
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
        "<svg aria-hidden=\"true\"><rect y=\"2\" height=\"16\" rx=\"2\" width=\"{}\" fill=\"{}\"/>{}</svg>",
        x(row.mean),
        Colour(palette::seat(row.entrant)),
        row.interval.map(whisker).unwrap_or_default()
    )
}
