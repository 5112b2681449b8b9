//! A bot behind the protocol, on a port in memory.

use std::collections::VecDeque;

use embedded_io::{ErrorKind, ErrorType, Read, Write};
use explorandum_bots::{Bot, Notes, Server};
use explorandum_core::{Action, Briefing, Observation};
use explorandum_protocol::longest_line;

const LINE: usize = longest_line(2);
const TURN: &str = "turn hour=0 x=0 y=0 around=~~.~~~~~ view=?~?/~../?~? others=-";

fn hello(radius: u32) -> String {
    format!(
        "hello protocol=1 seat=0 players=1 range={radius} radius={radius} hours=9 seed=1 \
         turn_ms=0 game_ms=0"
    )
}

struct Chatty;

impl Bot for Chatty {
    fn begin(&mut self, _: &Briefing) {}

    fn turn(&mut self, _: &Observation<'_>, notes: &mut dyn Notes) -> Action {
        notes.note(format_args!("a\nretire\rb"));
        Action::Wait
    }
}

/// A `!` in its input is a failure to read. Only what is flushed counts as sent.
#[derive(Default)]
struct Port {
    input: VecDeque<u8>,
    /// The most bytes of one read.
    most: usize,
    buffered: Vec<u8>,
    sent: Vec<u8>,
}

impl ErrorType for Port {
    type Error = ErrorKind;
}

impl Read for Port {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, ErrorKind> {
        if self.input.pop_front_if(|byte| *byte == b'!').is_some() {
            return Err(ErrorKind::InvalidData);
        }
        let count = self.input.iter().take(self.most).take_while(|&&byte| byte != b'!').count();
        bytes.iter_mut().zip(self.input.drain(..count)).for_each(|(to, from)| *to = from);
        Ok(count)
    }
}

impl Write for Port {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.buffered.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        self.sent.append(&mut self.buffered);
        Ok(())
    }
}

/// They must be the same however the input is cut up.
fn answers(lines: &[&str]) -> String {
    let [first, others @ ..] = [1, 7, 100, 4000].map(|most| {
        let input = lines.join("\n").into_bytes().into();
        let mut port = Port { input, most, ..Port::default() };
        let mut bot = Chatty;
        let mut server = Server::<LINE>::new("chatty", &mut bot);
        while server.run(&mut port).is_err() {}
        String::from_utf8(port.sent).unwrap()
    });
    others.iter().for_each(|other| assert_eq!(other, &first));
    first
}

#[test]
fn a_game_goes_on_after_a_failed_read_and_a_note_stays_one_line() {
    let expected = "ready chatty\nnote a retire b\nmove WAIT hour=0\n";
    assert_eq!(answers(&[&hello(1), "!noise", TURN]), expected);
}

#[test]
fn what_cannot_be_played_gets_a_note() {
    let overlong = hello(1) + &" ".repeat(LINE) + &hello(1);
    for (line, cause, retires) in [
        (TURN, "no hello", true),
        (&hello(3), "the range is too large", true),
        (&overlong, "too long", false),
        ("hello prot", "skipped a line", false),
    ] {
        let answers = answers(&[line]);
        let (note, rest) = answers.split_once('\n').unwrap();
        assert!(note.starts_with("note ") && note.contains(cause), "{answers}");
        assert_eq!(rest, if retires { "retire\n" } else { "" });
    }
}

#[test]
fn a_line_of_the_programs_own_is_returned_and_a_failed_write_too() {
    let mut bot = Chatty;
    let mut server = Server::<LINE>::new("chatty", &mut bot);
    let mut receive = |line: &str| {
        let full = &mut &mut [0_u8; 3][..];
        line.bytes().for_each(|byte| assert_eq!(server.receive(byte, full), Ok(None)));
        server.receive(b'\n', full).map(|line| line.map(<[u8]>::to_vec))
    };
    assert_eq!(receive("led on"), Ok(Some(b"led on".to_vec())));
    assert_eq!(receive(&hello(1)), Err(embedded_io::SliceWriteError::Full));
}
