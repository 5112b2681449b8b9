//! Detects failures that are the machine's fault and not the bot's.

use std::env;
use std::path::Path;

use anyhow::Result;

use super::{Entrant, FailureReport, MissingProgram, RunConfig};
use crate::os::{self, toolchains};
use crate::util::{disk, text};

/// What shells, `env` and `make` print after the name of a missing program.
const NOT_FOUND: [&str; 3] = [": not found", ": command not found", ": No such file"];

/// Returns a toolchain that a script's `output` reports as missing, if this machine does lack it.
pub(crate) fn missing_toolchain(output: &str, folder: &Path) -> Option<&'static str> {
    let output = output.replace(['\'', '‘', '’'], "");
    toolchains::all().find(|tool| {
        NOT_FOUND.iter().any(|words| output.contains(&format!(": {tool}{words}")))
            && os::find_program(tool, folder).is_none()
    })
}

/// Fails if a full disk or a missing interpreter caused the bot's failure.
pub(crate) fn check_machine(
    entrant: &Entrant,
    failure: &FailureReport,
    config: &RunConfig,
) -> Result<()> {
    let Some(launch) = entrant.launch() else { return Ok(()) };
    let output = failure.stderr.join("\n");
    if let Some(tool) = missing_toolchain(&output, launch.folder()).filter(|_| failure.hour == 0) {
        let (name, shown) = (entrant.name(""), text::quoted(tool));
        let message = format!("{name} needs {shown}, which is not on PATH; install it");
        Err(MissingProgram { program: tool.into(), message })?;
    }
    let is_contained = config.containment.sandbox_for(launch).is_some();
    let place = if is_contained { env::temp_dir() } else { launch.folder().into() };
    disk::fail_if_full(&place, &output, os::BOT_DISK_BYTES)
}
