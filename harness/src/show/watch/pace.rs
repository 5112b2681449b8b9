//! How fast a watched game goes, and the keys that change it.

use std::fmt;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use explorandum_engine::Hour;

/// The speeds, in game hours per second.
const SPEEDS: [u32; 16] =
    [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000];
const MIN_INITIAL_SPEED: u32 = 10;
const TARGET_SECONDS: u32 = 30;
/// A game that has fallen behind catches up by at most this much.
const MAX_LAG: Duration = Duration::from_millis(100);

/// The help line, in a long and a short version.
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
    Paused { pending_steps: u32 },
    Skipping,
}

pub(super) struct Pace {
    mode: Mode,
    speed_index: usize,
    due: Instant,
}

impl Pace {
    pub(super) fn new(hours: Hour) -> Self {
        let wanted = hours.0.div_ceil(TARGET_SECONDS).max(MIN_INITIAL_SPEED);
        let speed_index = SPEEDS.partition_point(|&speed| speed < wanted).min(SPEEDS.len() - 1);
        Self { mode: Mode::Running, speed_index, due: Instant::now() }
    }

    pub(super) fn is_paused(&self) -> bool {
        matches!(self.mode, Mode::Paused { pending_steps: 0 })
    }

    /// Schedules the next frame, after the game has advanced by `hours`.
    pub(super) fn advance(&mut self, hours: u32) {
        if let Mode::Paused { pending_steps } = &mut self.mode {
            *pending_steps = pending_steps.saturating_sub(1);
        }
        let now = Instant::now();
        let earliest = now.checked_sub(MAX_LAG).unwrap_or(now);
        self.due =
            self.due.max(earliest) + Duration::from_secs(hours.into()) / SPEEDS[self.speed_index];
    }

    /// Returns how much longer the current hour stays on screen.
    pub(super) fn time_left(&self) -> Duration {
        match self.mode {
            Mode::Running => self.due.saturating_duration_since(Instant::now()),
            Mode::Paused { pending_steps: 0 } => Duration::MAX,
            Mode::Paused { .. } | Mode::Skipping => Duration::ZERO,
        }
    }

    pub(super) fn handle(&mut self, command: Command) {
        match (command, self.mode) {
            (Command::Step, Mode::Paused { pending_steps }) => {
                self.mode = Mode::Paused { pending_steps: pending_steps.saturating_add(1) };
            }
            (Command::Pause, Mode::Paused { .. }) => self.mode = Mode::Running,
            (Command::Pause | Command::Step, _) => self.mode = Mode::Paused { pending_steps: 0 },
            (Command::Faster, _) => self.speed_index = (self.speed_index + 1).min(SPEEDS.len() - 1),
            (Command::Slower, _) => self.speed_index = self.speed_index.saturating_sub(1),
            (Command::Skip, _) => self.mode = Mode::Skipping,
        }
        self.due = Instant::now();
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mode {
            Mode::Running => write!(f, "{} h/s", SPEEDS[self.speed_index]),
            Mode::Paused { .. } => write!(f, "paused ({} h/s)", SPEEDS[self.speed_index]),
            Mode::Skipping => write!(f, "skipping to the end"),
        }
    }
}
