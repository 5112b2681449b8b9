//! A bot on the port, with the measurements that `check` asks for.

use core::cell::Cell;
use core::fmt;

use explorandum_bots::{Bot, Notes, Server};
use explorandum_core::{Action, Briefing, Mark, Observation};

use crate::{Console, Stopwatch, board, report_ram};

/// Speaks the protocol for `bot` for ever, in games whose lines fit in `LINE` bytes.
///
/// The line `ram`, which no harness sends, asks for the RAM used, of which `bot_bytes` are the
/// bot's, and `time` for the time that its moves took.
pub fn serve<const LINE: usize>(name: &str, bot: &mut dyn Bot, bot_bytes: usize) -> ! {
    let thinking = Cell::default();
    let mut bot = Timed { bot, thinking: &thinking };
    let mut server = Server::<LINE>::new(name, &mut bot);
    loop {
        match server.receive(board::receive(), &mut Console) {
            Ok(Some(b"ram")) => report_ram(bot_bytes),
            Ok(Some(b"time")) => {
                let (stopwatch, moves) = thinking.get();
                stopwatch.report("bot moves", moves);
            }
            _ => {}
        }
    }
}

struct Timed<'a> {
    bot: &'a mut dyn Bot,
    /// The time in all of its moves, and their number.
    thinking: &'a Cell<(Stopwatch, u32)>,
}

impl Bot for Timed<'_> {
    fn begin(&mut self, briefing: &Briefing) {
        self.bot.begin(briefing);
    }

    fn turn(&mut self, observation: &Observation<'_>, notes: &mut dyn Notes) -> Action {
        let (mut stopwatch, moves) = self.thinking.get();
        let mut notes = TimedNotes { notes, sending: Stopwatch::default() };
        let action = stopwatch.time(|| self.bot.turn(observation, &mut notes));
        self.thinking.set((stopwatch.minus(notes.sending), moves + 1));
        action
    }
}

/// Times the notes, since waiting for the port is no part of a move.
struct TimedNotes<'a> {
    notes: &'a mut dyn Notes,
    sending: Stopwatch,
}

impl Notes for TimedNotes<'_> {
    fn note(&mut self, text: fmt::Arguments<'_>) {
        self.sending.time(|| self.notes.note(text));
    }

    fn mark(&mut self, mark: Mark) {
        self.sending.time(|| self.notes.mark(mark));
    }
}
