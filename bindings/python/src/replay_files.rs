//! Writes a game as a replay, and reads one.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use explorandum_engine::files::{self, Durability};
use explorandum_engine::{self as engine, Recorder, Replay, Starts};
use pyo3::prelude::*;

use crate::arguments::invalid;
use crate::game::Game;

const MAX_REPLAY_MIB: u64 = 640;

pub fn save(game: &Game, path: &Path, force: bool) -> PyResult<()> {
    if game.guess.is_some() {
        return Err(invalid(
            "a game from a guess has no replay, which needs every move from hour 0",
        ));
    }
    if !force && !files::may_replace(path, files::REPLAY) {
        let why = "it is not an unedited replay; give another name, or force=True";
        Err(with_path("replace", path, &io::Error::new(io::ErrorKind::AlreadyExists, why)))?;
    }
    let (mut again, names) = (at_the_start(&game.current.game), game.names());
    let mut recorder =
        Recorder::new(Vec::new(), &again, names.iter().map(String::as_str)).map_err(invalid)?;
    for &action in &game.current.history {
        recorder.submit(&mut again, action).map_err(invalid)?;
    }
    let bytes = recorder.finish(&again).map_err(invalid)?;
    let written = files::write(path, &bytes[..], Some(files::REPLAY), Durability::Cached);
    Ok(written.map_err(|error| with_path("write", path, &error))?)
}

pub fn load(py: Python<'_>, path: &Path) -> PyResult<Replay> {
    let bytes = read(path).map_err(|error| with_path("read", path, &error))?;
    py.detach(|| Replay::from_bytes(bytes)).map_err(|error| invalid(format!("{path:?}: {error}")))
}

fn at_the_start(game: &engine::Game) -> engine::Game {
    let starts = Vec::from_iter(game.explorers().iter().map(|explorer| explorer.start));
    engine::Game::new(game.map(), game.range(), game.hours(), game.seed(), Starts::Given(&starts))
        .expect("it was started from the same")
}

fn with_path(verb: &str, path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot {verb} {path:?}: {error}"))
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let length = fs::metadata(path)?.len();
    if length > MAX_REPLAY_MIB << 20 {
        return Err(io::Error::other(format!("a replay has at most {MAX_REPLAY_MIB} MiB")));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(length).read_to_end(&mut bytes).map(|_| bytes)
}
