//! The bots that `explorandum new` writes. Their sources are in `starters/`.

mod crates;
mod files;

use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;

pub(crate) use crates::Crates;
use files::File;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Language {
    #[value(alias = "py")]
    Python,
    C,
    #[value(alias = "js")]
    Javascript,
    Java,
    #[value(alias = "rs")]
    Rust,
}

/// A bot's files, and how to use them from inside their folder.
pub(crate) struct Starter {
    /// The file to edit.
    pub(crate) source: File,
    manifest: Option<File>,
    /// The shell command that compiles it, if it needs one.
    pub(crate) build: Option<&'static str>,
    /// The `BOT` argument.
    pub(crate) bot: &'static str,
}

impl Starter {
    /// Only Rust uses the `manifest`.
    pub(crate) fn new(language: Language, manifest: String) -> Self {
        match language {
            Language::Python => {
                Self::script("bot.py", include_str!("../../../starters/python/bot.py"))
            }
            // Not `.js`, whose meaning depends on any package.json above it.
            Language::Javascript => {
                Self::script("bot.mjs", include_str!("../../../starters/javascript/bot.mjs"))
            }
            Language::Java => {
                Self::script("Bot.java", include_str!("../../../starters/java/Bot.java"))
            }
            Language::C => Self {
                source: File::new("bot.c", include_str!("../../../starters/c/bot.c")),
                manifest: None,
                build: Some("cc -O2 -g -Wall -o bot bot.c"),
                bot: "./bot",
            },
            Language::Rust => Self {
                source: File::new("src/main.rs", include_str!("../../../starters/rust/main.rs")),
                manifest: Some(File::new("Cargo.toml", &manifest)),
                // The user's Cargo settings could put the program anywhere.
                build: Some("cargo build --release --target-dir target"),
                bot: "target/release/bot",
            },
        }
    }

    fn script(name: &'static str, text: &str) -> Self {
        Self { source: File::new(name, text), manifest: None, build: None, bot: name }
    }

    /// Writes all of the files or none, and replaces nothing.
    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        let files: Vec<_> = self.manifest.iter().chain([&self.source]).collect();
        files::create_all(folder, &files)
    }
}
