//! `explorandum.Game`. Its comments are what Python's `help` shows.

use std::path::PathBuf;
use std::sync::Arc;

use explorandum_engine::{self as engine, Action, Hour, Position, Starts};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::arguments::{self, Argument, int_in_range, invalid, range_number};
use crate::arrays::{self, Dictionary, Grid};
use crate::factory::{drawn_starts, fresh_seed};
use crate::guess::GuessData;
use crate::matches::{Lineup, Match, PythonSeat};
use crate::pickle::{self, Extras, Stored};
use crate::{map, number, picture, replay_files};

/// Ctrl-C is checked after this many moves of built-in bots.
const MOVES_AT_A_TIME: usize = 64;

/// A game in progress: `observe` and `move` until it `is_over`.
///
/// `map` is a bundled map's name, a file, a recipe or a `Map`. `players` is a number of seats that
/// you move for, or a list with `None` for each of yours and a name for each built-in bot, which
/// moves by itself. `memory` is the radius of the window of that name in an observation. `teacher`
/// is the built-in bot that gives `advice`.
#[pyclass(module = "explorandum")]
#[derive(Clone)]
pub struct Game {
    pub current: Match,
    /// The names from a replay or a pickle. Without them, the lineup gives the names.
    pub names: Option<Arc<[String]>>,
    /// The position that it began from, if that was a guess.
    pub guess: Option<Arc<GuessData>>,
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (map = None, players = None, *, range = None, hours = 500, seed = None, starts = None, shared_start = false, memory = 0, teacher = None))]
    #[pyo3(
        text_signature = "(map='haven', players=1, *, range=5, hours=500, seed=None, starts=None, shared_start=False, memory=0, teacher=None)"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        py: Python<'_>,
        map: Option<&Argument<'_>>,
        players: Option<&Argument<'_>>,
        range: Option<&Argument<'_>>,
        hours: i128,
        seed: Option<i128>,
        starts: Option<Vec<[i32; 2]>>,
        shared_start: bool,
        memory: i128,
        teacher: Option<&str>,
    ) -> PyResult<Self> {
        let (range, hours) = (arguments::range(range)?, arguments::hours(hours)?);
        let seed = seed.map(arguments::seed).transpose()?.unwrap_or_else(fresh_seed);
        let lineup = Lineup {
            bots: arguments::players(players)?,
            teacher: arguments::teacher(teacher)?,
            radius: range.radius(),
            memory: arguments::memory(memory)?,
        };
        let count = lineup.bots.len();
        let given =
            starts.map(|cells| Vec::from_iter(cells.iter().map(|&[x, y]| Position::new(x, y))));
        let starts = match &given {
            None => drawn_starts(count, shared_start),
            Some(_) if shared_start => Err(invalid("give starts or shared_start, not both"))?,
            Some(cells) if cells.len() == count => Starts::Given(cells),
            Some(_) => {
                Err(invalid(format!("starts must have one cell for each of the {count} players")))?
            }
        };
        let map = map.map_or_else(|| map::load(py, "haven".into()), map::read)?;
        let game = engine::Game::new(&map, range, hours, seed, starts).map_err(invalid)?;
        Self::from(Match::new(game, lineup.into())).started(py)
    }

    /// Whose turn it is, or `None` when the game is over.
    #[getter]
    fn seat(&self) -> Option<usize> {
        self.current.seat()
    }

    /// Your seats that have yet to move in this hour, in the order of their turns.
    #[getter(_seats_to_move)]
    fn seats_to_move(&self) -> Vec<usize> {
        self.current.seats_to_move()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.current.game.is_over()
    }

    #[getter]
    fn hour(&self) -> u32 {
        self.current.game.hour().0
    }

    /// The last hour.
    #[getter]
    fn hours(&self) -> u32 {
        self.current.game.hours().0
    }

    #[getter]
    fn range(&self) -> f64 {
        range_number(self.current.game.range())
    }

    #[getter]
    pub fn seed(&self) -> u64 {
        self.current.game.seed()
    }

    /// The map's name.
    #[getter]
    fn map(&self) -> &str {
        self.current.game.map().name()
    }

    #[getter]
    pub fn names(&self) -> Vec<String> {
        let name =
            |(bot, seat): (Option<String>, usize)| bot.unwrap_or_else(|| format!("player_{seat}"));
        let from_lineup =
            || self.current.lineup.bot_names().into_iter().zip(0..).map(name).collect();
        self.names.as_deref().map_or_else(from_lineup, <[String]>::to_vec)
    }

    /// The names of all the moves so far, in the order of the turns.
    #[getter]
    fn history(&self) -> Vec<&'static str> {
        self.current.history.iter().map(|action| action.name()).collect()
    }

    /// How many cells could be claimed.
    #[getter]
    fn available(&self) -> u32 {
        self.current.game.available()
    }

    /// How many cells each seat owns.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, self.current.game.scores().iter().map(|&cells| cells.into()))
    }

    /// Each seat's share of the available cells.
    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        let available = f64::from(self.available());
        let shares = self.current.game.scores().iter().map(|&cells| f64::from(cells) / available);
        Vec::from_iter(shares).into_pyarray(py)
    }

    /// A hash of who owns each cell, as the command prints it.
    #[getter]
    fn digest(&self) -> String {
        self.current.game.digest().to_string()
    }

    /// Each seat's `(x, y)` on the map.
    #[getter]
    fn positions<'py>(&self, py: Python<'py>) -> Grid<'py, i32> {
        arrays::of_positions(
            py,
            self.current.game.explorers().iter().map(|explorer| explorer.position),
        )
    }

    /// The `(x, y)` on the map where each seat landed.
    #[getter]
    fn starts<'py>(&self, py: Python<'py>) -> Grid<'py, i32> {
        arrays::of_positions(
            py,
            self.current.game.explorers().iter().map(|explorer| explorer.start),
        )
    }

    /// Each cell's `LAND`, `WATER` or `MOUNTAIN`, at `[y + margin, x + margin]`.
    #[pyo3(signature = (margin = 0))]
    fn terrain<'py>(&self, py: Python<'py>, margin: i128) -> PyResult<Grid<'py, u8>> {
        map::terrain(py, self.current.game.map(), margin)
    }

    /// The seat that owns each cell, or -1, at `[y + margin, x + margin]`.
    #[pyo3(signature = (margin = 0))]
    fn owners<'py>(&self, py: Python<'py>, margin: i128) -> PyResult<Grid<'py, i8>> {
        let game = &self.current.game;
        arrays::of_cells(py, game.map().size(), margin, |cell| {
            game.claim(cell).map_or(-1, |claim| claim.owner.index() as i8)
        })
    }

    /// The distance from which its owner saw each cell, or infinity, at `[y + margin, x + margin]`.
    #[pyo3(signature = (margin = 0))]
    fn distances<'py>(&self, py: Python<'py>, margin: i128) -> PyResult<Grid<'py, f32>> {
        let game = &self.current.game;
        arrays::of_cells(py, game.map().size(), margin, |cell| {
            game.claim(cell).map_or(f32::INFINITY, |claim| (claim.distance.squared() as f32).sqrt())
        })
    }

    /// What one of your seats saw when it last arrived. By default it is the one to move.
    #[pyo3(signature = (seat = None))]
    fn observe<'py>(&self, py: Python<'py>, seat: Option<i128>) -> PyResult<Dictionary<'py>> {
        arrays::of_one(py, &self.python_seat(seat)?.buffers)
    }

    /// The number of the move that the `teacher` would make, having seen what that seat has seen.
    #[pyo3(signature = (seat = None))]
    fn advice(&self, seat: Option<i128>) -> PyResult<u8> {
        if self.current.lineup.teacher.is_none() {
            return Err(invalid(
                "the game has no teacher; start it with one, as in teacher='coast'",
            ));
        }
        Ok(number(self.python_seat(seat)?.advice()))
    }

    /// Takes one of `MOVES`, its number or "retire", and plays on to your next turn.
    #[pyo3(name = "move")]
    fn make_move(&mut self, py: Python<'_>, action: &Argument<'_>) -> PyResult<()> {
        let action = arguments::action(action)?;
        // Ctrl-C may have left a built-in bot to move.
        if self.seat().is_some_and(|seat| self.current.python_seat(seat).is_none()) {
            self.let_bots_move(py)?;
        }
        self.current.submit(action).map_err(invalid)?;
        self.let_bots_move(py)
    }

    /// The whole island, as "ansi" text or an "rgb_array".
    #[pyo3(signature = (mode = "ansi"))]
    fn render<'py>(&self, py: Python<'py>, mode: &str) -> PyResult<Argument<'py>> {
        picture::render(py, &self.current.game, mode)
    }

    /// Writes a game that is over, for `explorandum view` and `review`.
    ///
    /// Without `force`, it raises `FileExistsError` rather than replace anything but a replay.
    #[pyo3(signature = (path, *, force = false))]
    fn save_replay(&self, path: PathBuf, force: bool) -> PyResult<()> {
        replay_files::save(self, &path, force)
    }

    /// The recorded game at `hour`, or at its end. Every seat is then yours.
    #[staticmethod]
    #[pyo3(signature = (path, hour = None, *, memory = 0, teacher = None))]
    fn load_replay(
        py: Python<'_>,
        path: PathBuf,
        hour: Option<i128>,
        memory: i128,
        teacher: Option<&str>,
    ) -> PyResult<Self> {
        let replay = replay_files::load(py, &path)?;
        let hour =
            hour.map(|hour| int_in_range("hour", hour, 0..=replay.end().hours().0)).transpose()?;
        let stop = hour.map(|hour| replay.at(Hour(hour))).filter(|game| !game.is_over());
        let lineup = Lineup {
            bots: vec![None; replay.names().count()],
            teacher: arguments::teacher(teacher)?,
            radius: replay.end().range().radius(),
            memory: arguments::memory(memory)?,
        };
        let mut game = Self::from(Match::new(replay.start(), lineup.into()));
        game.names = Some(replay.names().map(String::from).collect());
        for action in replay.actions() {
            if stop.as_ref().is_some_and(|stop| game.hour() >= stop.hour().0) {
                break;
            }
            game.follow(py, action)?;
        }
        game.started(py)
    }

    /// Returns an independent copy of the game, including its built-in bots' state.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Argument<'_>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Argument<'py>, (Stored, Extras))> {
        Ok((py.get_type::<Self>().getattr("_restore")?, pickle::store(self)))
    }

    #[staticmethod]
    #[pyo3(signature = (stored, extras = None))]
    fn _restore(py: Python<'_>, stored: Stored, extras: Option<Extras>) -> PyResult<Self> {
        pickle::restore(py, stored, extras)
    }

    fn __repr__(&self) -> String {
        let (map, names, cells) = (self.map(), self.names(), self.current.game.scores());
        format!("<Game on {map:?} at hour {}: {names:?} own {cells:?}>", self.hour())
    }
}

impl From<Match> for Game {
    fn from(current: Match) -> Self {
        Self { current, names: None, guess: None }
    }
}

impl Game {
    /// The game at Python's next turn.
    pub fn started(mut self, py: Python<'_>) -> PyResult<Self> {
        self.let_bots_move(py).map(|()| self)
    }

    /// Makes a recorded move. The player is still asked, so that its memory stays up to date.
    pub fn follow(&mut self, py: Python<'_>, action: Action) -> PyResult<()> {
        self.current.ask();
        self.current.submit(action).map_err(invalid)?;
        py.check_signals()
    }

    fn python_seat(&self, seat: Option<i128>) -> PyResult<&PythonSeat> {
        let seat = match seat {
            Some(seat) => int_in_range("seat", seat, 0..=self.current.lineup.bots.len() - 1)?,
            None => self.seat().ok_or_else(|| invalid("the game is over, so name a seat"))?,
        };
        let found = self.current.python_seat(seat);
        found.ok_or_else(|| invalid(format!("seat {seat} is a built-in bot's")))
    }

    /// Plays until it is Python's turn, or the game is over.
    fn let_bots_move(&mut self, py: Python<'_>) -> PyResult<()> {
        while py.detach(|| (0..MOVES_AT_A_TIME).all(|_| self.current.move_bot())) {
            py.check_signals()?;
        }
        // Whoever arrives at the last hour is told nothing.
        if !self.is_over() {
            self.current.observe_arrivals();
        }
        Ok(())
    }
}
