//! A game's review in the terminal.

use std::cmp::Reverse;
use std::io::{self, Write};

use anstyle::Style;

use super::{prose, scoreboard};
use crate::game::review::{HoursSpent, Kept, Margins, ReviewReport, Reviewed};
use crate::util::text;

/// How many of those who took a player's cells are named.
const NAMED_RIVALS: usize = 3;

/// For one seat, or for all.
pub(crate) fn write(
    out: &mut impl Write,
    report: &ReviewReport,
    seat: Option<usize>,
) -> io::Result<()> {
    scoreboard::write_title(out, &report.game)?;
    let ReviewReport { unclaimed, unclaimed_land, game } = report;
    let available = game.available;
    match unclaimed {
        0 => writeln!(out, "All {available} available cells were claimed."),
        _ => writeln!(
            out,
            "Nobody claimed {unclaimed} of {available} cells, {unclaimed_land} of them land."
        ),
    }?;
    let mut chosen = game.players.iter().filter(|own| seat.is_none_or(|seat| seat == own.seat));
    chosen.try_for_each(|own| write_player(out, own, &game.players))
}

fn write_player(out: &mut impl Write, own: &Reviewed, all: &[Reviewed]) -> io::Result<()> {
    let Reviewed { seat, player, kept: Kept { land, water, mountain }, .. } = own;
    let bold = Style::new().bold();
    let rank = 1 + all.iter().filter(|other| other.player.cells > player.cells).count();
    writeln!(
        out,
        "\n{bold}{}{bold:#} (seat {seat}): {}, {:.1}%, rank {rank} of {}",
        player.name,
        text::count(player.cells, "cell"),
        100.0 * player.score,
        all.len()
    )?;
    prose::write(out, "  Kept   ", &format!("{land} land, {water} water and {mountain} mountain"))?;
    prose::write(out, "  Lost   ", &losses(own, all))?;
    prose::write(out, "  Hours  ", &hours(own))?;
    if own.findings.iter().all(|finding| finding.advice.is_none()) {
        writeln!(out, "  No fault cost you much in this game.")?;
    }
    for (number, finding) in (1..).zip(&own.findings) {
        let advice = finding.advice.unwrap_or_default();
        prose::write(out, &format!("  {number}. "), &format!("{} {advice}", finding.text))?;
        finding.command.iter().try_for_each(|command| writeln!(out, "     Try: {command}"))?;
    }
    Ok(())
}

fn losses(own: &Reviewed, all: &[Reviewed]) -> String {
    let lost = own.seen - own.player.cells;
    if lost == 0 {
        return format!("none of the {} that you saw", own.seen);
    }
    let mut takers = Vec::from_iter(own.lost_to.iter().zip(all).filter(|&(&cells, _)| cells > 0));
    takers.sort_by_key(|&(cells, _)| Reverse(cells));
    let (named, rest) = takers.split_at(takers.len().min(NAMED_RIVALS));
    let mut shares = Vec::from_iter(
        named.iter().map(|(cells, taker)| format!("{cells} to {}", taker.player.name)),
    );
    if !rest.is_empty() {
        shares.push(format!("{} to others", rest.iter().map(|&(cells, _)| cells).sum::<u32>()));
    }
    let Margins { tied, narrow, wide } = own.lost_by;
    format!(
        "{lost} of the {} that you saw: {}. {tied} were at equal distance, {narrow} by a cell or \
         less, and {wide} by more",
        own.seen,
        shares.join(", ")
    )
}

fn hours(own: &Reviewed) -> String {
    let HoursSpent { fruitful, fruitless, known_ground, blocked, waiting, unused } = own.hours;
    format!(
        "{fruitful} fruitful, {waiting} waiting, {unused} unused and {} barren ({blocked} blocked, \
         {known_ground} on known ground, {fruitless} on new)",
        own.barren_hours
    )
}
