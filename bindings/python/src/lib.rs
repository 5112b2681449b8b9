//! `explorandum._native`: the engine's values as Python's. The rules are all in the engine.

mod arguments;
mod arrays;
mod batch;
mod buffers;
mod episode;
mod factory;
mod game;
mod guess;
mod listener;
mod map;
mod map_pool;
mod matches;
mod memory;
mod pickle;
mod picture;
mod replay_files;
mod sight;
mod worker_pool;

use explorandum_engine::{Action, Direction, Terrain};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// The moves, in the order of their numbers in Python.
const MOVES: [Action; 9] = {
    use Action::{Step, Wait};
    use Direction::{E, N, NE, NW, S, SE, SW, W};
    [Step(N), Step(NE), Step(E), Step(SE), Step(S), Step(SW), Step(W), Step(NW), Wait]
};

/// An action's place in [`MOVES`]. Retiring comes after them all.
fn number(action: Action) -> u8 {
    MOVES.iter().position(|&known| known == action).unwrap_or(MOVES.len()) as u8
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("MOVES", PyTuple::new(module.py(), MOVES.map(Action::name))?)?;
    module.add("LAND", sight::plane(Terrain::Land))?;
    module.add("WATER", sight::plane(Terrain::Water))?;
    module.add("MOUNTAIN", sight::plane(Terrain::Mountain))?;
    module.add("REACH", buffers::REACH)?;
    module.add_function(wrap_pyfunction!(listener::note_line, module)?)?;
    module.add_function(wrap_pyfunction!(listener::mark_line, module)?)?;
    module.add_class::<batch::Batch>()?;
    module.add_class::<factory::EpisodeFactory>()?;
    module.add_class::<game::Game>()?;
    module.add_class::<guess::Guess>()?;
    module.add_class::<listener::Listener>()?;
    module.add_class::<map::Map>()
}
