//! Standings in the terminal. The overall table comes last, so that it stays on the screen.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::{Failed, Row, Standings};
use crate::os;
use crate::show::prose;
use crate::show::table::{self, Column};
use crate::util::text;

/// The columns that are dropped on a narrow terminal, in this order.
const OPTIONAL_COLUMNS: [&str; 6] =
    ["ms a move", "Firsts", "Games", "95% interval", "Ahead of", "Failures"];

pub(crate) fn write(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    for (kind, groups) in standings.breakdowns().into_iter().filter(|(_, groups)| groups.len() > 1)
    {
        for group in groups {
            if group.is_played() {
                writeln!(out, "With {kind} {}", group.label())?;
                write_table(out, standings, &group.standings)?;
            } else {
                writeln!(out, "With {kind} {}: no result yet", group.label())?;
            }
            writeln!(out)?;
        }
    }
    write_failures(out, standings)?;
    writeln!(out, "Overall: {}, seed {}", standings.headline(), standings.seed)?;
    write_table(out, standings, &standings.overall)?;
    let notes = standings.field().into_iter().chain(standings.lead_note());
    notes.chain(standings.caveats(false)).try_for_each(|note| prose::write(out, "", &note))
}

fn write_failures(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    for Failed { name, games, first, .. } in standings.failed() {
        let games = text::count(games, "game");
        writeln!(
            out,
            "{name} failed in {games}, first at hour {} of game {}:",
            first.hour, first.game
        )?;
        prose::write(out, "  ", &format!("It {}.", first.reason))?;
        // Show a compiler's first error, or else an interpreter's last line.
        let relevant = first.stderr.iter().find(|line| line.contains("error:"));
        relevant
            .or(first.stderr.last())
            .iter()
            .try_for_each(|line| writeln!(out, "    | {line}"))?;
        prose::write(out, "  ", &format!("Fix: {}.", first.fix))?;
        writeln!(out)?;
    }
    Ok(())
}

fn write_table(out: &mut impl Write, standings: &Standings, rows: &[Row]) -> io::Result<()> {
    let red = Style::new().bold().fg_color(Some(AnsiColor::Red.into()));
    let cells = Vec::from_iter(rows.iter().map(Row::cells));
    let width = |&column: &usize| {
        let widest = cells.iter().map(|row| table::width(&row[column])).max();
        widest.unwrap_or(0).max(Row::HEADINGS[column].len()) + table::GAP.len()
    };
    let space = os::terminal_size().map_or(usize::MAX, |(columns, _)| columns + table::GAP.len());
    let mut shown = standings.columns(rows);
    for heading in OPTIONAL_COLUMNS {
        if shown.iter().map(width).sum::<usize>() > space {
            shown.retain(|&column| Row::HEADINGS[column] != heading);
        }
    }
    let heading = |&column: &usize| match Row::HEADINGS[column] {
        "Name" => Column::Left("Name"),
        heading => Column::Right(heading),
    };
    let line = |(row, cells): (&Row, &[String; 9])| {
        let cell = |&column: &usize| match Row::HEADINGS[column] {
            "Failures" if row.failures > 0 => format!("{red}{}{red:#}", cells[column]),
            _ => cells[column].clone(),
        };
        shown.iter().map(cell).collect()
    };
    let lines = Vec::from_iter(rows.iter().zip(&cells).map(line));
    table::write(out, &Vec::from_iter(shown.iter().map(heading)), &lines)
}
