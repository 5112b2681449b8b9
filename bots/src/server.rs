//! Puts a bot behind the line protocol, on any port.

use core::fmt::{self, Write as _};

use embedded_io::{Read, Write};
use explorandum_core::{Action, Briefing, Mark, Observation};
use explorandum_protocol::{LineBuffer, Message, Reply, longest_line};

use crate::{Bot, Notes};

/// A read is a system call on a host, and stack is scarce on a chip.
const READ_SIZE: usize = if cfg!(any(unix, windows)) { 8192 } else { 32 };

/// A server that speaks the protocol for a [`Bot`] over [`embedded_io`], in games whose lines fit
/// in `LINE` bytes.
///
/// It answers every `hello`, and starts the bot afresh. It skips a line that is too long or
/// unreadable, with a note. It retires, with a note, when the range is too large for `LINE` or when a
/// `turn` comes with no `hello` before it.
///
/// ```
/// use explorandum_bots::{Random, Server};
/// use explorandum_protocol::longest_line;
///
/// fn play(uart: &mut (impl embedded_io::Read + embedded_io::Write)) -> ! {
///     let mut bot = Random::default();
///     let mut server = Server::<{ longest_line(10) }>::new("my-bot", &mut bot);
///     loop {
///         // A framing error or an overrun loses a byte, and the server carries on.
///         let _ = server.run(uart);
///     }
/// }
/// ```
pub struct Server<'a, const LINE: usize> {
    lines: LineBuffer<LINE>,
    session: Session<'a>,
}

impl<'a, const LINE: usize> Server<'a, LINE> {
    /// Creates a server for `bot`, which calls itself `name` in `ready`.
    #[inline(always)]
    pub fn new(name: &'a str, bot: &'a mut dyn Bot) -> Self {
        Self {
            lines: const { LineBuffer::new() },
            session: Session { name, bot, line_bytes: LINE, is_playing: false },
        }
    }

    /// Plays game after game, until the port's input ends or the port fails. After a failure, call
    /// it again to go on with the same game.
    pub fn run<P: Read + Write>(&mut self, port: &mut P) -> Result<(), P::Error> {
        let mut bytes = [0; READ_SIZE];
        loop {
            let count = port.read(&mut bytes)?;
            if count == 0 {
                return self.receive(b'\n', port).map(drop);
            }
            let mut unread = &bytes[..count];
            while let [newline, rest @ ..] = self.lines.extend(unread) {
                self.receive(*newline, port)?;
                unread = rest;
            }
        }
    }

    /// Takes one byte, for a program with a main loop of its own. At the end of a line it writes any
    /// answer to `out` and flushes it. It returns a line that is not part of the protocol, which
    /// may be a command of the program's own.
    pub fn receive<W: Write>(&mut self, byte: u8, out: &mut W) -> Result<Option<&[u8]>, W::Error> {
        let Some(line) = self.lines.push(byte) else { return Ok(None) };
        let mut output = Output { out, result: Ok(()) };
        let unknown = match line {
            Ok(line) => (!self.session.answer(line, &mut output)).then_some(line),
            Err(overlong) => {
                output.note(format_args!("{overlong}"));
                None
            }
        };
        output.result.and_then(|()| out.flush()).map(|()| unknown)
    }
}

struct Session<'a> {
    name: &'a str,
    bot: &'a mut dyn Bot,
    line_bytes: usize,
    is_playing: bool,
}

impl Session<'_> {
    /// Returns whether the line is part of the protocol.
    fn answer(&mut self, line: &[u8], output: &mut Output<'_, impl Write>) -> bool {
        match &Message::parse(line) {
            Ok(Some(Message::Hello(hello))) => self.begin(&hello.briefing, output),
            Ok(Some(Message::Turn(turn))) => self.take_turn(&turn.observation(), output),
            Ok(Some(Message::End(_))) => self.is_playing = false,
            Ok(_) => return false,
            // It may be a `hello` that noise has garbled, and then another follows.
            Err(error) => output.note(format_args!("skipped a line: {error}")),
        }
        true
    }

    fn begin(&mut self, briefing: &Briefing, output: &mut Output<'_, impl Write>) {
        let radius = briefing.range.radius();
        let (needed, room) = (longest_line(radius), self.line_bytes);
        if needed > room {
            output.note(format_args!(
                "the range is too large: radius {radius} needs lines of {needed} bytes, and this \
                 bot's buffer holds {room}"
            ));
            return self.retire(output);
        }
        self.bot.begin(briefing);
        self.is_playing = true;
        output.reply(Reply::Ready(self.name));
    }

    fn take_turn(&mut self, observation: &Observation<'_>, output: &mut Output<'_, impl Write>) {
        if !self.is_playing {
            output.note(format_args!("a turn came with no hello; was the bot restarted?"));
            return self.retire(output);
        }
        let action = self.bot.turn(observation, output);
        self.is_playing = action != Action::Retire;
        output.reply(Reply::Act { action, hour: Some(observation.hour) });
    }

    fn retire(&mut self, output: &mut Output<'_, impl Write>) {
        self.is_playing = false;
        output.reply(Reply::Act { action: Action::Retire, hour: None });
    }
}

/// Writes lines, and keeps the first error, which [`Notes`] cannot return.
struct Output<'a, W: Write> {
    out: &'a mut W,
    result: Result<(), W::Error>,
}

impl<W: Write> Output<'_, W> {
    fn reply(&mut self, reply: Reply<'_>) {
        self.line(format_args!("{reply}"));
    }

    fn line(&mut self, text: fmt::Arguments<'_>) {
        let _ = self.write_fmt(text);
        self.put(b"\n");
    }

    fn put(&mut self, bytes: &[u8]) {
        if self.result.is_ok() {
            self.result = self.out.write_all(bytes);
        }
    }
}

/// Line breaks become spaces, or the rest of a note would be parsed as another reply.
impl<W: Write> fmt::Write for Output<'_, W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for (index, part) in text.as_bytes().split(|byte| matches!(byte, b'\n' | b'\r')).enumerate()
        {
            if index > 0 {
                self.put(b" ");
            }
            self.put(part);
        }
        Ok(())
    }
}

impl<W: Write> Notes for Output<'_, W> {
    fn note(&mut self, text: fmt::Arguments<'_>) {
        self.line(format_args!("note {text}"));
    }

    fn mark(&mut self, mark: Mark) {
        self.reply(Reply::Mark(mark));
    }
}
