//! From a class's uploads to a roster.
//!
//! `uploads` tells whose each file is, `unpack` copies a submission into a folder of its own, `sources`
//! and `program` find the bot in it, `commands` says how to build and run it,
//! `shelf` keeps the folder, and `sheet` writes the roster.

mod commands;
mod program;
mod sheet;
mod shelf;
mod sources;
mod unpack;
mod uploads;

use std::path::Path;

use anyhow::{Result, ensure};

use crate::util::text;
use program::Program;
pub(crate) use sheet::{ROSTER, write_roster};
use shelf::Shelf;
use uploads::Submission;

/// One submission, as the roster is to have it. Its texts are not yet safe to print.
pub(crate) struct Finding {
    pub(crate) name: String,
    /// The names of the uploads.
    origin: Vec<String>,
    /// Relative to the roster, with slashes.
    folder: String,
    /// The bot, or why there is none that is certain.
    pub(crate) program: Result<Program, String>,
}

/// Unpacks each submission in `uploads` into a folder of its own in `bots`, which is beside the roster.
pub(crate) fn take_in(uploads: &Path, bots: &Path) -> Result<Vec<Finding>> {
    let scratch = tempfile::tempdir()?;
    let submissions = uploads::gather(uploads, scratch.path())?;
    ensure!(
        !submissions.is_empty(),
        "{} has no submissions; give the folder or zip that has a folder, an archive or a source file for each entrant",
        text::path(uploads)
    );
    let mut shelf = Shelf::open(bots)?;
    let findings = submissions.into_iter().map(|submission| examine(submission, &mut shelf));
    findings.collect()
}

fn examine(submission: Submission, shelf: &mut Shelf) -> Result<Finding> {
    let fresh = shelf.scratch()?;
    let unpacked = unpack::submission(&submission.parts, fresh.path());
    if unpacked.is_ok() {
        program::mend(fresh.path())?;
    }
    let fresh = if unpacked.is_ok() { fresh } else { shelf.scratch()? };
    let (place, mut folder) = shelf.put(&submission.name, fresh)?;
    let program = unpacked.and_then(|()| program::find(&place));
    if let Some(inner) =
        program.as_ref().ok().map(|program| &program.folder).filter(|inner| !inner.is_empty())
    {
        folder = format!("{folder}/{inner}");
    }
    let origin = submission.parts.iter().map(|part| part.upload.file_name().unwrap_or_default());
    let origin = origin.map(|name| name.to_string_lossy().into()).collect();
    Ok(Finding { name: submission.name, origin, folder, program })
}
