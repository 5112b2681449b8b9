//! The bots that `explorandum new` writes. Their sources are in `starters/`.

mod crates;
mod files;

use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;

use crate::os::EXAMPLE_PORT;
pub(crate) use crates::Crates;

const RUST_WITH_TOOLKIT: &str = include_str!("../../../starters/rust/main.rs");

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Language {
    #[value(alias = "py")]
    Python,
    C,
    #[value(alias = "c++")]
    Cpp,
    #[value(aliases = ["c#", "cs"])]
    Csharp,
    Go,
    #[value(alias = "js")]
    Javascript,
    Java,
    #[value(alias = "rs")]
    Rust,
    Arduino,
    Micropython,
}

impl Language {
    /// Returns the name and the text of the file to edit.
    fn source(self) -> (&'static str, &'static str) {
        match self {
            Self::Python => ("bot.py", include_str!("../../../starters/python/bot.py")),
            Self::C => ("bot.c", include_str!("../../../starters/c/bot.c")),
            Self::Cpp => ("bot.cpp", include_str!("../../../starters/cpp/bot.cpp")),
            Self::Csharp => ("Bot.cs", include_str!("../../../starters/csharp/Bot.cs")),
            Self::Go => ("bot.go", include_str!("../../../starters/go/bot.go")),
            // The module system of a `.js` file would depend on any package.json above it.
            Self::Javascript => ("bot.mjs", include_str!("../../../starters/javascript/bot.mjs")),
            Self::Java => ("Bot.java", include_str!("../../../starters/java/Bot.java")),
            Self::Rust => ("src/main.rs", include_str!("../../../starters/rust/plain.rs")),
            // A sketch must be in a folder of the same name.
            Self::Arduino => ("bot/bot.ino", include_str!("../../../starters/arduino/bot.ino")),
            Self::Micropython => ("main.py", include_str!("../../../starters/micropython/main.py")),
        }
    }

    /// Returns the build and run commands, which work on every system. A bot for a board has neither.
    fn commands<'a>(self) -> Option<(Option<&'a str>, &'a str)> {
        Some(match self {
            Self::Python => (None, "python3 bot.py"),
            Self::C => (Some("cc -O2 -g -Wall -o bot bot.c -lm"), "./bot"),
            Self::Cpp => (Some("c++ -std=c++20 -O2 -g -Wall -o bot bot.cpp"), "./bot"),
            Self::Csharp => {
                (Some("dotnet build -c Release --disable-build-servers"), "dotnet bin/bot.dll")
            }
            // Go would ask Git about any repository above the folder, and fail if it cannot.
            Self::Go => (Some("go build -buildvcs=false"), "./bot"),
            Self::Javascript => (None, "node bot.mjs"),
            Self::Java => (Some("javac -encoding UTF-8 -d out Bot.java"), "java -cp out Bot"),
            // The user's Cargo settings could put the program anywhere.
            Self::Rust => (Some("cargo build --release --target-dir target"), "target/release/bot"),
            Self::Arduino | Self::Micropython => return None,
        })
    }

    /// Returns the text of `bot.toml`.
    fn declaration(self) -> Option<String> {
        let (build, command) = self.commands()?;
        let build = build.map(|build| format!("build = \"{build}\"\n")).unwrap_or_default();
        Some(format!(
            "# How Explorandum runs the bot in this folder. No shell is involved.\n\
             {build}command = \"{command}\"\n"
        ))
    }

    /// Returns the shell command that uploads the bot to a board, from inside its folder.
    pub(crate) fn upload(self) -> Option<String> {
        match self {
            Self::Arduino => Some(format!(
                "arduino-cli compile --fqbn arduino:avr:uno --upload --port {EXAMPLE_PORT} bot"
            )),
            Self::Micropython => {
                Some(format!("mpremote connect {EXAMPLE_PORT} cp main.py :main.py + reset"))
            }
            _ => None,
        }
    }
}

/// Writes all of a starter's files or none, and replaces nothing. Returns the name of the file to
/// edit. Only Rust may be given `crates`.
pub(crate) fn write(
    language: Language,
    crates: Option<&Crates>,
    folder: &Path,
) -> Result<&'static str> {
    let (name, text) = language.source();
    let source = if crates.is_some() { RUST_WITH_TOOLKIT } else { text };
    let mut all = Vec::from_iter(match language {
        Language::Csharp => {
            Some(("bot.csproj", include_str!("../../../starters/csharp/bot.csproj").into()))
        }
        Language::Go => Some(("go.mod", include_str!("../../../starters/go/go.mod").into())),
        Language::Rust => Some(("Cargo.toml", crates::manifest(crates, folder))),
        _ => None,
    });
    all.push((name, source.into()));
    all.extend(language.declaration().map(|text| ("bot.toml", text)));
    files::create_all(folder, &all).map(|()| name)
}

/// Returns whether these commands run the starter in `file`: `new` wrote them, or they name the file.
pub(crate) fn is_declared(file: &str, build: Option<&str>, command: &str) -> bool {
    let is_template =
        |it: &Language| it.source().0 == file && it.commands() == Some((build, command));
    let words = [build.unwrap_or_default(), command].into_iter().flat_map(str::split_whitespace);
    Language::value_variants().iter().any(is_template)
        || words.map(|it| it.trim_start_matches("./")).any(|it| it == file)
}

/// Returns whether `source` is an unedited starter, ignoring line endings and any byte-order mark.
pub(crate) fn is_unchanged(source: &[u8]) -> bool {
    let text = explorandum_maps::decode(source).replace("\r\n", "\n").replace('\r', "\n");
    let starters = Language::value_variants().iter().map(|language| language.source().1);
    starters.chain([RUST_WITH_TOOLKIT]).any(|starter| starter.trim_end() == text.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_starter_is_unchanged_however_it_was_saved() {
        let starters = Language::value_variants().iter().map(|language| language.source().1);
        for text in starters.chain([RUST_WITH_TOOLKIT]) {
            let notepad = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            let utf16 = Vec::from_iter(notepad.encode_utf16().flat_map(u16::to_le_bytes));
            assert!([text.as_bytes(), notepad.as_bytes(), &utf16].into_iter().all(is_unchanged));
            assert!(!is_unchanged(text.replacen("turn", "my_turn", 1).as_bytes()));
        }
        assert!(!is_unchanged(b""));
    }
}
