//! Serves a bot that lives in this program, on standard input and output.

use std::io::{self, Read, StdinLock, Write};

use explorandum_bots::Server;
use explorandum_engine::Bot;

/// This is over three times the longest line of the protocol.
const MAX_LINE: usize = 1 << 16;

pub(crate) fn serve(name: &str, bot: &mut dyn Bot, out: &mut dyn Write) -> anyhow::Result<()> {
    let mut port = Stdio { input: io::stdin().lock(), out, line_length: 0 };
    Ok(Server::<MAX_LINE>::new(name, bot).run(&mut port)?)
}

struct Stdio<'a> {
    input: StdinLock<'a>,
    out: &'a mut dyn Write,
    line_length: usize,
}

impl embedded_io::ErrorType for Stdio<'_> {
    type Error = io::Error;
}

impl embedded_io::Read for Stdio<'_> {
    /// Fails on an overlong line, which the server would skip, and so never return from an endless one.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.line_length =
            if buffer[..count].contains(&b'\n') { 0 } else { self.line_length + count };
        match self.line_length {
            ..MAX_LINE => Ok(count),
            _ => Err(io::Error::other("a line of input is longer than 64 KiB")),
        }
    }
}

impl embedded_io::Write for Stdio<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
