//! Turns a class's uploads into a roster.
//!
//! `layout` detects which system made the download, `names` parses that system's names, and
//! `uploads` groups the files by author. `store` keeps a folder for each, with the `index` of their
//! names and `contents`. `programs` finds the bot in each folder, and `roster_file` writes the
//! roster.

mod contents;
mod index;
mod layout;
mod names;
mod programs;
mod roster_file;
mod store;
mod uploads;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::entrant::Builder;
use crate::entrant::unpack::{self, UnpackError};
use crate::util::text;
use contents::Contents;
use layout::Download;
pub(crate) use layout::Layout;
pub(crate) use programs::Program;
pub(crate) use roster_file::{ROSTER, write_roster};
use store::SubmissionStore;
use uploads::Submission;

/// The result of importing a download. Its strings are not yet safe to print.
pub(crate) struct Intake {
    pub(crate) layout: Layout,
    /// The submissions, in order of name.
    pub(crate) entries: Vec<RosterEntry>,
    /// The names of entrants whose files are byte for byte the same, in groups.
    pub(crate) identical: Vec<Vec<String>>,
}

/// One submission's entry in the roster.
pub(crate) struct RosterEntry {
    pub(crate) name: String,
    id: Option<String>,
    pub(crate) late: bool,
    /// The names of the uploads.
    origin: Vec<String>,
    /// The bot's folder, relative to the roster and with slashes.
    folder: String,
    pub(crate) program: Program,
}

/// Unpacks each submission in `uploads` into its own folder in `bots`, and calls `save` to write
/// `roster`, which is beside `bots`. If anything fails, `bots` is left as it was.
pub(crate) fn import(
    uploads: &Path,
    from: Option<Layout>,
    bots: &Path,
    roster: &Path,
    builder: &Builder,
    save: impl FnOnce(&[RosterEntry]) -> Result<()>,
) -> Result<Intake> {
    let shown = text::path(uploads);
    fs::metadata(uploads).with_context(|| format!("cannot read {shown}"))?;
    ensure!(
        uploads.is_dir() || unpack::is_archive(&uploads.to_string_lossy()),
        "{shown} is neither a folder nor a zip; give the one that holds all the submissions"
    );
    let mut store = SubmissionStore::open(bots, roster)?;
    let mut download = Download::open(uploads, from, &store.work)?;
    let mut submissions = uploads::group(&download, &mut store.index.assignment);
    ensure!(
        !submissions.is_empty(),
        "{shown} has no submissions; give the folder or zip that has a folder, an archive or a source file for each entrant"
    );
    submissions.sort_by_cached_key(|submission| Some(submission.first_member()?.location.clone()));

    // First every submission is unpacked and stored.
    let fresh = Vec::from_iter((0..submissions.len()).map(|at| store.work.join(at.to_string())));
    let (mut outcomes, mut contents) = (Vec::new(), Vec::new());
    for (submission, fresh) in submissions.iter().zip(&fresh) {
        outcomes.push(unpack_in(fresh, submission, &mut download)?);
        contents.push(Contents::read(fresh)?);
    }
    let places = store.put(&Vec::from_iter(submissions.iter().zip(&contents)), &fresh)?;
    let identical = identical(places.iter().map(|(name, _)| name).zip(&contents));

    // Then the bot is found in each.
    let programs = programs::find_all(bots, &places, outcomes, builder)?;
    let mut entries = Vec::new();
    for ((submission, program), (name, folder)) in submissions.into_iter().zip(programs).zip(places)
    {
        let inner = if let Program::Found(found) = &program { &*found.recipe.folder } else { "" };
        let bots = bots.file_name().unwrap_or_default().to_string_lossy();
        let folder = format!("{bots}/{folder}/{inner}").trim_end_matches('/').into();
        let Submission { id, late, origin, .. } = submission;
        entries.push(RosterEntry { name, id, late, origin, folder, program });
    }
    entries.sort_by_key(|entry| (entry.name.to_lowercase(), entry.name.clone()));
    save(&entries)?;
    store.commit();
    Ok(Intake { layout: download.layout, entries, identical })
}

/// Fills the new folder `fresh`, or leaves it empty and returns a message for the author.
fn unpack_in(
    fresh: &Path,
    submission: &Submission,
    download: &mut Download,
) -> Result<Result<(), String>> {
    let temp_file = fresh.with_added_extension("archive");
    let outcome = UnpackError::split(submission.unpack(&mut download.source, fresh, &temp_file))?;
    let _ = fs::remove_file(temp_file);
    if outcome.is_err() {
        fs::remove_dir_all(fresh).and_then(|()| fs::create_dir(fresh))?;
    }
    Ok(outcome)
}

fn identical<'a>(all: impl Iterator<Item = (&'a String, &'a Contents)>) -> Vec<Vec<String>> {
    let mut by_files = BTreeMap::<_, Vec<String>>::new();
    for (name, contents) in all.filter(|(_, contents)| !contents.hashes.is_empty()) {
        by_files.entry(contents.distinct_hashes()).or_default().push(name.clone());
    }
    let mut groups = Vec::from_iter(by_files.into_values().filter(|names| names.len() > 1));
    groups.iter_mut().for_each(|names| names.sort());
    groups.sort();
    groups
}
