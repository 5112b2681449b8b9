//! Finds the bot in each submission, several at a time.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;

use crate::bot::MissingProgram;
use crate::entrant::discovery::{self, Found};
use crate::entrant::{Builder, Entry};
use crate::util::{parallel, progress};

pub(crate) enum Program {
    Found(Found),
    /// No single bot was found, and this is the message for the author.
    Problem(String),
    /// The organiser has to install a program first, which this message names.
    Untried(String),
}

/// Finds each bot. `places` are the entrants' names and folders in `bots`, and `unpacked` their outcomes.
pub(super) fn find_all(
    bots: &Path,
    places: &[(String, String)],
    unpacked: Vec<Result<(), String>>,
    builder: &Builder,
) -> Result<Vec<Program>> {
    let problem =
        |outcome: &Result<(), String>| Program::Problem(outcome.clone().err().unwrap_or_default());
    let mut programs = Vec::from_iter(unpacked.iter().map(problem));
    let pending = (0..places.len() as u64).filter(|&index| unpacked[index as usize].is_ok());
    let bar = progress(pending.clone().count() as u64, "{wide_bar} {pos}/{len} submissions tried");
    let outcome = parallel::run(
        std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
        pending,
        || (),
        |(), index| {
            let (name, folder) = &places[index as usize];
            find(&Entry::of_upload(name, &bots.join(folder)), builder)
        },
        |index, program| {
            programs[index as usize] = program;
            bar.inc(1);
            Ok(ControlFlow::Continue(()))
        },
    );
    bar.finish_and_clear();
    outcome.map(|()| programs)
}

fn find(entry: &Entry, builder: &Builder) -> Result<Program> {
    match discovery::find(entry, builder).map_err(|error| error.downcast::<MissingProgram>()) {
        Ok(found) => Ok(found.map_or_else(Program::Problem, Program::Found)),
        Err(Ok(missing)) => Ok(Program::Untried(missing.message)),
        Err(Err(error)) => Err(error),
    }
}
