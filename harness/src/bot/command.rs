//! The words that run a bot. What cannot work is refused here, before any game.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use explorandum_engine::Builtin;

use super::interpreter;
use crate::floor::{text, warn};
use crate::os;

const SHELL_OPERATORS: [&str; 8] = ["|", "&&", "||", ";", "<", ">", "2>", "2>&1"];
const COMPILED: [&str; 8] = ["c", "cc", "cpp", "rs", "go", "cs", "hs", "zig"];

/// The words that run an existing file.
pub(super) fn for_file(file: &str, folder: &Path) -> Result<Vec<String>> {
    let path = folder.join(file);
    let shown = text::quoted(file);
    // So that it is neither looked up in PATH nor taken for an option.
    let argument = if Path::new(file).is_absolute() || file.starts_with("./") {
        file.into()
    } else {
        format!("./{file}")
    };
    let interpreter = interpreter::for_file(file, folder);
    if let Some(program) = interpreter.first() {
        ensure!(
            os::find_program(program, folder).is_some(),
            "{shown} needs {}, which is not on PATH; install it, or give a whole command in quotes",
            text::quoted(program)
        );
    } else if COMPILED.contains(&interpreter::ending(file).as_str()) {
        bail!("{shown} is source code; compile it, and give the program instead");
    } else if !os::is_executable(&path) {
        bail!(
            "{shown} is not executable; run `chmod +x` on it, give a whole command in quotes, or \
             put `script:` before a file of moves"
        );
    }
    Ok([interpreter, vec![argument]].concat())
}

/// The words of a command line. A file of the bot's own goes before a program on `PATH`.
pub(super) fn for_line(line: &str, folder: &Path) -> Result<Vec<String>> {
    let shown = text::quoted(line);
    let words =
        shell_words::split(line).with_context(|| format!("cannot split the command {shown}"))?;
    let words = Vec::from_iter(words.into_iter().map(from_home));
    if line.split_whitespace().any(|word| SHELL_OPERATORS.contains(&word)) {
        warn(format_args!(
            "no shell runs {shown}, so its operators are plain arguments; write sh -c '...' for one"
        ));
    }
    let program = words.first().map_or("", String::as_str);
    let is_found = os::find_program(program, folder).is_some();
    let is_taken_as_given =
        is_found && (interpreter::is_interpreter(program.as_ref()) || program.contains('/'));
    if folder.join(program).is_file() && !is_taken_as_given {
        return Ok([&for_file(program, folder)?, &words[1..]].concat());
    }
    if !is_found {
        let name = text::quoted(program);
        ensure!(!folder.join(line).is_dir(), "{shown} is a folder; name the bot's file in it");
        bail!(
            "there is no bot {shown}: it is no file, {name} is no program on PATH, and the \
             built-in bots are {}",
            Vec::from_iter(Builtin::all().map(|builtin| builtin.name())).join(", ")
        );
    }
    if let Some(source) = words.get(1).filter(|word| !word.starts_with('-'))
        && interpreter::by_ending(source).is_some_and(|known| {
            text::stem(program.as_ref()).starts_with(known[0].trim_end_matches('3'))
        })
    {
        ensure!(
            folder.join(source).exists(),
            "there is no file {}, which the command {shown} runs",
            text::quoted(source)
        );
    }
    Ok(words)
}

fn from_home(word: String) -> String {
    let in_home = word.strip_prefix("~/").zip(std::env::home_dir());
    in_home.and_then(|(rest, home)| home.join(rest).to_str().map(Into::into)).unwrap_or(word)
}

/// The stem of the first file among a command's arguments, or else of its program.
pub(super) fn name(words: &[String], folder: &Path) -> String {
    let file = words
        .iter()
        .skip(1)
        .find(|word| interpreter::by_ending(word).is_some() && folder.join(word).is_file());
    file.or(words.first()).map(|word| text::stem(word.as_ref())).unwrap_or_default()
}
