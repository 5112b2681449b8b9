//! The words that run a bot. What cannot work is refused here, before any game.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use explorandum_engine::Builtin;

use crate::floor::text;
use crate::os;

/// Java's starting heap is a share of the machine's memory, which can alone exceed `--memory-mb`.
const INTERPRETERS: [(&str, &[&str]); 11] = [
    ("py", &["python3"]),
    ("js", &["node"]),
    ("mjs", &["node"]),
    ("cjs", &["node"]),
    ("java", &["java", "-Xms16m"]),
    ("jar", &["java", "-Xms16m", "-jar"]),
    ("rb", &["ruby"]),
    ("pl", &["perl"]),
    ("php", &["php"]),
    ("lua", &["lua"]),
    ("sh", &["sh"]),
];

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
    let runs_itself = os::is_executable(&path);
    match interpreter(file) {
        Some(words) if !(runs_itself && has_unix_shebang(&path)) => {
            ensure!(
                os::find_program(words[0], folder).is_some(),
                "{shown} needs `{}`, which is not on PATH; install it, or give a whole command in quotes",
                words[0]
            );
            Ok(words.iter().map(|&word| word.into()).chain([argument]).collect())
        }
        None if COMPILED.contains(&extension(file).as_str()) => {
            bail!("{shown} is source code; compile it, and give the program instead")
        }
        _ if runs_itself => Ok(vec![argument]),
        _ => bail!(
            "{shown} is not executable; run `chmod +x` on it, give a whole command in quotes, or \
             put `script:` before a file of moves"
        ),
    }
}

/// The words of a command line.
pub(super) fn for_line(line: &str, folder: &Path) -> Result<Vec<String>> {
    let shown = text::quoted(line);
    let words =
        shell_words::split(line).with_context(|| format!("cannot split the command {shown}"))?;
    let program = words.first().map_or("", String::as_str);
    if os::find_program(program, folder).is_none() {
        let name = text::quoted(program);
        ensure!(
            !folder.join(program).is_file(),
            "{name} is not on PATH or not executable; write it with its interpreter, or as ./FILE after `chmod +x`"
        );
        ensure!(!folder.join(line).is_dir(), "{shown} is a folder; name the bot's file in it");
        bail!(
            "there is no bot {shown}: it is no file, {name} is no program on PATH, and the \
             built-in bots are {}",
            Vec::from_iter(Builtin::all().map(|builtin| builtin.name())).join(", ")
        );
    }
    if let Some(source) = words.get(1).filter(|word| !word.starts_with('-'))
        && interpreter(source).is_some_and(|known| {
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

/// The stem of the first file among a command's arguments, or else of its program.
pub(super) fn name(words: &[String], folder: &Path) -> String {
    let file = words
        .iter()
        .skip(1)
        .find(|word| interpreter(word).is_some() && folder.join(word).is_file());
    file.or(words.first()).map(|word| text::stem(word.as_ref())).unwrap_or_default()
}

fn extension(file: &str) -> String {
    Path::new(file).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn interpreter(file: &str) -> Option<&'static [&'static str]> {
    let extension = extension(file);
    INTERPRETERS.iter().find(|(known, _)| *known == extension).map(|(_, words)| *words)
}

/// The kernel cannot follow a `#!` line that ends as on Windows.
fn has_unix_shebang(path: &Path) -> bool {
    let mut line = Vec::new();
    let read = File::open(path)
        .and_then(|file| BufReader::new(file.take(256)).read_until(b'\n', &mut line));
    read.is_ok() && line.starts_with(b"#!") && !line.ends_with(b"\r\n")
}
