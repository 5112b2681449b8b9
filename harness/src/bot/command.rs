//! Turns a file or a command line into the arguments that run a bot, and rejects what cannot run.

use std::path::{self, Path};

use anyhow::{Context, Result, anyhow, bail, ensure};
use explorandum_engine::Builtin;

use super::interpreter;
use crate::os::{self, shell, toolchains};
use crate::util::{text, warn};

const SHELL_OPERATORS: [&str; 8] = ["|", "&&", "||", ";", "<", ">", "2>", "2>&1"];
const COMPILED: [&str; 8] = ["c", "cc", "cpp", "rs", "go", "cs", "hs", "zig"];

/// This machine lacks an interpreter or a compiler, which is not the bot's fault.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct MissingProgram {
    pub(crate) program: String,
    pub(crate) message: String,
}

impl MissingProgram {
    /// Returns a `MissingProgram`, or a plain error if `program` is a path.
    pub(crate) fn error_for(program: &str, message: String) -> anyhow::Error {
        match program.contains(path::is_separator) {
            true => anyhow!(message),
            false => Self { program: program.into(), message }.into(),
        }
    }
}

/// Returns the command that runs an existing file.
pub(super) fn for_file(file: &str, folder: &Path) -> Result<Vec<String>> {
    let path = folder.join(file);
    let shown = text::quoted(file);
    // With `./`, the file is neither looked up in PATH nor parsed as an option.
    let argument = os::with_slashes(file);
    let is_anchored = Path::new(file).has_root() || argument.starts_with("./");
    let argument = if is_anchored { argument } else { format!("./{argument}") };
    let interpreter = interpreter::for_file(file, folder);
    if let Some(program) = interpreter.first() {
        let name = text::quoted(program);
        let message = format!(
            "{shown} needs {name}, which is not on PATH; install it, or give a whole command in quotes"
        );
        if os::find_program(program, folder).is_none() {
            return Err(MissingProgram::error_for(program, message));
        }
    } else if COMPILED.contains(&text::extension(file).as_str()) {
        bail!("{shown} is source code; give its folder, or compile it and give the program");
    } else if text::extension(file) == "toml" {
        bail!(
            "{shown} is not a bot; if it is a roster, put --roster before it, and for a `bot.toml` give its folder"
        );
    } else if !os::is_executable(&path) {
        bail!(
            "{shown} is not executable; {}, give a whole command in quotes, or \
             put `script:` before a file of moves",
            shell::HOW_TO_MAKE_EXECUTABLE
        );
    }
    Ok(interpreter::allow_windows_line_ends([interpreter, vec![argument]].concat(), folder))
}

/// Splits and checks a command line. A file in `folder` takes precedence over a program on `PATH`.
pub(super) fn for_line(line: &str, folder: &Path) -> Result<Vec<String>> {
    let shown = text::quoted(line);
    let words = split(line, folder)
        .with_context(|| format!("cannot split the command {shown}: a quote is not closed"))?;
    let mut words = Vec::from_iter(words.into_iter().map(expand_home));
    // Commands from Windows say `python` or `py`, which other systems may lack.
    let is_unknown = |word: &&mut String| {
        ["python", "py"].contains(&word.as_str()) && os::find_program(word, folder).is_none()
    };
    if let Some(python) = words.first_mut().filter(is_unknown) {
        *python = "python3".into();
    }
    if line.split_whitespace().any(|word| SHELL_OPERATORS.contains(&word)) {
        warn(format_args!(
            "no shell runs {shown}, so its operators are plain arguments; write {} for one",
            shell::HOW_TO_CALL
        ));
    }
    let program = words.first().map_or("", String::as_str);
    let is_found = os::find_program(program, folder).is_some();
    let own_file = own_file(program, folder);
    let is_whole_path = program.contains(path::is_separator)
        && own_file.as_deref() == Some(program)
        && os::Shebang::of(&folder.join(program)).is_none_or(|line| line.is_followed);
    let is_taken_as_given =
        is_found && (toolchains::is_launcher(program.as_ref()) || is_whole_path);
    if let Some(file) = own_file.filter(|_| !is_taken_as_given) {
        return Ok([&for_file(&file, folder)?, &words[1..]].concat());
    }
    if !is_found {
        let name = text::quoted(program);
        ensure!(!folder.join(line).is_dir(), "{shown} is a folder; name the bot's file in it");
        let message = format!(
            "there is no bot {shown}: it is not a file, {name} is not a program on PATH, and the \
             built-in bots are {}",
            Vec::from_iter(Builtin::all().map(|builtin| builtin.name())).join(", ")
        );
        // Unless one of these holds, what is missing is the bot's own file.
        let runs_a_file = words.iter().skip(1).any(|word| folder.join(word).is_file());
        ensure!(runs_a_file || toolchains::includes(program.as_ref()), message);
        return Err(MissingProgram::error_for(program, message));
    }
    if let Some(source) = words.get(1).filter(|word| !word.starts_with('-'))
        && interpreter::by_extension(source).is_some_and(|known| {
            let program = text::stem(program.as_ref()).to_lowercase();
            program.starts_with(known[0].trim_end_matches('3')) || program == "py"
        })
    {
        ensure!(
            folder.join(source).exists(),
            "there is no file {}, which the command {shown} runs",
            text::quoted(source)
        );
    }
    Ok(interpreter::allow_windows_line_ends(words, folder))
}

/// Splits a command line, allowing unquoted spaces in the path of the program or its script, as in
/// `C:\Program Files`.
fn split(line: &str, folder: &Path) -> Option<Vec<String>> {
    let after_interpreter = || {
        let (word, rest) =
            line.split_once(' ').filter(|(word, _)| toolchains::is_launcher(word.as_ref()))?;
        Some((word, spaced_path(rest.trim_start(), folder)?))
    };
    match spaced_path(line, folder).map(|found| ("", found)).or_else(after_interpreter) {
        Some((before, (path, rest))) => {
            Some([shell::split(before)?, vec![path.into()], shell::split(rest)?].concat())
        }
        None => shell::split(line),
    }
}

/// Splits `line` after the path of an existing file, if that path contains a space.
fn spaced_path<'a>(line: &'a str, folder: &Path) -> Option<(&'a str, &'a str)> {
    let ends = line.match_indices(' ').map(|(at, _)| at).chain([line.len()]);
    let mut splits = ends.map(|end| line.split_at(end));
    let (path, rest) = splits
        .find(|(path, _)| path.contains(path::is_separator) && own_file(path, folder).is_some())?;
    path.contains(' ').then_some((path, rest))
}

/// Returns the file that `word` names, adding the extension that Windows lets a command omit.
fn own_file(word: &str, folder: &Path) -> Option<String> {
    let completed = os::find_program(Path::new(".").join(word).to_str()?, folder)
        .filter(|program| program.file_stem() == Path::new(word).file_name())
        .and_then(|program| Some(format!("{word}.{}", program.extension()?.to_str()?)));
    completed.or_else(|| folder.join(word).is_file().then(|| word.into()))
}

fn expand_home(word: String) -> String {
    let rest = word.strip_prefix('~').and_then(|rest| rest.strip_prefix(path::is_separator));
    let in_home = rest.zip(std::env::home_dir());
    in_home.and_then(|(rest, home)| home.join(rest).to_str().map(Into::into)).unwrap_or(word)
}

/// Returns the bot's default name: the stem of the command's script, or else of its program.
pub(super) fn name(words: &[String], folder: &Path) -> String {
    let file = words
        .iter()
        .skip(1)
        .find(|word| interpreter::by_extension(word).is_some() && folder.join(word).is_file());
    file.or(words.first()).map(|word| text::stem(word.as_ref())).unwrap_or_default()
}
