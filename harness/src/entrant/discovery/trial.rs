//! Builds a candidate with each of its recipes, and sends `hello` to the result.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;

use super::candidates::{Candidate, word};
use super::{Recipe, problem};
use crate::bot::probe::{self, HelloOutcome};
use crate::bot::{self, FailureReport, MissingProgram};
use crate::entrant::builder::BUILD_FAILED;
use crate::entrant::files::{Listing, Walk};
use crate::entrant::workspace::Workspace;
use crate::entrant::{Builder, Entry};
use crate::os;

/// Build outputs deeper than `target/release/NAME` are ignored, since Cargo keeps its helpers there.
const MAX_OUTPUT_DEPTH: usize = 3;

pub(super) enum Outcome {
    /// These recipes answered, one for each program that the candidate builds.
    Answered(Vec<Recipe>),
    /// No attempt answered, and this one got furthest.
    Failed(Recipe, FailureReport),
    Untried(MissingProgram),
    OutOfTime,
}

impl Outcome {
    /// Returns whether the program exited with status 0 without answering, as a module or a test does.
    pub(super) fn is_not_a_bot(&self) -> bool {
        matches!(self, Self::Failed(_, failure) if problem::exited_cleanly(failure))
    }
}

pub(super) struct Search<'a> {
    entry: &'a Entry,
    root: &'a Path,
    builder: &'a Builder,
    started: Instant,
}

impl<'a> Search<'a> {
    pub(super) fn new(entry: &'a Entry, root: &'a Path, builder: &'a Builder) -> Self {
        Self { entry, root, builder, started: Instant::now() }
    }

    pub(super) fn try_all<'c>(
        &self,
        candidates: &'c [Candidate],
    ) -> Result<Vec<(&'c Candidate, Outcome)>> {
        let mut outcomes: Vec<(&Candidate, Outcome)> = Vec::new();
        for candidate in candidates {
            // The author's own project file takes precedence over our recipes for its sources.
            let is_settled = |(project, outcome): &(&Candidate, Outcome)| {
                matches!(outcome, Outcome::Answered(_)) && project.sources.contains(&candidate.file)
            };
            if !outcomes.iter().any(is_settled) {
                outcomes.push((candidate, self.try_one(candidate)?));
            }
        }
        Ok(outcomes)
    }

    /// Returns the first recipe that plays, or else the first that answers `hello`.
    fn try_one(&self, candidate: &Candidate) -> Result<Outcome> {
        let mut best: Option<Outcome> = None;
        for recipe in &candidate.attempts {
            if self.started.elapsed() > self.builder.time {
                return Ok(best
                    .filter(|it| matches!(it, Outcome::Answered(_)))
                    .unwrap_or(Outcome::OutOfTime));
            }
            let (outcome, plays) = match self.attempt(recipe, candidate.attempts.len() > 1) {
                Ok(tried) => tried,
                Err(error) => match problem::unknown_program(error) {
                    Ok(why) => (Outcome::Failed(recipe.clone(), not_started(why)), false),
                    Err(error) => return Ok(Outcome::Untried(error.downcast()?)),
                },
            };
            let progress = |outcome: &Outcome| match outcome {
                Outcome::Failed(recipe, failure) => {
                    u8::from(recipe.build.is_some() && !failure.reason.starts_with(BUILD_FAILED))
                }
                _ => 2,
            };
            // A program that runs until its timeout, such as a trainer, has found all its files.
            let keeps_running = matches!(&outcome, Outcome::Failed(_, it) if it.reason.starts_with("did not answer"));
            if plays || (outcome.is_not_a_bot() || keeps_running) && best.is_none() {
                return Ok(outcome);
            } else if best.as_ref().is_none_or(|best| progress(best) < progress(&outcome)) {
                best = Some(outcome);
            }
        }
        Ok(best.unwrap_or(Outcome::OutOfTime))
    }

    /// Tries one recipe, and also returns whether every program that answered `hello` went on to play.
    fn attempt(&self, recipe: &Recipe, with_turn: bool) -> Result<(Outcome, bool)> {
        let Self { entry, root, builder, .. } = *self;
        let failed = |failure| Ok((Outcome::Failed(recipe.clone(), failure), false));
        builder.require(entry, recipe, &root.join(&recipe.folder))?;
        // The sandbox makes its own copy for a program that needs no build.
        let needs_a_copy = recipe.build.is_some() || !builder.is_sandboxed(entry);
        let copy = needs_a_copy
            .then(|| Workspace::new(entry, root, builder))
            .transpose()?
            .and_then(Result::ok);
        let folder = copy.as_ref().map_or(root, |it| &it.folder).join(&recipe.folder);
        let mut commands = vec![recipe.command.clone()];
        if recipe.build.is_some() {
            let before = modified_times(&folder);
            if let Some(failure) = builder.build(entry, recipe, &folder)? {
                return failed(failure);
            } else if recipe.command.is_empty() {
                let outputs = modified_times(&folder).into_iter().filter(|it| !before.contains(it));
                commands = outputs.filter_map(|(name, _)| command_for(&name, &folder)).collect();
            }
        }
        let (mut answered, mut all_play) = (Vec::new(), true);
        let mut failure = FailureReport::new("built no program", "", Vec::new());
        for command in commands {
            match self.greet(&command, &folder, with_turn)? {
                HelloOutcome::Silent(silence) => failure = silence,
                greeted => {
                    all_play &= matches!(greeted, HelloOutcome::Plays);
                    answered.push(Recipe { command, ..recipe.clone() });
                }
            }
        }
        if answered.is_empty() {
            failed(failure)
        } else {
            Ok((Outcome::Answered(answered), all_play))
        }
    }

    fn greet(&self, command: &str, folder: &Path, with_turn: bool) -> Result<HelloOutcome> {
        let entrant = match self.entry.resolve(command, folder) {
            Ok(entrant) => entrant,
            Err(error) => return Ok(HelloOutcome::Silent(not_started(format!("{error:#}")))),
        };
        let config = self.builder.config(&entrant)?;
        let greeted = probe::say_hello(&entrant, &config, with_turn)?;
        if let HelloOutcome::Silent(failure) = &greeted {
            bot::check_machine(&entrant, failure, &config)?;
        }
        Ok(greeted)
    }
}

fn not_started(why: String) -> FailureReport {
    FailureReport::new(format!("could not be started: {why}"), "", Vec::new())
}

/// Returns each file's name and modification time.
fn modified_times(
    folder: &Path,
) -> std::collections::BTreeSet<(String, Option<std::time::SystemTime>)> {
    let names =
        Listing::of(folder, Walk::NoFollow, &[], 100_000).map(|it| it.names()).unwrap_or_default();
    let stamp = |name: String| {
        let written = folder.join(&name).metadata().and_then(|file| file.modified()).ok();
        (name, written)
    };
    names.into_iter().map(stamp).collect()
}

/// Returns the command that runs a build's output file, if that is a program.
fn command_for(name: &str, folder: &Path) -> Option<String> {
    let is_library = [".so", ".dll", ".dylib", ".o"].iter().any(|suffix| name.ends_with(suffix));
    let is_runnable = bot::by_extension(name).is_some() || os::is_executable(&folder.join(name));
    match name.strip_suffix(".runtimeconfig.json") {
        _ if name.split('/').count() > MAX_OUTPUT_DEPTH => None,
        Some(assembly) => Some(format!("dotnet {}", word(&format!("{assembly}.dll")))),
        None => (is_runnable && !is_library).then(|| os::shell::quote(&format!("./{name}"))),
    }
}
