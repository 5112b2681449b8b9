//! A bot on the UART.

use explorandum_bots::{Bot, Notes};
use explorandum_core::{Action, Briefing, Observation};
use explorandum_protocol::{LineBuffer, Message, Reply, longest_line};

use crate::{Console, board, report_ram};

/// Speaks the protocol for `bot` for ever, in games whose lines fit in `LINE` bytes.
///
/// The line `ram`, which no harness sends, asks for the RAM used; `bot_bytes` are the bot's part.
pub fn serve<const LINE: usize>(name: &str, bot: &mut dyn Bot, bot_bytes: usize) -> ! {
    let mut session = Session { name, bot, line_bytes: LINE, is_playing: false };
    let mut lines = const { LineBuffer::<LINE>::new() };
    loop {
        match lines.push(board::receive()) {
            Some(Ok(b"ram")) => report_ram(bot_bytes),
            Some(Ok(line)) => session.answer(line),
            Some(Err(overlong)) => Console.note(format_args!("{overlong}")),
            None => {}
        }
    }
}

struct Session<'a> {
    name: &'a str,
    bot: &'a mut dyn Bot,
    line_bytes: usize,
    is_playing: bool,
}

impl Session<'_> {
    fn answer(&mut self, line: &[u8]) {
        match &Message::parse(line) {
            Ok(Some(Message::Hello(hello))) => self.begin(&hello.briefing),
            Ok(Some(Message::Turn(turn))) => self.take_turn(&turn.observation()),
            Ok(Some(Message::End(_))) => self.is_playing = false,
            Ok(_) => {}
            // It may be a `hello` that noise has garbled, and then another follows.
            Err(error) => Console.note(format_args!("skipped a line: {error}")),
        }
    }

    fn begin(&mut self, briefing: &Briefing) {
        let radius = briefing.range.radius();
        let room = self.line_bytes;
        let needed = longest_line(radius);
        if needed > room {
            return self.retire(format_args!(
                "the range is too large: radius {radius} needs lines of {needed} bytes, and this \
                 board holds {room}"
            ));
        }
        self.bot.begin(briefing);
        self.is_playing = true;
        Console::reply(Reply::Ready(self.name));
    }

    fn take_turn(&mut self, observation: &Observation<'_>) {
        if !self.is_playing {
            return self.retire(format_args!("a turn came with no hello; was the board reset?"));
        }
        let action = self.bot.turn(observation, &mut Console);
        self.is_playing = action != Action::Retire;
        Console::reply(Reply::Act { action, hour: Some(observation.hour) });
    }

    fn retire(&mut self, reason: core::fmt::Arguments<'_>) {
        self.is_playing = false;
        Console.note(reason);
        Console::reply(Reply::Act { action: Action::Retire, hour: None });
    }
}
