//! The seat `human`. It is a bot that asks the keyboard, so it knows only what any bot is told.

mod chart;
mod keys;

use anyhow::{Context, Result};
use explorandum_engine::{Action, Bot, Briefing, Notes, Observation, Terrain};

use super::frame::{Frame, clip, usable_size};
use super::picture::Screen;
use crate::os::{Console, Input};
use crate::util::text;
use chart::KnownMap;
use keys::{Command, KEY_HELP};

const WELCOME: &str = "See cells from nearer than any rival. Sea and mountains count too.";
const CONFIRM_RETIRE: &str = "Press r again to retire for the rest of the game.";
/// The rows for the heading, the status and the help line.
const TEXT_ROWS: usize = 3;

/// The keyboard player. Dropping it restores the terminal.
pub(crate) struct Human {
    console: Console,
    shown: Frame,
    briefing: Option<Briefing>,
    chart: KnownMap,
    status: String,
}

impl Human {
    pub(crate) fn open() -> Result<Self> {
        let console = Console::take().context("cannot take over the terminal for `human`")?;
        let mut human = Self {
            console,
            shown: Frame::default(),
            briefing: None,
            chart: KnownMap::default(),
            status: WELCOME.into(),
        };
        human.show(Frame::message("Starting the bots. Ctrl-C quits."));
        Ok(human)
    }

    /// If the terminal is lost, so are its keys, and she retires.
    fn show(&mut self, frame: Frame) {
        let _ = self.console.show(&frame.changes_from(&self.shown));
        self.shown = frame;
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
        self.show(Frame(lines));
    }

    fn await_move(&mut self, observation: &Observation<'_>) -> Action {
        loop {
            self.draw(observation);
            let command = match self.console.inputs.recv() {
                Ok(Input::Key(key)) => keys::command(key),
                Ok(Input::Resized) => {
                    self.shown = Frame::default();
                    continue;
                }
                Ok(Input::Closed) | Err(_) => return Action::Retire,
            };
            self.status = match command {
                Some(Command::Move(action)) => return action,
                Some(Command::Retire) if self.status == CONFIRM_RETIRE => return Action::Retire,
                Some(Command::Retire) => CONFIRM_RETIRE.into(),
                None => "That key is no move.".into(),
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
