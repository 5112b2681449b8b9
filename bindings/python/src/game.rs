//! `explorandum.Game`. Its comments are what Python's `help` shows.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use explorandum_engine::files::{self, Durability};
use explorandum_engine::{
    self as engine, Action, Builtin, Hour, Map, Position, Recorder, Replay, Starts,
};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::MOVES;
use crate::arguments::{self, Argument, invalid, whole};
use crate::arrays::{self, Dictionary};
use crate::dealer::fresh_seed;
use crate::picture;
use crate::table::Table;

/// Ctrl-C is heard after this many moves of built-in bots.
const MOVES_AT_A_TIME: usize = 64;
const MAX_REPLAY_MIB: u64 = 640;

/// What `pickle` stores: the map's name and packed form, the range, hours, seed and starts; then the
/// names, bots and memory; then the moves. It must be read in every later release.
type Stored = (Setting, (Vec<String>, Vec<Option<String>>, u32), Vec<u8>);
type Setting = (String, Vec<u8>, String, u32, u64, Vec<(i32, i32)>);

/// A game in progress: `observe` and `move` until it `is_over`.
///
/// `map` is a bundled map's name, a file or a recipe. `players` is a number of seats that you move
/// for, or a list with `None` for each of yours and a name for each built-in bot, which moves by
/// itself. `memory` is the radius of the window of that name in an observation.
#[pyclass(module = "explorandum")]
#[derive(Clone)]
pub struct Game {
    table: Table,
    #[pyo3(get)]
    names: Vec<String>,
    bots: Vec<Option<Builtin>>,
    memory: u32,
    history: Vec<Action>,
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (map = "haven".into(), players = None, *, range = None, hours = 500, seed = None, starts = None, memory = 0))]
    #[pyo3(
        text_signature = "(map='haven', players=1, *, range=5, hours=500, seed=None, starts=None, memory=0)"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        py: Python<'_>,
        map: PathBuf,
        players: Option<&Argument<'_>>,
        range: Option<&Argument<'_>>,
        hours: i128,
        seed: Option<i128>,
        starts: Option<Vec<[i32; 2]>>,
        memory: i128,
    ) -> PyResult<Self> {
        let bots = arguments::players(players)?;
        let (range, hours) = (arguments::range(range)?, arguments::hours(hours)?);
        let seed = seed.map(arguments::seed).transpose()?.unwrap_or_else(fresh_seed);
        let given =
            starts.map(|cells| Vec::from_iter(cells.iter().map(|&[x, y]| Position::new(x, y))));
        if given.as_ref().is_some_and(|given| given.len() != bots.len()) {
            return Err(invalid(format!(
                "starts must have one cell for each of the {} players",
                bots.len()
            )));
        }
        let starts = given.as_deref().map_or(Starts::Dealt(bots.len()), Starts::Given);
        let game = engine::Game::new(&arguments::load_map(py, map)?, range, hours, seed, starts);
        Self::start(py, game.map_err(invalid)?, bots, arguments::memory(memory)?)
    }

    /// Whose turn it is, or `None` when the game is over.
    #[getter]
    fn seat(&self) -> Option<usize> {
        self.table.game.turn().map(|(seat, _)| seat.index())
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.table.game.is_over()
    }

    #[getter]
    fn hour(&self) -> u32 {
        self.table.game.hour().0
    }

    #[getter]
    pub fn seed(&self) -> u64 {
        self.table.game.seed()
    }

    #[getter]
    fn map(&self) -> &str {
        self.table.game.map().name()
    }

    /// How many cells could be claimed.
    #[getter]
    fn available(&self) -> u32 {
        self.table.game.available()
    }

    /// How many cells each seat owns.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, self.table.game.scores().iter().map(|&cells| cells.into()))
    }

    /// Each seat's share of the available cells.
    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        let available = f64::from(self.available());
        let shares = self.table.game.scores().iter().map(|&cells| f64::from(cells) / available);
        Vec::from_iter(shares).into_pyarray(py)
    }

    /// A hash of who owns each cell, as the command prints it.
    #[getter]
    fn digest(&self) -> String {
        self.table.game.digest().to_string()
    }

    /// What one of your seats was told at its latest turn. By default it is the one to move.
    #[pyo3(signature = (seat = None))]
    fn observe<'py>(&self, py: Python<'py>, seat: Option<i128>) -> PyResult<Dictionary<'py>> {
        let seat = match seat {
            Some(seat) => whole("seat", seat, 0..=self.bots.len() - 1)?,
            None => self.seat().ok_or_else(|| invalid("the game is over, so name a seat"))?,
        };
        let senses = self.table.senses(seat);
        arrays::of_one(
            py,
            senses.ok_or_else(|| invalid(format!("seat {seat} is a built-in bot's")))?,
        )
    }

    /// Takes one of `MOVES`, its number or "retire", and plays on to your next turn.
    #[pyo3(name = "move")]
    fn make_move(&mut self, py: Python<'_>, action: &Argument<'_>) -> PyResult<()> {
        let action = arguments::action(action)?;
        // Ctrl-C may have left a built-in bot to move.
        if self.seat().is_some_and(|seat| self.bots[seat].is_some()) {
            self.let_bots_move(py)?;
        }
        self.submit(action)?;
        self.let_bots_move(py)
    }

    /// The whole island, as "ansi" text or an "rgb_array".
    #[pyo3(signature = (mode = "ansi"))]
    fn render<'py>(&self, py: Python<'py>, mode: &str) -> PyResult<Argument<'py>> {
        picture::render(py, &self.table.game, mode)
    }

    /// Writes a game that is over, for `explorandum view` and `review`.
    ///
    /// Without `force`, it raises `FileExistsError` rather than replace anything but a replay.
    #[pyo3(signature = (path, *, force = false))]
    fn save_replay(&self, path: PathBuf, force: bool) -> PyResult<()> {
        if !force && !files::may_replace(&path, files::REPLAY) {
            let why = "it is not an unedited replay; give another name, or force=True";
            Err(naming("replace", &path, &io::Error::new(io::ErrorKind::AlreadyExists, why)))?;
        }
        let mut game = self.at_the_start();
        let names = self.names.iter().map(String::as_str);
        let mut recorder = Recorder::new(Vec::new(), &game, names).map_err(invalid)?;
        self.history
            .iter()
            .try_for_each(|&action| recorder.submit(&mut game, action))
            .map_err(invalid)?;
        let bytes = recorder.finish(&game).map_err(invalid)?;
        let written = files::write(&path, &bytes[..], Some(files::REPLAY), Durability::Cached);
        Ok(written.map_err(|error| naming("write", &path, &error))?)
    }

    /// The recorded game at `hour`, or at its end. Every seat is then yours.
    #[staticmethod]
    #[pyo3(signature = (path, hour = None, *, memory = 0))]
    fn load_replay(
        py: Python<'_>,
        path: PathBuf,
        hour: Option<i128>,
        memory: i128,
    ) -> PyResult<Self> {
        let bytes = read_replay(&path).map_err(|error| naming("read", &path, &error))?;
        let replay = py.detach(|| Replay::from_bytes(bytes));
        let replay = replay.map_err(|error| invalid(format!("{path:?}: {error}")))?;
        let hour = hour.map(|hour| whole("hour", hour, 0..=replay.end().hours().0)).transpose()?;
        let stop = hour.map(|hour| replay.at(Hour(hour))).filter(|game| !game.is_over());
        let bots = vec![None; replay.names().count()];
        let mut game = Self::seated(replay.start(), bots, arguments::memory(memory)?);
        game.names = replay.names().map(String::from).collect();
        for action in replay.actions() {
            if stop.as_ref().is_some_and(|stop| game.hour() >= stop.hour().0) {
                break;
            }
            game.follow(action)?;
        }
        game.let_bots_move(py).map(|()| game)
    }

    /// A game of its own, whose built-in bots know what these do.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Argument<'_>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Argument<'py>, (Stored,))> {
        let game = &self.table.game;
        let starts = game.explorers().iter().map(|her| (her.start.x, her.start.y)).collect();
        let (name, packed) = (self.map().into(), game.map().packed().as_bytes().into());
        let setting = (name, packed, game.range().to_string(), game.hours().0, game.seed(), starts);
        let bots = self.bots.iter().map(|bot| bot.as_ref().map(Builtin::to_string)).collect();
        let number = |action| MOVES.iter().position(|known| known == action).unwrap_or(MOVES.len());
        let moves = self.history.iter().map(|action| number(action) as u8).collect();
        let stored = (setting, (self.names.clone(), bots, self.memory), moves);
        Ok((py.get_type::<Self>().getattr("_restore")?, (stored,)))
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, stored: Stored) -> PyResult<Self> {
        let ((name, packed, range, hours, seed, starts), (names, bots, memory), moves) = stored;
        let map = Map::new(&name, explorandum_maps::parse(&packed).map_err(invalid)?.island);
        let starts = Vec::from_iter(starts.iter().map(|&(x, y)| Position::new(x, y)));
        let range = range.parse().map_err(invalid)?;
        let start = engine::Game::new(&map, range, Hour(hours), seed, Starts::Given(&starts));
        let bots = arguments::players(Some(&bots.into_pyobject(py)?))?;
        if bots.len() != starts.len() {
            return Err(invalid("the pickled game is damaged"));
        }
        let seated = Self::seated(start.map_err(invalid)?, bots, arguments::memory(memory.into())?);
        let mut game = Self { names, ..seated };
        for number in moves {
            game.follow(MOVES.get(usize::from(number)).copied().unwrap_or(Action::Retire))?;
            py.check_signals()?;
        }
        game.let_bots_move(py).map(|()| game)
    }

    fn __repr__(&self) -> String {
        let (map, names, cells) = (self.map(), &self.names, self.table.game.scores());
        format!("<Game on {map:?} at hour {}: {names:?} own {cells:?}>", self.hour())
    }
}

impl Game {
    pub fn start(
        py: Python<'_>,
        game: engine::Game,
        bots: Vec<Option<Builtin>>,
        memory: u32,
    ) -> PyResult<Self> {
        let mut game = Self::seated(game, bots, memory);
        game.let_bots_move(py).map(|()| game)
    }

    fn seated(game: engine::Game, bots: Vec<Option<Builtin>>, memory: u32) -> Self {
        let name = |(seat, bot): (usize, &Option<Builtin>)| {
            bot.as_ref().map_or_else(|| format!("player_{seat}"), Builtin::to_string)
        };
        let names = bots.iter().enumerate().map(name).collect();
        Self { table: Table::new(game, &bots, memory), names, bots, memory, history: Vec::new() }
    }

    fn at_the_start(&self) -> engine::Game {
        let game = &self.table.game;
        let starts = Vec::from_iter(game.explorers().iter().map(|explorer| explorer.start));
        engine::Game::new(
            game.map(),
            game.range(),
            game.hours(),
            game.seed(),
            Starts::Given(&starts),
        )
        .expect("it was started from the same")
    }

    fn submit(&mut self, action: Action) -> PyResult<()> {
        self.table.submit(action).map_err(invalid)?;
        self.history.push(action);
        Ok(())
    }

    /// Makes a recorded move. The player is asked all the same, so that she learns what she saw.
    fn follow(&mut self, action: Action) -> PyResult<()> {
        self.table.ask();
        self.submit(action)
    }

    /// Until it is Python's turn, or the game is over.
    fn let_bots_move(&mut self, py: Python<'_>) -> PyResult<()> {
        let mut make_one = || self.table.ask().is_some_and(|action| self.submit(action).is_ok());
        while py.detach(|| (0..MOVES_AT_A_TIME).all(|_| make_one())) {
            py.check_signals()?;
        }
        Ok(())
    }
}

fn naming(verb: &str, path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot {verb} {path:?}: {error}"))
}

fn read_replay(path: &Path) -> io::Result<Vec<u8>> {
    let length = fs::metadata(path)?.len();
    if length > MAX_REPLAY_MIB << 20 {
        return Err(io::Error::other(format!("a replay has at most {MAX_REPLAY_MIB} MiB")));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(length).read_to_end(&mut bytes).map(|_| bytes)
}
