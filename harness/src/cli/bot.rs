//! `explorandum bot`

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use explorandum_engine::{Builtin, BuiltinError, Script};

use super::Out;
use crate::bot::{self, Entrant, Program};
use crate::show::table;
use crate::util::Usage;

/// Serve a built-in bot on stdin and stdout
#[derive(Args)]
#[command(arg_required_else_help = true)]
pub(super) struct Serve {
    /// A built-in bot, or script:FILE
    #[arg(required_unless_present = "list")]
    name: Option<String>,
    /// Describe the built-in bots
    #[arg(long, conflicts_with = "name")]
    list: bool,
}

impl Serve {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let Some(name) = self.name else { return Ok(list(out)?) };
        if name.starts_with("script:") {
            let entrant = Entrant::parse(&name)?;
            if let Program::Script { moves, .. } = &entrant.program {
                return bot::serve(&entrant.name(""), &mut Script::new(moves), out);
            }
        }
        match name.parse::<Builtin>() {
            Err(unknown @ BuiltinError::Name(_)) => Err(Usage(unknown.to_string()))?,
            Err(other) => Err(other)?,
            Ok(builtin) => bot::serve(builtin.name(), &mut *builtin.create(), out),
        }
    }
}

fn list(out: &mut Out) -> io::Result<()> {
    use table::Column::{Left, Right};
    let bots = Builtin::all().map(|builtin| {
        let keys: Vec<_> = builtin.settings().iter().map(|setting| setting.key).collect();
        vec![builtin.name().into(), builtin.about().into(), keys.join(", ")]
    });
    table::write(out, &[Left("Bot"), Left("Play"), Left("Settings")], &bots.collect::<Vec<_>>())?;
    let mut settings = Vec::new();
    for setting in Builtin::all().flat_map(|builtin| builtin.settings()) {
        let row = vec![setting.key.into(), setting.default.to_string(), setting.about.into()];
        if !settings.contains(&row) {
            settings.push(row);
        }
    }
    writeln!(out)?;
    table::write(out, &[Left("Setting"), Right("Default"), Left("Meaning")], &settings)?;
    writeln!(out, "\nGive settings as in frontier:tiles=48,slots=200")
}
