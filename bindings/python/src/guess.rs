//! `explorandum.Guess`. Its comments are what Python's `help` shows.

use std::sync::Arc;

use explorandum_engine::{self as engine, Action, Activity, Hour, Position, Range, Seat};
use pyo3::prelude::*;

use crate::arguments::{self, Argument, int_in_range, invalid};
use crate::game::Game;
use crate::matches::{Lineup, Match};
use crate::{MOVES, map, number};

type Cell = (i32, i32);
/// The number of the move that an explorer has made, and the hour when a step ends.
type UnderWay = Option<(u8, u32)>;

/// A guess's contents, in the plain form that a pickled game stores too.
#[derive(Clone, Default, FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct GuessData {
    hour: u32,
    /// Each explorer's start, position and move.
    explorers: Vec<(Cell, Cell, UnderWay)>,
    visits: Vec<(usize, Cell)>,
    /// Each claim's cell, owner and squared distance.
    claims: Vec<(Cell, usize, u32)>,
}

impl GuessData {
    pub fn start(
        &self,
        map: &engine::Map,
        range: Range,
        hours: Hour,
        seed: u64,
    ) -> PyResult<engine::Game> {
        let at = |(x, y): Cell| Position::new(x, y);
        let seat = |index| Seat::new(index).ok_or_else(|| invalid("there is no such seat"));
        let mut guess = engine::Guess::new(map, range, hours, seed);
        guess.set_hour(Hour(self.hour));
        for &(start, position, under_way) in &self.explorers {
            guess.add_explorer(at(start), at(position), activity(under_way));
        }
        for &(visitor, cell) in &self.visits {
            guess.add_visit(seat(visitor)?, at(cell));
        }
        for &(cell, owner, squared) in &self.claims {
            guess.add_claim(at(cell), seat(owner)?, squared);
        }
        guess.start().map_err(invalid)
    }
}

fn activity(under_way: UnderWay) -> Activity {
    let Some((action, arrival)) = under_way else { return Activity::Choosing };
    match MOVES.get(usize::from(action)) {
        Some(&Action::Step(direction)) => Activity::Walking(direction, Hour(arrival)),
        Some(_) => Activity::Waiting,
        None => Activity::Retired,
    }
}

/// A position that a bot assumes under fog, from which to `start` a `Game`.
///
/// `hour` is the position's, and `hours` is the last. Cells are `(x, y)` on `map`. Each explorer
/// also claims what is visible from its start and from its position.
#[pyclass(module = "explorandum")]
pub struct Guess {
    map: engine::Map,
    range: Range,
    hours: Hour,
    seed: u64,
    data: GuessData,
}

#[pymethods]
impl Guess {
    #[new]
    #[pyo3(signature = (map, *, range = None, hours = 500, hour = 0, seed = 0))]
    #[pyo3(text_signature = "(map, *, range=5, hours=500, hour=0, seed=0)")]
    fn new(
        map: &Argument<'_>,
        range: Option<&Argument<'_>>,
        hours: i128,
        hour: i128,
        seed: i128,
    ) -> PyResult<Self> {
        Ok(Self {
            map: map::read(map)?,
            range: arguments::range(range)?,
            hours: arguments::hours(hours)?,
            seed: arguments::seed(seed)?,
            data: GuessData { hour: arguments::hour("hour", hour)?.0, ..Default::default() },
        })
    }

    /// Adds an explorer, and returns its seat. Its observations are relative to `start`.
    ///
    /// The explorer has yet to move in this hour, unless `move` is "WAIT", "retire" or a step that
    /// is under way and ends at the hour `arrival`.
    #[pyo3(signature = (start, position, r#move = None, arrival = None))]
    fn add_explorer(
        &mut self,
        start: [i128; 2],
        position: [i128; 2],
        r#move: Option<&Argument<'_>>,
        arrival: Option<i128>,
    ) -> PyResult<usize> {
        let under_way = match (r#move.map(arguments::action).transpose()?, arrival) {
            (None, None) => None,
            (Some(step @ Action::Step(_)), Some(hour)) => {
                Some((number(step), arguments::hour("arrival", hour)?.0))
            }
            (Some(action @ (Action::Wait | Action::Retire)), None) => Some((number(action), 0)),
            _ => return Err(invalid("give an arrival if the move is a step, and only then")),
        };
        self.data.explorers.push((cell(start)?, cell(position)?, under_way));
        Ok(self.data.explorers.len() - 1)
    }

    /// Records that `seat` has stood on `cell`. Of two visits that tie for a claim, the first keeps
    /// it.
    fn add_visit(&mut self, seat: i128, cell: [i128; 2]) -> PyResult<()> {
        self.data
            .visits
            .push((int_in_range("seat", seat, 0..=Seat::COUNT - 1)?, self::cell(cell)?));
        Ok(())
    }

    /// Records that `owner` owns `cell`, and saw it from a distance whose square is `squared`.
    fn add_claim(&mut self, cell: [i128; 2], owner: i128, squared: i128) -> PyResult<()> {
        let owner = int_in_range("owner", owner, 0..=Seat::COUNT - 1)?;
        let squared = int_in_range("squared", squared, 0..=self.range.squared())?;
        self.data.claims.push((self::cell(cell)?, owner, squared));
        Ok(())
    }

    /// Starts a game from this position. The arguments are `Game`'s, and every seat is yours by
    /// default.
    #[pyo3(signature = (players = None, *, memory = 0, teacher = None))]
    fn start(
        &self,
        py: Python<'_>,
        players: Option<&Argument<'_>>,
        memory: i128,
        teacher: Option<&str>,
    ) -> PyResult<Game> {
        let game = self.data.start(&self.map, self.range, self.hours, self.seed)?;
        let count = game.explorers().len();
        let lineup = Lineup {
            bots: players.map_or_else(|| Ok(vec![None; count]), |_| arguments::players(players))?,
            teacher: arguments::teacher(teacher)?,
            radius: self.range.radius(),
            memory: arguments::memory(memory)?,
        };
        if lineup.bots.len() != count {
            return Err(invalid(format!("players must have a seat for each of {count} explorers")));
        }
        let guess = Some(Arc::new(self.data.clone()));
        Game { guess, ..Match::new(game, lineup.into()).into() }.started(py)
    }
}

fn cell(pair: [i128; 2]) -> PyResult<Cell> {
    arguments::cell(pair).map(|cell| (cell.x, cell.y))
}
