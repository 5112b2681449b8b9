//! Writes the standings as CSV.

use std::io::{self, Write};

use super::Standings;
use crate::util::OutputKind;

pub(crate) const CSV: OutputKind = OutputKind { name: "sheet of standings", is_text: true };

const HEADINGS: [&str; 16] = [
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
    "id",
    "late",
    "ahead_of_rank",
];

pub(crate) fn write(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    // The library would leave text that looks like a number unquoted, so `cell` does the quoting.
    let mut csv = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Never).from_writer(out);
    csv.write_record(HEADINGS.map(cell))?;
    let breakdowns = standings.breakdowns();
    let groups = breakdowns.iter().flat_map(|&(by, groups)| {
        groups.iter().map(move |group| {
            (by, group.value.as_str().map_or_else(|| group.label(), cell), &group.standings)
        })
    });
    for (by, value, rows) in [("overall", cell(""), &standings.overall)].into_iter().chain(groups) {
        for row in rows {
            let [low, high] = [0, 1].map(|end| row.interval.map(|interval| interval[end]));
            let who = (row.rank, row.entrant, cell(&row.name));
            let played = (row.games, row.rounds);
            csv.serialize((
                cell(by),
                &value,
                who,
                played,
                (row.games > 0).then_some(row.mean),
                low,
                high,
                row.firsts,
                row.failures,
                row.ms_per_move,
                (cell(&row.id), row.late, row.ahead_of_rank()),
            ))?;
        }
    }
    csv.flush()
}

/// Quotes text, so that a spreadsheet that splits at semicolons keeps it whole. An apostrophe is
/// put wherever a formula could begin: at the start, and after a semicolon.
fn cell(text: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.into() }
    };
    let inert = text.split(';').map(guard).collect::<Vec<_>>().join(";");
    format!("\"{}\"", inert.replace('"', "\"\""))
}
