//! The bot's end of the protocol, for one that lives in this program.

use std::fmt;
use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, ensure};
use explorandum_engine::{Bot, Mark, Notes};
use explorandum_protocol::{Message, Reply};

use crate::util::text;

/// Many times the longest line of the protocol.
const MAX_LINE: u64 = 1 << 20;

pub(crate) fn serve(name: &str, bot: &mut dyn Bot, out: &mut impl Write) -> Result<()> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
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
struct Printed<'a>(&'a mut dyn Write);

impl Notes for Printed<'_> {
    fn note(&mut self, text: fmt::Arguments<'_>) {
        let _ = writeln!(self.0, "{}", Reply::Note(&text.to_string()));
    }

    fn mark(&mut self, mark: Mark) {
        let _ = writeln!(self.0, "{}", Reply::Mark(mark));
    }
}
