//! Standings for a spreadsheet.

use std::io::{self, Write};

use super::Standings;
use crate::util::OutputKind;

pub(crate) const SHEET: OutputKind = OutputKind { name: "sheet of standings", is_text: true };

const HEADINGS: [&str; 13] = [
    "by",
    "value",
    "rank",
    "entrant",
    "name",
    "games",
    "rounds",
    "mean",
    "low",
    "high",
    "firsts",
    "failures",
    "ms_per_move",
];

pub(crate) fn write(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    // Text is always quoted, or a spreadsheet that splits at semicolons would start a cell in it.
    let mut csv =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(out);
    csv.write_record(HEADINGS)?;
    let breakdowns = standings.breakdowns();
    let groups = breakdowns.iter().flat_map(|&(by, groups)| {
        groups.iter().map(move |group| (by, group.label(), &group.standings))
    });
    for (by, value, rows) in
        [("overall", String::new(), &standings.overall)].into_iter().chain(groups)
    {
        for row in rows {
            let [low, high] = [0, 1].map(|end| row.interval.map(|interval| interval[end]));
            let who = (row.rank, row.entrant, inert(&row.name));
            let played = (row.games, row.rounds);
            csv.serialize((
                by,
                inert(&value),
                who,
                played,
                row.mean,
                low,
                high,
                row.firsts,
                row.failures,
                row.ms_per_move,
            ))?;
        }
    }
    csv.flush()
}

/// Puts an apostrophe wherever a formula could begin: at the start, and after a semicolon.
fn inert(text: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.into() }
    };
    text.split(';').map(guard).collect::<Vec<_>>().join(";")
}
