//! Sends a replay as text, which does no harm to a serial monitor.

use core::convert::Infallible;
use core::fmt::Write;

use explorandum_core::replay::Sink;

use crate::digits::DIGITS;
use crate::{Console, board};

const BYTES_PER_LINE: u8 = 32;

/// Writes lines of `replay HEX`, for `explorandum replay receive`.
#[derive(Default)]
pub struct HexLines {
    in_line: u8,
}

impl Sink for HexLines {
    type Error = Infallible;

    #[inline(never)]
    fn put(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        for &byte in bytes {
            if self.in_line == BYTES_PER_LINE {
                self.close()?;
            }
            let start = if self.in_line == 0 { "replay " } else { "" };
            for text in [start, DIGITS[usize::from(byte >> 4)], DIGITS[usize::from(byte & 15)]] {
                let _ = Console.write_str(text);
            }
            self.in_line += 1;
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), Infallible> {
        self.in_line = 0;
        board::send(b'\n');
        Ok(())
    }
}
