//! A game in the form that `pickle` stores. Every later release must read it.

use std::sync::Arc;

use explorandum_engine::{self as engine, Action, Hour, Position, Range, Starts};
use pyo3::prelude::*;

use crate::arguments::{self, int_in_range, invalid};
use crate::game::Game;
use crate::guess::GuessData;
use crate::matches::{Lineup, Match};
use crate::{MOVES, map, number};

/// The setting; then the names, bots and memory; then the moves.
pub type Stored = (Setting, (Vec<String>, Vec<Option<String>>, u32), Vec<u8>);
/// The map's name and packed form, the range, hours, seed and starts.
type Setting = (String, Vec<u8>, String, u32, u64, Vec<(i32, i32)>);
/// The view's radius, the teacher, and the guess that the game began as. Release 0.1 stored none.
pub type Extras = (u32, Option<String>, Option<GuessData>);

pub fn store(stored: &Game) -> (Stored, Extras) {
    let Match { game, lineup, history, .. } = &stored.current;
    let starts =
        game.explorers().iter().map(|explorer| (explorer.start.x, explorer.start.y)).collect();
    let (name, packed) = (game.map().name().into(), game.map().packed().as_bytes().into());
    let setting = (name, packed, game.range().to_string(), game.hours().0, game.seed(), starts);
    let players = (stored.names(), lineup.bot_names(), lineup.memory);
    let moves = history.iter().copied().map(number).collect();
    let extras = (lineup.radius, lineup.teacher_name(), stored.guess.as_deref().cloned());
    ((setting, players, moves), extras)
}

pub fn restore(py: Python<'_>, stored: Stored, extras: Option<Extras>) -> PyResult<Game> {
    let ((name, packed, range, hours, seed, starts), (names, bots, memory), moves) = stored;
    let (map, range) = (map::unpack(&name, &packed)?, range.parse::<Range>().map_err(invalid)?);
    let (radius, teacher, guess) = extras.unwrap_or((range.radius(), None, None));
    let starts = Vec::from_iter(starts.iter().map(|&(x, y)| Position::new(x, y)));
    let start = match &guess {
        Some(guess) => guess.start(&map, range, Hour(hours), seed)?,
        None => engine::Game::new(&map, range, Hour(hours), seed, Starts::Given(&starts))
            .map_err(invalid)?,
    };
    let lineup = Lineup {
        bots: arguments::players(Some(&bots.into_pyobject(py)?))?,
        teacher: arguments::teacher(teacher.as_deref())?,
        radius: int_in_range("radius", radius.into(), range.radius()..=Range::MAX.radius())?,
        memory: arguments::memory(memory.into())?,
    };
    if lineup.bots.len() != start.explorers().len() {
        return Err(invalid("the pickled game is damaged"));
    }
    let current = Match::new(start, lineup.into());
    let mut game = Game { current, names: Some(names.into()), guess: guess.map(Arc::new) };
    for number in moves {
        game.follow(py, MOVES.get(usize::from(number)).copied().unwrap_or(Action::Retire))?;
    }
    game.started(py)
}
