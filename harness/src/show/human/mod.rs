//! The seat `human`. It is a bot that asks the keyboard, so it knows only what any bot is told.

mod chart;
mod keys;

use anyhow::{Context, Result};
use explorandum_engine::{Action, Bot, Briefing, Notes, Observation, Terrain};

use super::frame::{Display, clip, usable_size};
use super::picture::Screen;
use crate::os::Input;
use crate::util::text;
use chart::KnownMap;
use keys::{Command, KEY_HELP};

const WELCOME: &str = "See cells from nearer than any rival. Sea and mountains count too.";
const CONFIRM_RETIRE: &str = "Press r again to retire for the rest of the game.";
/// The rows for the heading, the status and the help line.
const TEXT_ROWS: usize = 3;

/// The keyboard player. Dropping it restores the terminal.
pub(crate) struct Human {
    display: Display,
    briefing: Option<Briefing>,
    chart: KnownMap,
    status: String,
}

impl Human {
    pub(crate) fn open() -> Result<Self> {
        let display = Display::open().context("cannot take over the terminal for `human`")?;
        Ok(Self { display, briefing: None, chart: KnownMap::default(), status: WELCOME.into() })
    }

    fn draw(&mut self, observation: &Observation<'_>) {
        let Some(Briefing { hours, range, players, .. }) = self.briefing else { return };
        let (columns, rows) = usable_size();
        let heading = format!(
            "Hour {} of {hours}   at {}   {} seen   range {range}, {}",
            observation.hour,
            observation.position,
            text::count(self.chart.cells_seen() as u64, "cell"),
            text::count(players as u64 - 1, "rival"),
        );
        let help = KEY_HELP.into_iter().find(|help| help.len() <= columns).unwrap_or(KEY_HELP[1]);
        let mut lines = vec![clip(&heading, columns)];
        let chart_rows = rows.saturating_sub(TEXT_ROWS);
        lines.extend(self.chart.draw(observation, &Screen::of_stdout(0), columns, chart_rows));
        lines.extend([clip(&self.status, columns), clip(help, columns)]);
        lines.truncate(rows);
        // If the terminal is lost, so is its input, and the explorer retires.
        let _ = self.display.show(lines);
    }

    fn await_move(&mut self, observation: &Observation<'_>) -> Action {
        loop {
            self.draw(observation);
            let command = match self.display.console.inputs.recv() {
                Ok(Input::Key(key)) => keys::command(key),
                Ok(Input::Resized) => {
                    self.display.invalidate();
                    continue;
                }
                Ok(Input::Closed) | Err(_) => return Action::Retire,
            };
            self.status = match command {
                Some(Command::Move(action)) => return action,
                Some(Command::Retire) if self.status == CONFIRM_RETIRE => return Action::Retire,
                Some(Command::Retire) => CONFIRM_RETIRE.into(),
                None => "That key is not a move.".into(),
            };
        }
    }
}

impl Bot for Human {
    fn begin(&mut self, briefing: &Briefing) {
        self.briefing = Some(*briefing);
    }

    fn turn(&mut self, observation: &Observation<'_>, _: &mut dyn Notes) -> Action {
        self.chart.add(observation);
        let action = self.await_move(observation);
        self.status = status_after(action, observation);
        if action == Action::Retire {
            self.draw(observation);
        }
        action
    }
}

fn status_after(action: Action, observation: &Observation<'_>) -> String {
    let Action::Step(way) = action else {
        let status =
            if action == Action::Wait { "You waited for an hour." } else { "The others play on." };
        return status.into();
    };
    let hours = way.hours();
    match observation.around.get(way) {
        Terrain::Land => format!("You went {} in {hours} hours.", way.name()),
        Terrain::Water => format!("Water blocked the way, and that cost {hours} hours."),
        Terrain::Mountain => format!("A mountain blocked the way, and that cost {hours} hours."),
    }
}
