//! The live scores of a watched game, with each bot's latest note.

use std::cmp::Reverse;

use anstyle::Style;
use explorandum_engine::Seat;

use super::layout::LiveGame;
use crate::bot::Failure;
use crate::game::SeatedBot;
use crate::show::frame::clip;
use crate::show::picture::Screen;
use crate::show::table::width;
use crate::util::text;

const MAX_NAME_COLUMNS: usize = 14;
const MAX_NOTE_CHARS: usize = 200;

/// Returns the score lines in rank order. Notes get their own lines if there is space for all.
pub(super) fn lines(live: &LiveGame, screen: &Screen, columns: usize, rows: usize) -> Vec<String> {
    let cells = |seat: Seat| live.game.scores()[seat.index()];
    let mut seats: Vec<_> = Seat::all().take(live.bots.len()).collect();
    seats.sort_by_key(|&seat| Reverse(cells(seat)));
    let has_note_rows = 2 * seats.len() <= rows;
    let dim = Style::new().dimmed();
    let mut lines = Vec::new();
    for &seat in &seats {
        let key = screen.key(seat.index());
        let Some(space) = columns.checked_sub(width(&key)) else { return Vec::new() };
        let score = clip(&score(live, seat, cells(seat)), space);
        let status = status(&live.bots[seat.index()]);
        if has_note_rows {
            let indent = " ".repeat(width(&key));
            let status = clip(&format!(" {status}"), space);
            lines.extend([format!("{key}{score}"), format!("{indent}{dim}{status}{dim:#}")]);
        } else {
            let status = clip(&format!("  {status}"), space - width(&score));
            lines.push(format!("{key}{score}{dim}{status}{dim:#}"));
        }
    }
    if lines.len() > rows {
        lines.truncate(rows.saturating_sub(1));
        lines.push(clip(&format!("and {} more", seats.len() - lines.len()), columns));
    }
    lines
}

fn score(live: &LiveGame, seat: Seat, cells: u32) -> String {
    let widest = live.bots.iter().map(|bot| width(&bot.name)).max().unwrap_or(0);
    let name_columns = widest.min(MAX_NAME_COLUMNS);
    let name = clip(&live.bots[seat.index()].name, name_columns);
    let padding = " ".repeat(name_columns - width(&name));
    let available = live.game.available().max(1);
    let digits = available.to_string().len();
    let percent = 100.0 * f64::from(cells) / f64::from(available);
    format!(" {name}{padding}  {cells:>digits$} {percent:>5.1}%")
}

fn status(bot: &SeatedBot) -> String {
    match &bot.failure {
        Some(Failure { report, .. }) => {
            format!("Out at hour {}: it {}", report.hour, report.reason)
        }
        None => text::printable(bot.latest_note(), MAX_NOTE_CHARS),
    }
}
