//! Runs a roster entry's build command.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::bot::FailureReport;
use crate::os::{self, Containment, Exit, Launch, Process, Sandbox};
use crate::util::text;

/// For each process. A compiler takes more than a bot does.
const MEMORY_MB: u32 = 4096;
const QUOTED_LINES: usize = 20;

/// Why the bot cannot be built, if it cannot. An error is never the entrant's fault.
pub(super) fn run(
    command: &str,
    folder: &Path,
    sandbox: Option<&Sandbox>,
    limit: Duration,
) -> Result<Option<FailureReport>> {
    let failed = |reason: String, fix: &str, said: Vec<String>| {
        let stderr = [vec![format!("$ {}", text::printable(command, 300))], said].concat();
        Ok(Some(FailureReport { reason, fix: fix.into(), stderr, ..FailureReport::default() }))
    };
    let Some(words) = os::shell::split(command).filter(|words| !words.is_empty()) else {
        let fix = "in the roster, give `build` a command whose quotes are closed";
        return failed("could not be built".into(), fix, Vec::new());
    };
    if os::find_program(&words[0], folder).is_none() {
        let fix = "the organiser has to install that, or correct `build` in the roster";
        return failed(
            "could not be built, since the program that builds it is missing".into(),
            fix,
            Vec::new(),
        );
    }
    let launch = Launch::new(words, Some(folder));
    let containment = Containment { memory_mb: MEMORY_MB, sandboxing: sandbox.cloned().map_or(os::Sandboxing::Off, os::Sandboxing::All) };
    let mut process = Process::spawn(&launch, &containment).context("cannot start a build")?;
    let (exit, said) = process.run_to_end(limit);
    match exit {
        Some(Exit::Status(0)) => Ok(None),
        Some(exit) => failed(
            format!("could not be built: the build {exit}"),
            "mend the first error that the compiler gives, and hand in every file that the bot needs",
            first_lines(&said),
        ),
        None => failed(
            format!("could not be built within {} s", limit.as_secs()),
            "make the build quicker, or ask the organiser for more --build-seconds",
            first_lines(&said),
        ),
    }
}

/// A compiler's first error is the one to mend, and warnings or progress may come before it.
fn first_lines(said: &str) -> Vec<String> {
    let is_news = |line: &&str| !line.trim().is_empty() && !line.starts_with("Picked up JAVA_");
    let lines = Vec::from_iter(said.lines().filter(is_news));
    let first = lines.iter().position(|line| line.contains("error:") || line.starts_with("error"));
    let from = first.unwrap_or(0).saturating_sub(1);
    lines[from..].iter().take(QUOTED_LINES).map(|line| text::printable(line, 300)).collect()
}
