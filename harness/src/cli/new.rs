//! `explorandum new`

use std::io::{self, Write};
use std::path::{Component, Path};

use anyhow::Result;
use clap::Args;

use super::Out;
use crate::bot::starter::{Crates, Language, Starter};
use crate::floor::{Usage, text, warn};

/// Write a small working bot to start from
#[derive(Args)]
#[command(arg_required_else_help = true)]
pub(super) struct New {
    /// The bot's language
    #[arg(long, ignore_case = true)]
    lang: Language,
    /// For Rust: a checkout or Git URL of Explorandum [default: the checkout this was built from]
    #[arg(long, value_name = "PATH|GIT_URL")]
    crates: Option<String>,
    /// The folder to write to. It is made if need be, and nothing in it is replaced
    #[arg(value_parser = folder_name)]
    dir: String,
}

impl New {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let folder = Path::new(&self.dir);
        let crates = self.crates()?;
        let starter = Starter::new(self.lang, crates.manifest(folder));
        starter.write(folder)?;
        if self.lang == Language::Rust && matches!(crates, Crates::Registry) {
            warn(
                "Cargo.toml asks crates.io for Explorandum's crates; if they are not there, run \
                 this again in another folder with --crates PATH or --crates GIT_URL",
            );
        }
        Ok(next_steps(out, &self.dir, &starter)?)
    }

    fn crates(&self) -> Result<Crates> {
        match &self.crates {
            None => Ok(Crates::of_this_build()),
            Some(place) if self.lang == Language::Rust => Crates::parse(place),
            Some(_) => Err(Usage("--crates is only for --lang rust".into()))?,
        }
    }
}

/// Refuses a name that could not be printed in a command.
fn folder_name(name: &str) -> Result<String, &'static str> {
    if name.is_empty() {
        Err("name a folder, or . for this one")
    } else if name.contains(char::is_control) {
        Err("the name has a control character")
    } else {
        Ok(name.into())
    }
}

fn next_steps(out: &mut Out, folder: &str, starter: &Starter) -> io::Result<()> {
    let source = Path::new(folder).join(starter.source.name);
    let verbs = if starter.build.is_some() { "build, check and play" } else { "check and play" };
    writeln!(out, "Your bot is {}. To {verbs} it:\n", text::path(&source))?;
    writeln!(out, "  cd {}", shell_folder(folder))?;
    if let Some(build) = starter.build {
        writeln!(out, "  {build}")?;
    }
    writeln!(out, "  explorandum check {}", starter.bot)?;
    writeln!(out, "  explorandum play {} random", starter.bot)
}

/// A folder as one word for `cd`.
fn shell_folder(folder: &str) -> String {
    // So that it is neither looked up in CDPATH nor taken for an option or a home folder.
    let is_bare = matches!(Path::new(folder).components().next(), Some(Component::Normal(_)));
    let path = if is_bare { format!("./{folder}") } else { folder.into() };
    let word = shell_words::quote(&path);
    // `quote` knows only POSIX, and interactive shells expand these too.
    if word == path && path.contains(['!', '{', '^']) { format!("'{path}'") } else { word.into() }
}
