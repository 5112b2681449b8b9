//! A TOML file of entrants.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;

use crate::bot::{Entrant, FailureReport, HUMAN, ONLY_IN_PLAY};
use crate::entrant::names;
use crate::util::{input, text};

const FORM: &str = "each bot is an [[entrant]] line followed by name = \"...\", command = \"...\" and folder = \"...\"";

const BACKSLASH: &str = "between double quotes a backslash begins an escape, so write a path with / or put it in single quotes";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Roster {
    #[serde(default, alias = "entrants", alias = "bot", alias = "bots")]
    entrant: Vec<Entry>,
}

/// One entrant, as the roster has her.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(super) command: Option<String>,
    /// Relative to the roster, until it has been read.
    #[serde(default, alias = "dir")]
    pub(crate) folder: PathBuf,
    pub(super) build: Option<String>,
    /// Why she cannot play.
    pub(super) problem: Option<String>,
    /// Whether to play from a copy. Once read, it is never `None`.
    pub(super) snapshot: Option<bool>,
    #[expect(dead_code, reason = "it is there for the reader")]
    language: Option<String>,
    /// The student's id in the system that the upload came from.
    #[allow(dead_code, reason = "it is there for the reader")]
    pub(crate) id: Option<String>,
    /// Whether that system marked the upload as late.
    #[serde(default)]
    #[allow(dead_code, reason = "it is there for the reader")]
    pub(crate) late: bool,
}

/// The entries, or an error that lists all that is wrong with the file. No folder in `foreign` may
/// be copied with a bot.
pub(crate) fn read(file: &Path, foreign: &[PathBuf]) -> Result<Vec<Entry>> {
    let shown = text::path(file);
    ensure!(
        !file.is_dir(),
        "{shown} is a folder; `explorandum roster {shown}` makes a roster of the uploads in it"
    );
    let content = input::typed(file, 4)?;
    let roster: Roster = toml::from_str(&content).map_err(|error| {
        let before = content.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        let text = content.lines().nth(line - 1).unwrap_or_default();
        let fix = if text.contains('\u{a0}') {
            "the line has a non-breaking space, so type it again"
        } else if text.contains('\\') {
            BACKSLASH
        } else {
            FORM
        };
        anyhow!("{shown}, line {line}: {}; {fix}", text::printable(error.message().trim(), 200))
    })?;
    ensure!(!roster.entrant.is_empty(), "{shown} has no entrants; {FORM}");

    let base =
        file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut entries = roster.entrant;
    let mut seen = HashSet::new();
    let flaws =
        Vec::from_iter(entries.iter().map(|entry| entry.flaw(seen.insert(entry.name.trim()))));
    let names = names::shortened(&Vec::from_iter(entries.iter().map(|entry| entry.name.as_str())));
    for (entry, name) in entries.iter_mut().zip(names) {
        entry.name = name;
        entry.folder = base.join(&entry.folder);
    }
    settle_snapshots(&mut entries, &[foreign, &[file.into()]].concat());

    let is_flawed = flaws.iter().any(Option::is_some);
    let with_flaws = entries.iter().zip(flaws);
    let problems = with_flaws.filter_map(|(entry, flaw)| {
        Some((entry, flaw.map(Into::into).or_else(|| entry.obstacle())?))
    });
    ensure!(!is_flawed, listing(file, problems));
    Ok(entries)
}

/// Refuses a roster in which nobody can play.
pub(crate) fn require_a_player(file: &Path, entries: &[Entry]) -> Result<()> {
    let problems =
        Vec::from_iter(entries.iter().filter_map(|entry| Some((entry, entry.obstacle()?))));
    ensure!(problems.len() < entries.len(), listing(file, problems.into_iter()));
    Ok(())
}

fn listing<'a>(file: &Path, problems: impl Iterator<Item = (&'a Entry, String)>) -> String {
    let lines = problems.map(|(entry, problem)| format!("\n  {}: {problem}", entry.name));
    format!("mend or remove these entrants in {}:{}", text::path(file), String::from_iter(lines))
}

/// Only a folder that holds nobody else's bot, and nothing of the tournament's, can be copied.
fn settle_snapshots(entries: &mut [Entry], foreign: &[PathBuf]) {
    let place = |path: &PathBuf| {
        fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_default()
    };
    let folders = Vec::from_iter(entries.iter().map(|entry| place(&entry.folder)));
    let foreign = Vec::from_iter(foreign.iter().map(place));
    for (entry, own) in entries.iter_mut().zip(&folders) {
        let holds_others = folders
            .iter()
            .filter(|&other| other != own)
            .chain(&foreign)
            .any(|other| other.starts_with(own));
        entry.snapshot = Some(entry.snapshot.unwrap_or(true) && !holds_others);
    }
}

impl Entry {
    fn flaw(&self, is_first_of_its_name: bool) -> Option<&'static str> {
        if self.name.trim().is_empty() {
            Some("an entrant has an empty name")
        } else if !is_first_of_its_name {
            Some("another entrant has the same name")
        } else if self
            .command
            .as_deref()
            .is_some_and(|command| command.trim().eq_ignore_ascii_case(HUMAN))
        {
            Some(ONLY_IN_PLAY)
        } else {
            (self.command.is_none() && self.problem.is_none()).then_some("it has no `command`")
        }
    }

    /// What keeps her from playing, as far as can be told without building.
    fn obstacle(&self) -> Option<String> {
        match &self.problem {
            Some(problem) => Some(text::printable(problem, 600)),
            None if self.build.is_some() && self.folder.is_dir() => None,
            None => self.resolve(&self.folder).err().map(|error| format!("{error:#}")),
        }
    }

    /// The bot, with its files in `folder`.
    pub(super) fn resolve(&self, folder: &Path) -> Result<Entrant> {
        let command = self.command.as_deref().unwrap_or_default();
        let entrant = match folder.is_dir() {
            true => Entrant::resolve(Some(self.name.clone()), command, Some(folder)).map(|entrant| entrant.with_scope(crate::os::Scope { is_untrusted: true, is_snapshot: folder != self.folder, reads: Vec::new() })),
            false => Err(anyhow!("there is no folder {}", text::path(folder))),
        };
        let has_escape = [command, &*folder.to_string_lossy()]
            .iter()
            .any(|text| text.contains(char::is_control));
        entrant.map_err(|error| if has_escape { anyhow!("{error:#}; {BACKSLASH}") } else { error })
    }

    pub(crate) fn in_place(&self) -> Result<Entrant> {
        self.resolve(&self.folder).with_context(|| self.name.clone())
    }

    /// The bot where it lies, or until it has been built or mended, one that keeps its seat.
    pub(crate) fn as_found(&self) -> Entrant {
        let found = self.resolve(&self.folder).ok().filter(|_| self.problem.is_none());
        found.unwrap_or_else(|| Entrant::absent(&self.name, FailureReport::default()))
    }
}
