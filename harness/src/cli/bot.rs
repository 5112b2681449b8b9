//! `explorandum bot`

use std::fmt;
use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, ensure};
use clap::Args;
use explorandum_bots::{Bot, Notes, Script};
use explorandum_core::Mark;
use explorandum_protocol::{Message, Reply};

use super::{Out, Usage};
use crate::entrant::{Builtin, Entrant, KINDS, Program};
use crate::report::table::{self, Column};
use crate::text;

/// Many times the longest line of the protocol.
const MAX_LINE: u64 = 1 << 20;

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
        if let Some(builtin) = Builtin::parse(&name)? {
            return serve(builtin.name(), &mut *builtin.create(), out);
        }
        if name.starts_with("script:") {
            let entrant = Entrant::parse(&name)?;
            if let Program::Script { moves, .. } = &entrant.program {
                return serve(&entrant.name(""), &mut Script::new(moves), out);
            }
        }
        Err(Usage(format!(
            "there is no built-in bot {}; there are {}",
            text::quoted(&name),
            Builtin::names()
        )))?
    }
}

fn list(out: &mut Out) -> io::Result<()> {
    use Column::{Left, Right};
    let bots = KINDS.iter().map(|kind| {
        let keys: Vec<_> = kind.settings.iter().map(|setting| setting.key).collect();
        vec![kind.name.into(), kind.about.into(), keys.join(", ")]
    });
    table::write(out, &[Left("Bot"), Left("Play"), Left("Settings")], &bots.collect::<Vec<_>>())?;
    let mut settings = Vec::new();
    for setting in KINDS.iter().flat_map(|kind| kind.settings) {
        let row = vec![setting.key.into(), setting.default.to_string(), setting.about.into()];
        if !settings.contains(&row) {
            settings.push(row);
        }
    }
    writeln!(out)?;
    table::write(out, &[Left("Setting"), Right("Default"), Left("Meaning")], &settings)?;
    writeln!(out, "\nGive settings as in frontier:tiles=48,slots=200")
}

fn serve(name: &str, bot: &mut dyn Bot, out: &mut Out) -> Result<()> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let mut has_begun = false;
    while (&mut input).take(MAX_LINE).read_until(b'\n', &mut line)? > 0 {
        ensure!((line.len() as u64) < MAX_LINE, "a line of input is longer than 1 MiB");
        let unreadable =
            || format!("cannot read the line {}", text::quoted(&String::from_utf8_lossy(&line)));
        match Message::parse(&line).with_context(unreadable)? {
            Some(Message::Hello(hello)) => {
                bot.begin(&hello.briefing);
                has_begun = true;
                writeln!(out, "{}", Reply::Ready(name))?;
            }
            Some(Message::Turn(turn)) => {
                ensure!(has_begun, "a `turn` came before any `hello`");
                let observation = turn.observation();
                let action = bot.turn(&observation, &mut Printed(out));
                writeln!(out, "{}", Reply::Act { action, hour: Some(observation.hour) })?;
            }
            _ => {}
        }
        out.flush()?;
        line.clear();
    }
    Ok(())
}

/// A failure to write shows when the answer is flushed.
struct Printed<'a>(&'a mut Out);

impl Notes for Printed<'_> {
    fn note(&mut self, text: fmt::Arguments<'_>) {
        let _ = writeln!(self.0, "{}", Reply::Note(&text.to_string()));
    }

    fn mark(&mut self, mark: Mark) {
        let _ = writeln!(self.0, "{}", Reply::Mark(mark));
    }
}
