//! Lays out one frame of a watched game.

use anstyle::Style;
use explorandum_engine::Game;

use super::pace::{KEY_HELP, Pace};
use super::scores;
use crate::game::SeatedBot;
use crate::show::frame::{clip, usable_size};
use crate::show::picture::{Scene, Screen};
use crate::show::table::width;

/// The minimum widths of the scores and of the island, when they are side by side.
const SCORE_COLUMNS: usize = 36;
const ISLAND_COLUMNS: usize = 36;
const GUTTER: usize = 2;
/// The rows for the heading and the help line.
const TEXT_ROWS: usize = 2;

/// A game between two turns.
pub(super) struct LiveGame<'a> {
    pub(super) game: &'a Game,
    pub(super) bots: &'a [SeatedBot],
}

pub(super) fn frame(live: &LiveGame, pace: &Pace) -> Vec<String> {
    let (columns, rows) = usable_size();
    let body_rows = rows.saturating_sub(TEXT_ROWS);
    let lay_out = if columns < ISLAND_COLUMNS + SCORE_COLUMNS { stacked } else { side_by_side };
    let mut lines = vec![heading(live, pace, columns)];
    lines.extend(lay_out(live, Screen::of_stdout(0), columns, body_rows));
    lines.resize(1 + body_rows, String::new());
    let help = KEY_HELP.into_iter().find(|help| help.len() <= columns).unwrap_or(KEY_HELP[1]);
    let dim = Style::new().dimmed();
    lines.push(format!("{dim}{}{dim:#}", clip(help, columns)));
    lines.truncate(rows);
    lines
}

fn heading(live: &LiveGame, pace: &Pace, columns: usize) -> String {
    let game = live.game;
    let last = game.hours().to_string();
    let hour = clip(&format!("Hour {:>1$} of {last}", live.game.hour(), last.len()), columns);
    let rest =
        format!("   {pace}   {}, range {}, seed {}", game.map().name(), game.range(), game.seed());
    let bold = Style::new().bold();
    format!("{bold}{hour}{bold:#}{}", clip(&rest, columns - width(&hour)))
}

fn side_by_side(live: &LiveGame, screen: Screen, columns: usize, rows: usize) -> Vec<String> {
    let island = island(live, screen.part(columns - SCORE_COLUMNS - GUTTER, rows));
    // Lines without colour are trimmed, and so may differ in width.
    let indent = island.iter().map(|line| width(line)).max().unwrap_or(0) + GUTTER;
    let scores = scores::lines(live, &screen, columns - indent, rows);
    let join = |row| {
        let [left, right] =
            [&island, &scores].map(|lines| lines.get(row).map_or("", String::as_str));
        format!("{left}{}{right}", " ".repeat(indent - width(left)))
    };
    (0..rows).map(join).collect()
}

fn stacked(live: &LiveGame, screen: Screen, columns: usize, rows: usize) -> Vec<String> {
    if columns == 0 {
        return Vec::new();
    }
    let score_rows = live.bots.len().min(rows / 2);
    let mut lines = island(live, screen.part(columns, rows - score_rows));
    lines.extend(scores::lines(live, &screen, columns, rows.saturating_sub(lines.len())));
    lines
}

fn island(live: &LiveGame, screen: Screen) -> Vec<String> {
    let mut drawn = Vec::new();
    let _ = Scene::live(live.game).write_picture(&mut drawn, &screen);
    String::from_utf8_lossy(&drawn).lines().map(Into::into).collect()
}
