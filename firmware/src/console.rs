//! The board's port.

use core::convert::Infallible;
use core::fmt;

use crate::board;

/// The port's output. It waits until it can send, and never fails.
pub struct Console;

impl Console {
    /// Writes `text` and a newline.
    pub fn line(text: fmt::Arguments<'_>) {
        let _ = fmt::write(&mut Self, text);
        board::send(b'\n');
    }
}

impl fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().for_each(board::send);
        Ok(())
    }
}

impl embedded_io::ErrorType for Console {
    type Error = Infallible;
}

impl embedded_io::Write for Console {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        bytes.iter().copied().for_each(board::send);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}
