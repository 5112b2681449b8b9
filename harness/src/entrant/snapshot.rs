//! A tournament's own copy of an entrant, built and ready to play.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{Entry, build, files};
use crate::bot::probe::PROBES;
use crate::bot::starter::Crates;
use crate::bot::{Entrant, FailureReport, Limits};
use crate::entrant::fingerprint;
use crate::os;
use crate::util::{atomic, inform, input, json, text};

/// The details may name her files or the organiser's, so they go where a bot's stderr does.
pub(super) const ASK_THE_ORGANISER: &str =
    "ask the organiser for the details, and hand in a corrected bot";

const RECORD: &str = "snapshot.json";
const FILES: &str = "files";
/// A larger file is linked and not copied, and is hashed where it lies.
const LARGEST_COPIED: u64 = 64 << 20;
const MOST_FILES: usize = 10_000;

/// What a snapshot is made from.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Source {
    /// The entry's `command`, `build` and `problem`.
    entry: [Option<String>; 3],
    files: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Snapshot {
    #[serde(skip)]
    place: PathBuf,
    source: Source,
    /// If not, she plays from the roster's folder.
    pub(crate) is_copied: bool,
    absence: Option<FailureReport>,
}

/// What making a snapshot needs.
pub(crate) struct Workshop {
    limits: Limits,
    build_time: Duration,
    secrets: Vec<PathBuf>,
}

impl Workshop {
    pub(crate) fn new(limits: Limits, build_time: Duration, secrets: Vec<PathBuf>) -> Self {
        Self { limits, build_time, secrets }
    }

    /// Copies and builds an entrant in `place`, unless that has been done. What is wrong with her
    /// becomes her absence, and an error is never her fault.
    pub(crate) fn prepare(&self, entry: &Entry, place: &Path) -> Result<Snapshot> {
        if let Ok(made) = Snapshot::open(place)
            && made.absence.is_none()
            && made.change(entry).is_none()
        {
            return Ok(made);
        }
        let cannot_copy =
            || format!("cannot copy {} to {}", text::path(&entry.folder), text::path(place));
        if place.exists() {
            fs::remove_dir_all(place).with_context(cannot_copy)?;
        }
        fs::create_dir_all(place).with_context(cannot_copy)?;
        let mut made = Snapshot {
            place: place.into(),
            source: Source::default(),
            is_copied: false,
            absence: None,
        };
        made.source.entry = recipe(entry);
        if let Some(paths) = to_copy(entry) {
            let copy = place.join(FILES);
            copy_files(&entry.folder, &paths, &copy).with_context(cannot_copy)?;
            made.source.files = files::hashes(&copy, &paths).with_context(cannot_copy)?;
            made.is_copied = true;
        }
        made.absence = self.make_ready(entry, &made.folder(entry))?;
        if made.is_copied && entry.build.is_none() && self.needs_its_surroundings(entry, &made)? {
            inform(format_args!(
                "{} needs files outside its folder, so it plays where it is",
                entry.name
            ));
            made = Snapshot { is_copied: false, absence: None, ..made };
            made.source.files.clear();
        }
        atomic::write(&place.join(RECORD), |file| json::write_line(file, &made))?;
        Ok(made)
    }

    fn make_ready(&self, entry: &Entry, folder: &Path) -> Result<Option<FailureReport>> {
        let absent = |reason: &str, why: String| FailureReport {
            reason: reason.into(),
            fix: ASK_THE_ORGANISER.into(),
            stderr: vec![text::printable(&why, 600)],
            ..FailureReport::default()
        };
        if let Some(problem) = &entry.problem {
            return Ok(Some(absent("could not be found in what was handed in", problem.clone())));
        }
        if let Some(command) = entry.build.as_ref().filter(|_| folder.is_dir()) {
            inform(format_args!("building {}", entry.name));
            let secrets = Vec::from_iter(self.secrets.iter().map(PathBuf::as_path));
            let toolkit =
                Crates::of_this_build().map(|crates| crates.sources()).unwrap_or_default();
            let sandbox = self.limits.sandbox(true, &secrets, [].into_iter())?.map(|it| it.for_building(toolkit));
            if let Some(failure) = build::run(command, folder, sandbox.as_ref(), self.build_time)? {
                return Ok(Some(failure));
            }
        }
        Ok(entry
            .resolve(folder)
            .err()
            .map(|error| absent("could not be started", format!("{error:#}"))))
    }

    /// Whether the bot works where it lies and not from its copy, as when it reads `../common`.
    fn needs_its_surroundings(&self, entry: &Entry, made: &Snapshot) -> Result<bool> {
        let mentions_its_parent = |name: &String| {
            let content = input::bytes(&entry.folder.join(name), 1).unwrap_or_default();
            ["..", "parent", "dirname"]
                .iter()
                .any(|sign| memchr::memmem::find(&content, sign.as_bytes()).is_some())
        };
        let may_need_them = entry.command.as_ref().is_some_and(|command| command.contains(".."))
            || made.source.files.keys().any(mentions_its_parent);
        let plays = |folder: &Path| -> Result<bool> {
            let Ok(entrant) = entry.resolve(folder) else { return Ok(false) };
            let secrets = Vec::from_iter(self.secrets.iter().map(PathBuf::as_path));
            let conditions =
                self.limits.conditions(None, std::slice::from_ref(&entrant), &secrets)?;
            Ok(!entrant.is_external() || PROBES[0].run(&entrant, &conditions)?.passed)
        };
        Ok(may_need_them && !plays(&made.folder(entry))? && plays(&entry.folder)?)
    }
}

impl Snapshot {
    pub(crate) fn open(place: &Path) -> Result<Self> {
        let record = place.join(RECORD);
        let damaged = || format!("{} is damaged", text::path(&record));
        let stored = serde_json::from_slice(&input::bytes(&record, 64)?).with_context(damaged)?;
        Ok(Self { place: place.into(), ..stored })
    }

    pub(crate) fn is_absent(&self) -> bool {
        self.absence.is_some()
    }

    pub(crate) fn digest(&self) -> String {
        fingerprint::of_bytes(&serde_json::to_vec(&self.source).unwrap_or_default())
    }

    pub(crate) fn folder(&self, entry: &Entry) -> PathBuf {
        if self.is_copied { self.place.join(FILES) } else { entry.folder.clone() }
    }

    pub(crate) fn entrant(&self, entry: &Entry) -> Result<Entrant> {
        if let Some(why) = &self.absence {
            return Ok(Entrant::absent(&entry.name, why.clone()));
        }
        let mut as_copied = entry.clone();
        if self.is_copied {
            as_copied.command.clone_from(&self.source.entry[0]);
        }
        as_copied.resolve(&self.folder(entry)).with_context(|| entry.name.clone())
    }

    /// Something in which the entry now differs from what this was made of. A folder that is gone
    /// has not changed.
    pub(crate) fn change(&self, entry: &Entry) -> Option<String> {
        if self.source.entry != recipe(entry) {
            return Some("its entry in the roster".into());
        }
        let paths = to_copy(entry).filter(|_| self.is_copied)?;
        let now = files::hashes(&entry.folder, &paths).ok()?;
        let then = &self.source.files;
        now.keys().chain(then.keys()).find(|name| now.get(*name) != then.get(*name)).cloned()
    }
}

fn recipe(entry: &Entry) -> [Option<String>; 3] {
    [entry.command.clone(), entry.build.clone(), entry.problem.clone()]
}

/// Relative to the entry's folder, or `None` if that cannot be moved.
fn to_copy(entry: &Entry) -> Option<Vec<PathBuf>> {
    let is_wanted = entry.snapshot == Some(true) && entry.problem.is_none();
    let mut paths = is_wanted.then(|| files::list(&entry.folder, MOST_FILES).ok())???;
    // A virtual environment holds its own address.
    if paths.iter().any(|path| path.ends_with("pyvenv.cfg")) {
        return None;
    }
    // A program that was built by hand may lie in a tool's cache.
    let words = os::shell::split(entry.command.as_deref()?).unwrap_or_default();
    let named =
        words.iter().flat_map(|word| [word.clone(), word.clone() + std::env::consts::EXE_SUFFIX]);
    let inside = named
        .filter(|word| !word.contains(".."))
        .map(|word| PathBuf::from(word.trim_start_matches("./")));
    paths.extend(inside.filter(|path| path.is_relative() && entry.folder.join(path).is_file()));
    paths.sort();
    paths.dedup();
    Some(paths)
}

fn copy_files(from: &Path, paths: &[PathBuf], to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for path in paths {
        let (original, copy) = (fs::canonicalize(from.join(path))?, to.join(path));
        if original.is_dir() {
            fs::create_dir_all(copy)?;
            continue;
        }
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        let is_linked =
            original.metadata()?.len() > LARGEST_COPIED && fs::hard_link(&original, &copy).is_ok();
        if !is_linked {
            fs::copy(original, copy)?;
        }
    }
    Ok(())
}
