//! Extracts a replay from a board's output, where it is raw or in `replay HEX` lines.

use std::mem;

use anyhow::{Result, ensure};
use explorandum_engine::{END_MARK, START_MARK};

use super::playback::MAX_MIB;

const MAX_LINE: usize = 4096;

#[derive(Default)]
pub(crate) struct Receiver {
    raw: Collector,
    hex: Collector,
    line: Vec<u8>,
    /// The last line that held no part of a replay, which may say what is wrong.
    pub(crate) other_line: Vec<u8>,
    /// The number of replay bytes received, including those of a replay whose start was missed.
    pub(crate) progress: u64,
}

impl Receiver {
    /// Consumes a byte, and returns the replay from its start mark to its end mark once it is complete.
    pub(crate) fn push(&mut self, byte: u8) -> Result<Option<Vec<u8>>> {
        let mut whole = self.raw.push(byte)?;
        self.progress += u64::from(self.raw.has_begun());
        if byte != b'\n' {
            self.line.extend((self.line.len() < MAX_LINE).then_some(byte));
            return Ok(whole);
        }
        let line = mem::take(&mut self.line);
        match hex_bytes(&line) {
            Some(bytes) => {
                for byte in bytes {
                    whole = whole.or(self.hex.push(byte)?);
                    self.progress += 1;
                }
            }
            None if line.trim_ascii().is_empty() || self.raw.has_begun() => {}
            None => self.other_line = line,
        }
        Ok(whole)
    }

    /// Returns whether a replay has begun and not ended.
    pub(crate) fn is_midway(&self) -> bool {
        self.raw.has_begun() || self.hex.has_begun()
    }
}

/// Decodes a `replay HEX` line. It ignores any prefix, such as noise, a time stamp or a line cut
/// off by a reset.
fn hex_bytes(line: &[u8]) -> Option<Vec<u8>> {
    let line = String::from_utf8_lossy(line);
    let pairs = line.trim_end().rsplit_once("replay ")?.1.as_bytes().chunks(2);
    pairs.map(|pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok()).collect()
}

/// The bytes since the latest start mark. Until one arrives, it keeps enough bytes to recognise it.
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
