//! `explorandum new`

use std::io::{self, Write};
use std::path::{Component, MAIN_SEPARATOR_STR, Path};

use anyhow::Result;
use clap::Args;

use super::Out;
use crate::bot::starter::{self, Crates, Language};
use crate::os;
use crate::util::{Usage, text};

/// Write a small working bot to start from
#[derive(Args)]
#[command(arg_required_else_help = true)]
pub(super) struct New {
    /// The bot's language
    #[arg(long, ignore_case = true)]
    lang: Language,
    /// For Rust: a checkout or Git URL of Explorandum, for a bot that uses its toolkit
    #[arg(long, value_name = "PATH|GIT_URL")]
    crates: Option<String>,
    /// The folder to write to. It is created if needed, and nothing in it is replaced
    #[arg(value_parser = folder_name)]
    dir: String,
}

impl New {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let folder = Path::new(&self.dir);
        let crates = self.crates()?;
        let source = starter::write(self.lang, crates.as_ref(), folder)?;
        let source = text::path(&folder.join(source.replace('/', MAIN_SEPARATOR_STR)));
        Ok(next_steps(out, &self.dir, &source, self.lang.upload())?)
    }

    fn crates(&self) -> Result<Option<Crates>> {
        match &self.crates {
            None => Ok(None),
            Some(place) if self.lang == Language::Rust => Crates::parse(place).map(Some),
            Some(_) => Err(Usage("--crates is only for --lang rust".into()))?,
        }
    }
}

/// Refuses a name that could not be printed in a command.
fn folder_name(name: &str) -> Result<String, String> {
    if name.is_empty() {
        Err("name a folder, or . for this one".into())
    } else if name.contains(char::is_control) {
        Err("the name has a control character".into())
    } else {
        os::check_new_path(name.as_ref()).map(|()| name.into())
    }
}

fn next_steps(out: &mut Out, folder: &str, source: &str, upload: Option<String>) -> io::Result<()> {
    let verbs = if upload.is_some() { "upload, check and play" } else { "check and play" };
    writeln!(out, "Your bot is {source}. To {verbs} it:\n")?;
    let bot = if let Some(upload) = &upload {
        writeln!(out, "  {}\n  {upload}", os::shell::enter(folder))?;
        format!("serial:{}", os::EXAMPLE_PORT)
    } else {
        // With `./`, the folder is not parsed as an option, a built-in bot or `NAME=`.
        let is_bare = matches!(Path::new(folder).components().next(), Some(Component::Normal(_)));
        os::shell::quote(&if is_bare { format!("./{folder}") } else { folder.into() })
    };
    writeln!(out, "  explorandum check {bot}\n  explorandum play {bot} random")?;
    if upload.is_some() {
        writeln!(
            out,
            "\nYour port may have another name; `explorandum check serial:` lists them."
        )?;
    }
    Ok(())
}
