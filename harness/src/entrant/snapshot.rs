//! A tournament's own copy of an entrant, built and ready to play.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::builder::BUILD_FAILED;
use super::declaration::Recipe;
use super::discovery::problem;
use super::entry::ASK_THE_ORGANISER;
use super::workspace::{self, Workspace};
use super::{Builder, Entry, discovery, fingerprint};
use crate::bot::{Entrant, FailureReport};
use crate::os;
use crate::util::{atomic, inform, input, json, text};

const RECORD: &str = "snapshot.json";
const FILES: &str = "files";
/// The tools for these project files read settings from parent folders, so they build in a temporary one.
const PROJECTS: [&str; 3] = ["Cargo.toml", "go.mod", ".csproj"];

/// The inputs of a snapshot.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Source {
    /// The entry's `command`, `build` and `problem`.
    entry: [Option<String>; 3],
    /// The SHA-256 of each file that was copied.
    files: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Snapshot {
    #[serde(skip)]
    dir: PathBuf,
    source: Source,
    /// Whether the files were copied. If not, the bot plays from the roster's folder.
    pub(crate) is_copied: bool,
    absence: Option<FailureReport>,
    /// The declared or discovered recipe, for an entry without a `command`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    found: Option<Recipe>,
}

impl Snapshot {
    /// Copies and builds an entrant in `dir`, or reuses the work of an interrupted run. A problem
    /// with the bot is stored as its `absence`. An error is never the bot's fault, and removes
    /// `dir`.
    pub(crate) fn make(entry: &Entry, dir: &Path, builder: &Builder) -> Result<Self> {
        let is_good = |made: &Self| {
            made.is_copied && !made.is_absent() && made.change(entry, builder).is_none()
        };
        if let Some(made) = Self::open(dir).ok().filter(is_good) {
            return Ok(made);
        }
        let made = || {
            let emptied = os::remove_folder(dir).and_then(|()| fs::create_dir_all(dir));
            emptied.with_context(|| format!("cannot write {}", text::path(dir)))?;
            let source = Source { entry: entry_commands(entry), files: BTreeMap::new() };
            let mut made =
                Self { dir: dir.into(), source, is_copied: false, absence: None, found: None };
            made.absence = made.fill(entry, builder)?;
            atomic::write(&dir.join(RECORD), |file| json::write_line(file, &made)).map(|()| made)
        };
        made().inspect_err(|_| _ = os::remove_folder(dir))
    }

    /// Copies and builds the bot, and returns why it cannot play, if it cannot.
    fn fill(&mut self, entry: &Entry, builder: &Builder) -> Result<Option<FailureReport>> {
        if let Some(problem) = &entry.problem {
            return Ok(Some(not_found(problem)));
        }
        let mut workspace = None;
        if entry.snapshot == Some(true) && entry.folder.exists() {
            let copy = match Workspace::new(entry, &entry.folder, builder)? {
                Ok(copy) => workspace.insert(copy),
                Err(problem) => return Ok(Some(not_found(&problem))),
            };
            (self.source.files, self.is_copied) = (std::mem::take(&mut copy.hashes), true);
            if entry.command.is_none() {
                match discovery::find(entry, &copy.folder, builder)? {
                    Ok(found) => self.found = Some(found.recipe),
                    Err(problem) => return Ok(Some(not_found(&problem))),
                }
            }
        }
        let files = self.dir.join(FILES);
        let keep = |copy: Option<Workspace>| -> Result<_> {
            let kept = copy.map_or(Ok(Ok(())), |copy| copy.keep(&files))?;
            Ok(kept.err().map(|problem| absent(BUILD_FAILED, &problem)))
        };
        // A build may record its own path, as a virtual environment does, so most run in their final folder.
        let reads_parents =
            self.source.files.keys().any(|name| PROJECTS.iter().any(|it| name.ends_with(it)));
        if let Some(absence) = keep(workspace.take_if(|_| !reads_parents))? {
            return Ok(Some(absence));
        }
        let settled = if self.is_copied { &files } else { &entry.folder };
        let root = workspace.as_ref().map_or(settled, |it| &it.folder);
        let recipe = self.recipe(entry);
        let folder = root.join(&recipe.folder);
        if recipe.build.is_some() && folder.is_dir() {
            let real = os::real_path(&folder);
            let holds_a_secret =
                builder.secrets.iter().any(|it| it.starts_with(&real) && *it != real);
            ensure!(
                !holds_a_secret || !builder.is_sandboxed(entry),
                "{} would be built beside the roster, the maps, the results or a rival; give it a folder of its own",
                entry.name
            );
            inform(format_args!("building {}", entry.name));
            if let Some(failure) = builder.build(entry, &recipe, &folder)? {
                return Ok(Some(failure));
            }
        }
        // A build can leave a link where the program should be.
        let is_confined = self.is_copied && builder.is_sandboxed(entry) && entry.reads.is_empty();
        let is_link = |word: &String| is_confined && folder.join(word).starts_with(root);
        if let Some(file) = recipe.outside_file(root).filter(is_link) {
            return Ok(Some(absent("could not be started", &problem::outside(&file))));
        }
        if let Err(error) = builder.require(entry, &recipe, &folder) {
            return Ok(Some(absent("could not be started", &problem::unknown_program(error)?)));
        }
        if let Err(error) = entry.resolve(&recipe.command, &folder) {
            return Ok(Some(absent("could not be started", &format!("{error:#}"))));
        }
        keep(workspace)
    }

    pub(crate) fn open(dir: &Path) -> Result<Self> {
        let record = dir.join(RECORD);
        let damaged = || format!("{} is damaged", text::path(&record));
        let stored = serde_json::from_slice(&input::bytes(&record, 64)?).with_context(damaged)?;
        Ok(Self { dir: dir.into(), ..stored })
    }

    pub(crate) fn is_absent(&self) -> bool {
        self.absence.is_some()
    }

    /// Returns the bot's version: a hash of its files and its commands.
    pub(crate) fn digest(&self) -> String {
        fingerprint::of_bytes(&serde_json::to_vec(&self.source).unwrap_or_default())
    }

    fn recipe(&self, entry: &Entry) -> Recipe {
        let [command, build, _] =
            if self.is_copied { self.source.entry.clone() } else { entry_commands(entry) };
        let entry_commands =
            Recipe { folder: String::new(), build, command: command.unwrap_or_default() };
        self.found.clone().unwrap_or(entry_commands)
    }

    pub(crate) fn entrant(&self, entry: &Entry) -> Result<Entrant> {
        if let Some(why) = &self.absence {
            return Ok(entry.absent(why.clone()));
        }
        let Recipe { folder, command, .. } = self.recipe(entry);
        let folder =
            if self.is_copied { self.dir.join(FILES).join(folder) } else { entry.folder.clone() };
        entry.resolve(&command, &folder).with_context(|| entry.name.clone())
    }

    /// Returns the name of something that has changed since the snapshot. A deleted folder counts
    /// as unchanged.
    pub(crate) fn change(&self, entry: &Entry, builder: &Builder) -> Option<String> {
        if self.source.entry != entry_commands(entry) {
            return Some("its entry in the roster".into());
        }
        let now = match entry.folder.is_file() {
            true => Workspace::new(entry, &entry.folder, builder).ok()?.ok()?.hashes,
            false if self.is_copied => {
                workspace::list(entry, &entry.folder, builder).ok()?.hashes().ok()?
            }
            false => return None,
        };
        let then = &self.source.files;
        now.keys().chain(then.keys()).find(|name| now.get(*name) != then.get(*name)).cloned()
    }
}

fn entry_commands(entry: &Entry) -> [Option<String>; 3] {
    [entry.command.clone(), entry.build.clone(), entry.problem.clone()]
}

fn not_found(problem: &str) -> FailureReport {
    let is_unbuilt = problem.starts_with(&format!("it {BUILD_FAILED}"));
    absent(
        if is_unbuilt { BUILD_FAILED } else { "could not be found in what was handed in" },
        problem,
    )
}

fn absent(reason: &str, why: &str) -> FailureReport {
    let stderr = text::printable_lines(why).lines().map(Into::into).collect();
    FailureReport::new(reason, ASK_THE_ORGANISER, stderr)
}
