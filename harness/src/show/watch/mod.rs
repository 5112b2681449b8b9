//! Shows a game in the terminal while it is played.

mod layout;
mod pace;
mod scores;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use explorandum_engine::{Game, Hour};

use crate::game::SeatedBot;
use crate::os::{Console, Input};
use crate::show::frame::Display;
use crate::util::Usage;
use layout::LiveGame;
use pace::Pace;

const FRAME_INTERVAL: Duration = Duration::from_millis(30);
/// The next frame waits at least this many times as long as the last one took to draw.
const IDLE_RATIO: u32 = 3;

const NEEDS_TERMINAL: &str = "--watch needs to run in the foreground of a terminal, with neither \
    input nor output redirected; to see the game later, give --replay FILE";

/// Draws a running game. Dropping it restores the terminal.
pub(crate) struct Watcher {
    display: Display,
    pace: Pace,
    hour: Option<Hour>,

    next_frame: Instant,
}

impl Watcher {
    pub(crate) fn open(hours: Hour) -> Result<Self> {
        ensure!(Console::is_available(), Usage(NEEDS_TERMINAL.into()));
        let display = Display::open().context("cannot take over the terminal for --watch")?;
        Ok(Self { display, pace: Pace::new(hours), hour: None, next_frame: Instant::now() })
    }

    /// Blocks until the game's next hour is due, handling keys meanwhile.
    fn wait_for_next_hour(&mut self, live: &LiveGame) {
        if self.pace.is_paused() || Instant::now() >= self.next_frame {
            self.draw(live);
        }
        while let Ok(input) = self.display.console.inputs.recv_timeout(self.pace.time_left()) {
            self.handle(input);
            // Handle all the queued keys before drawing again.
            while let Ok(input) = self.display.console.inputs.try_recv() {
                self.handle(input);
            }
            self.draw(live);
        }
    }

    fn handle(&mut self, input: Input) {
        match input {
            Input::Key(key) => {
                pace::command(key).into_iter().for_each(|command| self.pace.handle(command))
            }
            Input::Resized => self.display.invalidate(),
            Input::Closed => self.pace.handle(pace::Command::Skip),
        }
    }

    fn draw(&mut self, live: &LiveGame) {
        let started = Instant::now();
        // If the terminal is lost, the game still runs to its result and its replay.
        if self.display.show(layout::frame(live, &self.pace)).is_err() {
            self.pace.handle(pace::Command::Skip);
        }
        self.next_frame = Instant::now() + FRAME_INTERVAL.max(started.elapsed() * IDLE_RATIO);
    }

    pub(crate) fn before_turn(&mut self, game: &Game, bots: &[SeatedBot]) {
        let before = self.hour.replace(game.hour());
        if before != self.hour {
            self.pace.advance(before.map_or(1, |before| game.hour().0 - before.0));
            self.wait_for_next_hour(&LiveGame { game, bots });
        }
    }
}
