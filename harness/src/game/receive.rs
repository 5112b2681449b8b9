//! Picks a replay out of a board's output, where it is raw or in lines of `replay HEX`.

use std::mem;

use anyhow::{Result, ensure};
use explorandum_engine::{END_MARK, START_MARK};

use super::playback::MAX_MIB;

const LONGEST_LINE: usize = 4096;

#[derive(Default)]
pub(crate) struct Receiver {
    raw: Collector,
    hex: Collector,
    line: Vec<u8>,
    /// The last line that held no part of a replay, which may say what is wrong.
    pub(crate) other_line: Vec<u8>,
    /// It counts bytes that belong to a replay, even to one whose start was missed.
    pub(crate) progress: u64,
}

impl Receiver {
    /// Takes a byte, and returns all from a start mark to an end mark once that has arrived.
    pub(crate) fn push(&mut self, byte: u8) -> Result<Option<Vec<u8>>> {
        let mut whole = self.raw.push(byte)?;
        self.progress += u64::from(self.raw.has_begun());
        if byte != b'\n' {
            self.line.extend((self.line.len() < LONGEST_LINE).then_some(byte));
            return Ok(whole);
        }
        let line = mem::take(&mut self.line);
        match line.trim_ascii_end().strip_prefix(b"replay ") {
            Some(digits) => {
                for byte in digits.chunks(2).filter_map(from_hex) {
                    whole = whole.or(self.hex.push(byte)?);
                    self.progress += 1;
                }
            }
            None if line.trim_ascii().is_empty() => {}
            None => self.other_line = line,
        }
        Ok(whole)
    }
}

fn from_hex(digits: &[u8]) -> Option<u8> {
    u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

/// The bytes since the latest start mark, or before one, what may be the beginning of it.
#[derive(Default)]
struct Collector(Vec<u8>);

impl Collector {
    fn has_begun(&self) -> bool {
        self.0.starts_with(&START_MARK)
    }

    fn push(&mut self, byte: u8) -> Result<Option<Vec<u8>>> {
        self.0.push(byte);
        ensure!(self.0.len() as u64 <= MAX_MIB << 20, "the replay is over {MAX_MIB} MiB");
        if !self.has_begun() || self.0.ends_with(&START_MARK) {
            self.0.drain(..self.0.len().saturating_sub(START_MARK.len()));
        }
        Ok((self.has_begun() && self.0.ends_with(&END_MARK)).then(|| mem::take(&mut self.0)))
    }
}
