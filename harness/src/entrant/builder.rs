//! Runs a bot's build, and separates its failures from the machine's.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;
use std::{env, slice};

use anyhow::{Context, Result};

use super::Entry;
use super::declaration::Recipe;
use super::stale::StaleProgram;
use crate::bot::starter::Crates;
use crate::bot::{self, Entrant, FailureReport, Limits, MissingProgram, RunConfig, SandboxMode};
use crate::os::{self, Containment, Exit, Launch, Process, toolchains};
use crate::util::{disk, parallel, text};

/// The memory limit of a build, since a compiler needs more than a bot.
const MEMORY_MB: u32 = 4096;
const QUOTED_LINES: usize = 20;
/// The prefix of every build failure's reason.
pub(super) const BUILD_FAILED: &str = "could not be built";

pub(crate) struct Builder {
    pub(super) limits: Limits,
    pub(super) time: Duration,
    /// The canonical paths that no build and no copy of a bot may see.
    pub(super) secrets: Vec<PathBuf>,
    /// The toolchains that have passed their smoke test in the sandbox.
    verified_tools: Mutex<BTreeSet<String>>,
}

impl Builder {
    pub(crate) fn new<'a>(
        limits: Limits,
        time: Duration,
        secrets: impl IntoIterator<Item = &'a Path>,
    ) -> Self {
        let secrets = secrets.into_iter().map(os::real_path).collect();
        Self { limits, time, secrets, verified_tools: Mutex::default() }
    }

    /// Returns a builder that sandboxes every bot, unless that is impossible or turned off.
    pub(super) fn sandboxed(&self) -> Option<Self> {
        let limits = Limits { sandbox_mode: SandboxMode::All, ..self.limits };
        let is_possible =
            self.limits.sandbox_mode != SandboxMode::Off && limits.require_sandbox(true).is_ok();
        is_possible.then(|| Self::new(limits, self.time, self.secrets.iter().map(AsRef::as_ref)))
    }

    pub(super) fn config(&self, entrant: &Entrant) -> Result<RunConfig> {
        let secrets = Vec::from_iter(self.secrets.iter().map(AsRef::as_ref));
        self.limits.config(None, slice::from_ref(entrant), &secrets)
    }

    pub(super) fn is_sandboxed(&self, entry: &Entry) -> bool {
        self.limits.covers(entry.is_untrusted())
    }

    /// Fails if this machine lacks a sandbox or a program that the `entries` are known to need.
    pub(crate) fn require_all<'a>(&self, entries: impl Iterator<Item = &'a Entry>) -> Result<()> {
        for entry in entries {
            self.limits.require_sandbox(entry.is_untrusted())?;
            if let Some(command) = entry.command.clone().filter(|_| entry.problem.is_none()) {
                let recipe = Recipe { folder: String::new(), build: entry.build.clone(), command };
                self.require(entry, &recipe, &entry.folder)?;
            }
        }
        Ok(())
    }

    /// Fails with [`MissingProgram`] if this machine cannot run what the `recipe` needs in `folder`.
    pub(super) fn require(&self, entry: &Entry, recipe: &Recipe, folder: &Path) -> Result<()> {
        let mut programs = Vec::from_iter(recipe.programs());
        let is_absent = |program: &&String| {
            recipe.build.is_some()
                && !program.contains(std::path::is_separator)
                && !folder.join(program).exists()
                && os::find_program(program, folder).is_none()
        };
        if let Some(compiler) = programs.first().filter(is_absent) {
            return Err(missing(entry, compiler, "is not on PATH"));
        }
        match entry
            .resolve(&recipe.command, folder)
            .map_err(|error| error.downcast::<MissingProgram>())
        {
            Ok(bot) => programs.extend(bot.launch().map(|launch| launch.words[0].clone())),
            Err(Ok(absent)) => return Err(missing(entry, &absent.program, "is not on PATH")),
            Err(Err(_)) => {}
        }
        programs.retain(|program| os::find_program(program, folder).is_some());
        programs.retain(|program| !program.contains('/') && toolchains::includes(program.as_ref()));
        programs.iter().try_for_each(|program| self.smoke_test(entry, program))
    }

    /// Fails if a toolchain does not run in the sandbox, as when a version manager's shim needs hidden files.
    fn smoke_test(&self, entry: &Entry, program: &str) -> Result<()> {
        let mut verified_tools = parallel::lock(&self.verified_tools);
        if !self.is_sandboxed(entry) || verified_tools.contains(program) {
            return Ok(());
        }
        let words = [&[program], toolchains::smoke_test_arguments(program)].concat();
        let place = os::Scratch::new()?;
        let (exit, output) =
            self.run(entry, words.into_iter().map(Into::into).collect(), place.path())?;
        if exit != Some(Exit::Status(0)) {
            let output = text::printable(output.trim(), 300);
            return Err(missing(
                entry,
                program,
                &format!("does not work in the sandbox ({output})"),
            ));
        }
        verified_tools.insert(program.into());
        Ok(())
    }

    /// Builds the bot in `folder`, and returns the failure, if any. An error is never the bot's fault.
    pub(super) fn build(
        &self,
        entry: &Entry,
        recipe: &Recipe,
        folder: &Path,
    ) -> Result<Option<FailureReport>> {
        let command = recipe.build.as_deref().unwrap_or_default();
        let failed = |reason: String, fix: &str, output: &str| {
            let output = text::relative_to(&os::real_path(folder), output);
            let stderr =
                [vec![format!("$ {}", text::printable(command, 300))], first_lines(&output)]
                    .concat();
            Ok(Some(FailureReport::new(format!("{BUILD_FAILED}{reason}"), fix, stderr)))
        };
        let Some(mut words) = os::shell::split(command).filter(|words| !words.is_empty()) else {
            return failed(String::new(), "give `build` a command whose quotes are closed", "");
        };
        // Run a script through its interpreter, since archives from Windows lose the executable bit.
        if folder.join(&words[0]).is_file() && !toolchains::includes(words[0].as_ref()) {
            let script = entry.resolve(&format!("./{}", words[0]), folder).ok();
            if let Some(launch) = script.as_ref().and_then(Entrant::launch) {
                words.splice(..1, launch.words.clone());
            }
        }
        let stale = StaleProgram::of(recipe, folder);
        let (exit, output) =
            self.run(entry, bot::allow_windows_line_ends(words, folder), folder)?;
        for place in [folder, &env::temp_dir()] {
            let output = if exit == Some(Exit::Status(0)) { "" } else { &output };
            disk::fail_if_full(place, output, os::BUILD_DISK_BYTES)?;
        }
        match exit {
            Some(Exit::Status(0)) => match stale.and_then(|it| it.built_instead()) {
                Some(other) => failed(
                    format!(
                        ": the build wrote {}, and the command runs an older file",
                        text::quoted(&other)
                    ),
                    "make `build` and `command` name the same program",
                    "",
                ),
                None => Ok(None),
            },
            Some(exit) => {
                if let Some(tool) = bot::missing_toolchain(&output, folder) {
                    return Err(missing(entry, tool, "is not on PATH"));
                }
                let usual =
                    "fix the compiler's first error, and hand in every file that the bot needs";
                let wants_a_shell =
                    command.contains(['*', '&', '|', ';', '>']) && !command.contains("sh -c ");
                let usual = if wants_a_shell {
                    "no shell runs `build`, so for `*`, `&&` and the like write sh -c '...'"
                } else {
                    usual
                };
                failed(format!(": the build {exit}"), exit.fix().unwrap_or(usual), &output)
            }
            None => failed(
                format!(" within {} s", self.time.as_secs()),
                "make the build quicker, or ask the organiser for more --build-seconds",
                &output,
            ),
        }
    }

    fn run(
        &self,
        entry: &Entry,
        words: Vec<String>,
        folder: &Path,
    ) -> Result<(Option<Exit>, String)> {
        let launch = Launch { scope: entry.scope(folder), ..Launch::new(words, Some(folder)) };
        let secrets = Vec::from_iter(self.secrets.iter().map(AsRef::as_ref));
        let toolkit = || Crates::of_this_build().map(|crates| crates.sources()).unwrap_or_default();
        let sandbox = self.limits.sandbox(entry.is_untrusted(), &secrets, [].into_iter())?;
        let sandbox = sandbox.map(|sandbox| sandbox.for_building(toolkit()));
        let containment = Containment { memory_mb: MEMORY_MB, sandbox, covers_all: true };
        Ok(Process::spawn(&launch, &containment)
            .context("cannot start a build")?
            .run_to_end(self.time))
    }
}

fn missing(entry: &Entry, program: &str, state: &str) -> anyhow::Error {
    let or_else =
        if entry.is_untrusted() { ", or give that entrant a `problem` in the roster" } else { "" };
    let (name, shown) = (&entry.name, text::quoted(program));
    let message =
        format!("{name} needs {shown}, which {state}; install it for the whole machine{or_else}");
    MissingProgram { program: program.into(), message }.into()
}

/// Returns the output from just before the first compiler error, skipping warnings and progress.
fn first_lines(output: &str) -> Vec<String> {
    let is_relevant = |line: &&str| !line.trim().is_empty() && !line.starts_with("Picked up JAVA_");
    let lines = Vec::from_iter(output.lines().filter(is_relevant));
    let first = lines.iter().position(|line| line.contains("error:") || line.starts_with("error"));
    let from = first.unwrap_or(0).saturating_sub(1);
    lines[from..].iter().take(QUOTED_LINES).map(|line| text::printable(line, 300)).collect()
}
