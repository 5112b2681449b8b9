//! A game's result in the terminal.

use std::cmp::Reverse;
use std::io::{self, Write};

use crate::bot::FailureReport;
use crate::game::{GameReport, PlayerReport};
use crate::show::picture::{Scene, Screen};
use crate::show::table;
use crate::util::text;

pub(super) fn write_title<P>(out: &mut impl Write, report: &GameReport<P>) -> io::Result<()> {
    let GameReport { map, range, hours, seed, .. } = report;
    writeln!(out, "{map}, range {range}, {}, seed {seed}", text::count(*hours, "hour"))
}

pub(crate) fn write_with_picture(
    out: &mut impl Write,
    report: &GameReport,
    scene: &Scene<'_>,
    screen: &Screen,
) -> io::Result<()> {
    write_title(out, report)?;
    scene.write(out, screen)?;
    writeln!(out)?;
    write(out, report, screen)
}

/// Writes the players in rank order, and then their problems.
fn write(out: &mut impl Write, report: &GameReport, screen: &Screen) -> io::Result<()> {
    use table::Column::{Left, Right};
    let mut columns =
        vec![Right("Rank"), Left("Seat"), Left("Name"), Right("Cells"), Right("Score")];
    columns.extend([Right("Moves"), Right("Blocked"), Left("Status")]);
    let mut ranked: Vec<_> = report.players.iter().enumerate().collect();
    ranked.sort_by_key(|(_, player)| Reverse(player.cells));
    let rows = ranked.iter().map(|&(seat, player)| {
        let ahead = report.players.iter().filter(|other| other.cells > player.cells).count();
        vec![
            (ahead + 1).to_string(),
            format!("{} {seat}", screen.key(seat)),
            player.name.clone(),
            player.cells.to_string(),
            format!("{:.1}%", 100.0 * player.score),
            player.moves.to_string(),
            player.blocked.to_string(),
            player.status.clone(),
        ]
    });
    table::write(out, &columns, &rows.collect::<Vec<_>>())?;
    let claimed: u32 = report.players.iter().map(|player| player.cells).sum();
    writeln!(out, "{claimed} of {} available cells were claimed.", report.available)?;
    write_problems(out, report)
}

pub(crate) fn write_problems(out: &mut impl Write, report: &GameReport) -> io::Result<()> {
    for (seat, PlayerReport { name, status, failure, dropped_notes, stopped_reading, .. }) in
        report.players.iter().enumerate()
    {
        if let Some(failure) = failure {
            writeln!(out, "\n{name} (seat {seat}): {status} at hour {}", failure.hour)?;
            write_failure(out, failure)?;
        }
        if *stopped_reading {
            writeln!(
                out,
                "\n{name} (seat {seat}) answered without reading its input, which was closed."
            )?;
        }
        if *dropped_notes > 0 {
            writeln!(
                out,
                "\n{name} (seat {seat}) wrote over 16 KiB of notes and marks in a turn or 4 MiB in \
                 the game, so the replay leaves out {dropped_notes}."
            )?;
        }
    }
    Ok(())
}

/// Writes a failure's reason, the end of stderr and the fix, indented.
pub(crate) fn write_failure(out: &mut impl Write, failure: &FailureReport) -> io::Result<()> {
    if failure.reason.is_empty() {
        return Ok(());
    }
    writeln!(out, "  It {}.", failure.reason)?;
    if !failure.stderr.is_empty() {
        let has_run = !failure.reason.starts_with("could not be");
        writeln!(out, "  {}", if has_run { "Its stderr ends with:" } else { "In detail:" })?;
        failure.stderr.iter().try_for_each(|line| writeln!(out, "    | {line}"))?;
    }
    writeln!(out, "  Fix: {}.", failure.fix)
}
