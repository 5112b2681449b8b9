//! Finds the bot in each submission, several at a time.

use std::path::Path;

use anyhow::Result;

use crate::bot::MissingProgram;
use crate::entrant::discovery::{self, Found};
use crate::entrant::{Builder, Entry};
use crate::util::{parallel, processors, progress};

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
    let bar = progress(places.len() as u64, "{wide_bar} {pos}/{len} submissions tried");
    let submissions = Vec::from_iter(places.iter().zip(unpacked));
    parallel::map(processors(), &submissions, |((name, folder), unpacked)| {
        let program = match unpacked {
            Ok(()) => find(&Entry::of_upload(name, &bots.join(folder)), builder),
            Err(problem) => Ok(Program::Problem(problem.clone())),
        };
        bar.inc(1);
        program
    })
}

fn find(entry: &Entry, builder: &Builder) -> Result<Program> {
    match discovery::find(entry, &entry.folder, builder) {
        Ok(found) => Ok(found.map_or_else(Program::Problem, Program::Found)),
        Err(error) => Ok(Program::Untried(error.downcast::<MissingProgram>()?.message)),
    }
}
