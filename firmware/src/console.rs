//! Text on the UART.

use core::fmt::{self, Write};

use explorandum_bots::Notes;
use explorandum_core::Mark;
use explorandum_protocol::Reply;

use crate::board;

/// The UART's output. As [`Notes`], it writes the protocol's `note` and `mark` lines.
pub struct Console;

impl Console {
    /// Writes `text` and a newline.
    pub fn line(text: fmt::Arguments<'_>) {
        // The UART waits until it can send, and never fails.
        let _ = OneLine.write_fmt(text);
        board::send(b'\n');
    }

    pub(crate) fn reply(reply: Reply<'_>) {
        Self::line(format_args!("{reply}"));
    }
}

impl Notes for Console {
    fn note(&mut self, text: fmt::Arguments<'_>) {
        Self::line(format_args!("note {text}"));
    }

    fn mark(&mut self, mark: Mark) {
        Self::reply(Reply::Mark(mark));
    }
}

/// Sends line breaks as spaces, or the rest of a note would be taken for another reply.
struct OneLine;

impl Write for OneLine {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().for_each(|byte| board::send(if byte == b'\n' { b' ' } else { byte }));
        Ok(())
    }
}
