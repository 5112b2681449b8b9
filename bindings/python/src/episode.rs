//! One game of a batch. After each step it shows one of Python's seats: the one to move, or, once
//! the game has ended, each of them in order. The step after that starts the next game.

use explorandum_engine::Action;
use pyo3::prelude::*;

use crate::arguments::invalid;
use crate::factory::{EpisodeFactory, seed_after};
use crate::game::Game;
use crate::matches::{Match, PythonSeat};

/// What `pickle` stores beside the game: the fields `seat`, `steps_left` and `last_shown`.
pub type Progress = (usize, u64, Vec<(u32, u32)>);

#[derive(Clone)]
pub struct Episode {
    pub current: Match,
    available: f64,
    /// The seat that is shown.
    pub seat: usize,
    /// The episode is truncated after this many more steps.
    steps_left: u64,
    /// Each seat's cells and the hour, when it was last shown.
    last_shown: Vec<(u32, u32)>,
    /// The cells and hours between the last two times that `seat` was shown.
    gain: f64,
    pub hours: u32,
}

impl Episode {
    /// An episode that has yet to be reset.
    pub fn new(current: Match) -> Self {
        Self {
            available: current.game.available().into(),
            seat: 0,
            steps_left: 0,
            last_shown: vec![(0, 0); current.lineup.bots.len()],
            gain: 0.0,
            hours: 0,
            current,
        }
    }

    pub fn reset(&mut self, factory: &EpisodeFactory, seed: Option<u64>, max_steps: u64) {
        let seed = seed.unwrap_or_else(|| seed_after(self.current.game.seed()));
        self.current.begin(factory.game(seed));
        self.available = self.current.game.available().into();
        self.steps_left = max_steps;
        self.last_shown.fill((0, 0));
        self.play_to_next_seat();
    }

    /// Once the episode has ended, `action` is ignored.
    #[inline]
    pub fn step(&mut self, factory: &EpisodeFactory, action: Action, max_steps: u64) {
        if self.has_ended() {
            let next = self.current.lineup.python_seats().find(|&seat| seat > self.seat);
            return match next {
                Some(seat) => self.show(seat),
                None => self.reset(factory, None, max_steps),
            };
        }
        self.current.submit(action).expect("the game is not over");
        self.steps_left -= 1;
        self.play_to_next_seat();
    }

    #[inline]
    fn play_to_next_seat(&mut self) {
        while self.current.move_bot() {}
        let to_move = self.current.seat().filter(|_| !self.is_truncated());
        let seat = to_move.or_else(|| self.current.lineup.python_seats().next());
        self.show(seat.expect("Python has a seat"));
    }

    #[inline]
    fn show(&mut self, seat: usize) {
        let hour = self.current.game.hour().0;
        // What the explorer saw on landing is part of the reward for its first move.
        let cells = if hour == 0 { 0 } else { self.current.game.scores()[seat] };
        let (old_cells, old_hour) = std::mem::replace(&mut self.last_shown[seat], (cells, hour));
        self.seat = seat;
        (self.gain, self.hours) = (f64::from(cells) - f64::from(old_cells), hour - old_hour);
    }

    fn has_ended(&self) -> bool {
        self.current.game.is_over() || self.is_truncated()
    }

    pub fn is_truncated(&self) -> bool {
        self.steps_left == 0
    }

    pub fn shown(&self) -> &PythonSeat {
        self.current.python_seat(self.seat).expect("only Python's seats are shown")
    }

    pub fn reward(&self) -> f64 {
        self.gain / self.available
    }

    pub fn score(&self) -> f64 {
        f64::from(self.last_shown[self.seat].0) / self.available
    }

    pub fn progress(&self) -> Progress {
        (self.seat, self.steps_left, self.last_shown.clone())
    }

    pub fn restore(game: &Game, (seat, steps_left, last_shown): Progress) -> PyResult<Self> {
        let new = Self::new(game.current.clone());
        if new.current.python_seat(seat).is_none() || last_shown.len() != new.last_shown.len() {
            return Err(invalid("the pickled batch is damaged"));
        }
        Ok(Self { seat, steps_left, last_shown, ..new })
    }
}
