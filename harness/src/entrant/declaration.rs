//! Reads `bot.toml`, which declares how a folder's bot is built and run.

use std::path::Path;

use explorandum_engine::{Builtin, BuiltinError};
use serde::{Deserialize, Serialize};

use crate::bot::HUMAN;
use crate::os::{self, toolchains};
use crate::util::{input, text};

pub(super) const FILE: &str = "bot.toml";
const MAX_COMMAND_BYTES: usize = 8000;
const EXPECTED_FORM: &str =
    "it should have a line command = \"...\", and if need be a line build = \"...\"";

/// How a bot is built and run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recipe {
    /// The working directory of both commands, relative to the bot's root and with forward slashes.
    pub(crate) folder: String,
    pub(crate) build: Option<String>,
    pub(crate) command: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Declaration {
    #[serde(alias = "Command", alias = "COMMAND")]
    command: String,
    #[serde(alias = "Build", alias = "BUILD")]
    build: Option<String>,
}

/// Parses the topmost `bot.toml` among the `names` in `root`. An error is a message for the bot's author.
pub(super) fn find(root: &Path, names: &[String]) -> Result<Option<Recipe>, String> {
    // Notepad appends `.txt`, which Windows then hides.
    let is_one = |name: &&String| {
        let own = name.rsplit('/').next().unwrap_or_default().to_lowercase();
        own.strip_suffix(".txt").unwrap_or(&own) == FILE
    };
    let depth = |name: &String| name.matches('/').count();
    let mut found = Vec::from_iter(names.iter().filter(is_one));
    let Some(top) = found.iter().map(|name| depth(name)).min() else { return Ok(None) };
    found.retain(|name| depth(name) == top);
    let [name] = found[..] else {
        let listed = Vec::from_iter(found.iter().take(6).map(|name| text::quoted(name))).join(", ");
        return Err(format!("it declares several bots, in {listed}; keep one of these files"));
    };
    let Declaration { command, build } = input::toml(&root.join(name), 1, EXPECTED_FORM)
        .map_err(|error| text::relative_to(root, &format!("{error:#}")))?;
    // No system can start such a command.
    if build.iter().chain([&command]).any(|it| it.contains('\0') || it.len() > MAX_COMMAND_BYTES) {
        return Err(format!(
            "a command in its `{FILE}` has a NUL or over {MAX_COMMAND_BYTES} characters; move it into a script"
        ));
    }
    // The harness itself would play or open these, outside any sandbox.
    let lower = command.trim().to_lowercase();
    let is_builtin = !matches!(lower.parse::<Builtin>(), Err(BuiltinError::Name(_)));
    if is_builtin || lower == HUMAN || ["script:", "serial:"].iter().any(|it| lower.starts_with(it))
    {
        let command = text::quoted(&command);
        return Err(format!(
            "its `{FILE}` must run a program, and {command} is not one; for a file of that name, put ./ before it"
        ));
    }
    let folder = name.rsplit_once('/').map_or("", |(folder, _)| folder).into();
    Ok(Some(Recipe { folder, build: build.filter(|build| !build.trim().is_empty()), command }))
}

impl Recipe {
    /// Returns the program that each command starts with.
    pub(super) fn programs(&self) -> impl Iterator<Item = String> {
        let commands = self.build.iter().chain([&self.command]);
        commands.filter_map(|command| os::shell::split(command)?.into_iter().next())
    }

    /// Returns a program or script outside `root` that a command runs, unless it is a toolchain.
    pub(super) fn outside_file(&self, root: &Path) -> Option<String> {
        let run_by = |command: &String| {
            let words = os::shell::split(command).unwrap_or_default();
            let is_launched = words.first().is_some_and(|it| toolchains::is_launcher(it.as_ref()));
            let files = words.into_iter().filter(|word| !word.starts_with('-'));
            files.take(1 + usize::from(is_launched)).chain([command.trim().into()])
        };
        self.build.iter().chain([&self.command]).flat_map(run_by).find(|word| {
            let file = os::real_path(&root.join(&self.folder).join(word));
            let is_tool = [&*file, word.as_ref()].into_iter().any(toolchains::is_launcher)
                || toolchains::includes(word.as_ref());
            word.starts_with("~/")
                || (file.is_file() && !file.starts_with(os::real_path(root)) && !is_tool)
        })
    }

    /// Formats the recipe as the two lines of a `bot.toml`.
    pub(super) fn lines(&self) -> String {
        let quoted = |command: &str| toml::Value::from(command).to_string();
        let build = match &self.build {
            Some(build) => format!("build = {}", quoted(build)),
            None => "build = \"\"".into(),
        };
        format!("    {build}\n    command = {}", quoted(&self.command))
    }
}
