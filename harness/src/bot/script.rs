//! Reads the files of moves that `script:FILE` plays.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use anyhow::{Context, Result};
use explorandum_engine::Action;

use crate::util::{input, parallel, text, warn};

/// This fits the longest game, at one `WAIT` per line.
const MAX_MIB: u64 = 128;

fn is_separator(ch: char) -> bool {
    ch.is_whitespace() || ",;\"\u{feff}".contains(ch)
}

/// Reads a script. It is cached while in use, since a long game has millions of moves per seat.
pub(super) fn read(file: &Path) -> Result<Arc<[Action]>> {
    static READ: Mutex<Vec<(PathBuf, Weak<[Action]>)>> = Mutex::new(Vec::new());
    let mut read = parallel::lock(&READ);
    if let Some(moves) =
        read.iter().find(|(path, _)| path == file).and_then(|(_, moves)| moves.upgrade())
    {
        return Ok(moves);
    }
    let moves = Arc::from(parse(file)?);
    read.push((file.into(), Arc::downgrade(&moves)));
    Ok(moves)
}

fn parse(file: &Path) -> Result<Vec<Action>> {
    let script = input::read_text(file, MAX_MIB)?;
    let lines = (1..).zip(script.lines());
    let words = lines.flat_map(|(number, line)| {
        line.split(is_separator).filter(|word| !word.is_empty()).map(move |word| (number, word))
    });
    let action = |(number, word): (usize, &str)| {
        Action::from_move_name(word.as_bytes()).with_context(|| {
            format!(
                "{}, line {number}: {} is not a move; write N, NE, E, SE, S, SW, W, NW or WAIT, \
                 separated by white space or commas",
                text::path(file),
                text::quoted(word)
            )
        })
    };
    let moves: Vec<_> = words.map(action).collect::<Result<_>>()?;
    if moves.is_empty() {
        warn(format_args!("{} has no moves, so its explorer stays put", text::path(file)));
    }
    Ok(moves)
}
