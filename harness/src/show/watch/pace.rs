//! How fast a watched game goes, and the keys that change it.

use std::fmt;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use explorandum_engine::Hour;

/// In hours a second.
const SPEEDS: [u32; 16] =
    [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000];
const SLOWEST_AT_FIRST: u32 = 10;
const SECONDS_A_GAME: u32 = 30;
/// A game that has fallen behind makes up no more than this.
const MAX_LAG: Duration = Duration::from_millis(100);

/// From the fullest to the shortest.
pub(super) const KEY_HELP: [&str; 2] = [
    "Space pause   . step   + faster   - slower   e skip to the end   Ctrl-C quit",
    "Space pause  . step  +/- speed  e end",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Pause,
    Step,
    Faster,
    Slower,
    Skip,
}

pub(super) fn command(key: KeyCode) -> Option<Command> {
    match key {
        KeyCode::Char(' ' | 'p') => Some(Command::Pause),
        KeyCode::Char('.') | KeyCode::Right => Some(Command::Step),
        KeyCode::Char('+' | '=') | KeyCode::Up => Some(Command::Faster),
        KeyCode::Char('-' | '_') | KeyCode::Down => Some(Command::Slower),
        KeyCode::Char('e' | 'q') | KeyCode::End => Some(Command::Skip),
        _ => None,
    }
}

#[derive(Clone, Copy)]
enum Mode {
    Running,
    Paused { steps_owed: u32 },
    Skipping,
}

pub(super) struct Pace {
    mode: Mode,
    /// An index into `SPEEDS`.
    gear: usize,
    due: Instant,
}

impl Pace {
    pub(super) fn new(hours: Hour) -> Self {
        let wanted = hours.0.div_ceil(SECONDS_A_GAME).max(SLOWEST_AT_FIRST);
        let gear = SPEEDS.partition_point(|&speed| speed < wanted).min(SPEEDS.len() - 1);
        Self { mode: Mode::Running, gear, due: Instant::now() }
    }

    pub(super) fn is_paused(&self) -> bool {
        matches!(self.mode, Mode::Paused { steps_owed: 0 })
    }

    /// The game has moved on by `hours`.
    pub(super) fn advance(&mut self, hours: u32) {
        if let Mode::Paused { steps_owed } = &mut self.mode {
            *steps_owed = steps_owed.saturating_sub(1);
        }
        let now = Instant::now();
        let earliest = now.checked_sub(MAX_LAG).unwrap_or(now);
        self.due = self.due.max(earliest) + Duration::from_secs(hours.into()) / SPEEDS[self.gear];
    }

    /// How long the current hour has yet to stay on show.
    pub(super) fn time_left(&self) -> Duration {
        match self.mode {
            Mode::Running => self.due.saturating_duration_since(Instant::now()),
            Mode::Paused { steps_owed: 0 } => Duration::MAX,
            Mode::Paused { .. } | Mode::Skipping => Duration::ZERO,
        }
    }

    pub(super) fn obey(&mut self, command: Command) {
        match (command, self.mode) {
            (Command::Step, Mode::Paused { steps_owed }) => {
                self.mode = Mode::Paused { steps_owed: steps_owed.saturating_add(1) };
            }
            (Command::Pause, Mode::Paused { .. }) => self.mode = Mode::Running,
            (Command::Pause | Command::Step, _) => self.mode = Mode::Paused { steps_owed: 0 },
            (Command::Faster, _) => self.gear = (self.gear + 1).min(SPEEDS.len() - 1),
            (Command::Slower, _) => self.gear = self.gear.saturating_sub(1),
            (Command::Skip, _) => self.mode = Mode::Skipping,
        }
        self.due = Instant::now();
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mode {
            Mode::Running => write!(f, "{} h/s", SPEEDS[self.gear]),
            Mode::Paused { .. } => write!(f, "paused ({} h/s)", SPEEDS[self.gear]),
            Mode::Skipping => write!(f, "skipping to the end"),
        }
    }
}
