//! `explorandum new`

use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR_STR, Path};

use anyhow::Result;
use clap::Args;

use super::Out;
use crate::bot::starter::{Crates, Language, Starter};
use crate::os;
use crate::util::{Usage, text};

/// Write a small working bot to start from
#[derive(Args)]
#[command(arg_required_else_help = true)]
pub(super) struct New {
    /// The bot's language
    #[arg(long, ignore_case = true)]
    lang: Language,
    /// For Rust: a checkout or Git URL of Explorandum, for its toolkit [default: the checkout
    /// this was built from; without one, the bot needs no crates]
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
        let starter = Starter::new(self.lang, crates.as_ref(), folder);
        starter.write(folder)?;
        Ok(next_steps(out, &self.dir, &starter)?)
    }

    fn crates(&self) -> Result<Option<Crates>> {
        match &self.crates {
            None => Ok(Crates::of_this_build()),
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

fn next_steps(out: &mut Out, folder: &str, starter: &Starter) -> io::Result<()> {
    let source = Path::new(folder).join(starter.source.name.replace('/', MAIN_SEPARATOR_STR));
    let verbs = match (starter.needs_a_board, &starter.build) {
        (true, _) => "upload, check and play",
        (false, Some(_)) => "build, check and play",
        (false, None) => "check and play",
    };
    writeln!(out, "Your bot is {}. To {verbs} it:\n", text::path(&source))?;
    writeln!(out, "  {}", os::shell::enter(folder))?;
    if let Some(build) = &starter.build {
        writeln!(out, "  {build}")?;
    }
    writeln!(out, "  explorandum check {}", starter.bot)?;
    writeln!(out, "  explorandum play {} random", starter.bot)?;
    if starter.needs_a_board {
        writeln!(
            out,
            "\nYour port may have another name; `explorandum check serial:` lists them."
        )?;
    }
    Ok(())
}
