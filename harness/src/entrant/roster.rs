//! Reads a roster: a TOML file of entrants.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::{Entry, names};
use crate::bot::{HUMAN, ONLY_IN_PLAY};
use crate::os;
use crate::util::{input, text};

const EXPECTED_FORM: &str = "each bot is an [[entrant]] line followed by name = \"...\", command = \"...\" and folder = \"...\"";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Roster {
    #[serde(default, alias = "entrants", alias = "bot", alias = "bots")]
    entrant: Vec<Entry>,
}

/// Returns the entries, or an error that lists every problem in the file. No path in `foreign` may
/// be copied with a bot.
pub(crate) fn read(file: &Path, foreign: &[PathBuf]) -> Result<Vec<Entry>> {
    let shown = text::path(file);
    ensure!(
        !file.is_dir(),
        "{shown} is a folder; `explorandum roster {shown}` makes a roster of the uploads in it"
    );
    let roster: Roster = input::toml(file, 4, EXPECTED_FORM)?;
    ensure!(!roster.entrant.is_empty(), "{shown} has no entrants; {EXPECTED_FORM}");

    let base =
        file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut entries = roster.entrant;
    let mut seen = HashSet::new();
    let errors = Vec::from_iter(
        entries.iter().map(|entry| entry_error(entry, seen.insert(entry.name.trim()))),
    );
    let names = names::shortened(&Vec::from_iter(entries.iter().map(|entry| entry.name.as_str())));
    for (entry, name) in entries.iter_mut().zip(names) {
        entry.name = name;
        entry.folder = base.join(&entry.folder);
    }
    resolve_snapshots(&mut entries, &[foreign, &[file.into()]].concat());

    let has_errors = errors.iter().any(Option::is_some);
    let with_errors = entries.iter().zip(errors);
    let problems = with_errors.filter_map(|(entry, entry_error)| {
        Some((entry, entry_error.map(Into::into).or_else(|| known_problem(entry))?))
    });
    ensure!(!has_errors, listing(file, problems));
    Ok(entries)
}

/// Refuses a roster in which nobody can play.
pub(crate) fn require_playable<'a>(
    file: &Path,
    entries: impl Iterator<Item = &'a Entry>,
) -> Result<()> {
    let entries = Vec::from_iter(entries);
    let problems =
        Vec::from_iter(entries.iter().filter_map(|&entry| Some((entry, known_problem(entry)?))));
    ensure!(problems.len() < entries.len(), listing(file, problems.into_iter()));
    Ok(())
}

fn listing<'a>(file: &Path, problems: impl Iterator<Item = (&'a Entry, String)>) -> String {
    let lines = problems.map(|(entry, problem)| format!("\n  {}: {problem}", entry.name));
    format!("fix or remove these entrants in {}:{}", text::path(file), String::from_iter(lines))
}

/// Decides which entries play from a copy. A folder that contains another entrant, the roster or
/// the results could be a whole home folder, so it is copied only for a build, which must not write
/// there.
fn resolve_snapshots(entries: &mut [Entry], foreign: &[PathBuf]) {
    let folders = Vec::from_iter(entries.iter().map(|entry| os::real_path(&entry.folder)));
    let foreign = Vec::from_iter(foreign.iter().map(|path| os::real_path(path)));
    for (entry, own) in entries.iter_mut().zip(&folders) {
        let mut others = folders.iter().filter(|&other| other != own).chain(&foreign);
        let is_shared = others.any(|other| other.starts_with(own));
        let is_built = entry.build.is_some() || entry.command.is_none();
        let is_wanted = entry.snapshot.unwrap_or(entry.reads.iter().all(|path| path.is_absolute()));
        entry.snapshot = Some(is_wanted && (is_built || !is_shared));
        entry.reads = entry.reads.iter().map(|path| own.join(path)).collect();
    }
}

fn entry_error(entry: &Entry, is_first_of_its_name: bool) -> Option<&'static str> {
    let command = entry.command.as_deref();
    if entry.name.trim().is_empty() {
        Some("an entrant has an empty name")
    } else if !is_first_of_its_name {
        Some("another entrant has the same name")
    } else if command.is_some_and(|command| command.trim().eq_ignore_ascii_case(HUMAN)) {
        Some(ONLY_IN_PLAY)
    } else {
        let says_enough =
            entry.folder != Path::new("") && entry.build.is_none() && entry.snapshot != Some(false);
        (command.is_none() && entry.problem.is_none() && !says_enough)
            .then_some("it has no `command`")
    }
}

/// Returns why an entrant cannot play, if that is known without building it.
fn known_problem(entry: &Entry) -> Option<String> {
    match &entry.problem {
        Some(problem) => Some(text::printable(problem, 600)),
        None if (entry.build.is_some() || entry.command.is_none()) && entry.folder.is_dir() => None,
        None => entry
            .resolve(entry.command.as_deref()?, &entry.folder)
            .err()
            .map(|it| format!("{it:#}")),
    }
}
