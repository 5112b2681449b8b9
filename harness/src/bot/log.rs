//! Logs a bot's stderr and stray lines, in bounded space.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::util::text;

/// A saved log keeps this much of its start, and as much of its end.
const KEPT_BYTES: usize = 512 << 10;
/// The stderr that is kept in memory: enough to reach past the 1,024 frames of a Java stack trace.
const QUOTED_BYTES: usize = 128 << 10;

/// The last bytes of a stream.
#[derive(Default)]
struct Tail {
    bytes: VecDeque<u8>,
    omitted: u64,
}

impl Tail {
    fn append(&mut self, bytes: &[u8], capacity: usize) {
        self.bytes.extend(bytes);
        let excess = self.bytes.len().saturating_sub(capacity);
        self.bytes.drain(..excess);
        self.omitted += excess as u64;
    }
}

/// A log file. Its head is written at once, so that you can follow it during a game.
struct Saved {
    file: File,
    head_left: usize,
    tail: Tail,
    outcome: io::Result<()>,
}

#[derive(Default)]
pub(super) struct Log {
    stderr: Tail,
    saved: Option<Saved>,
}

impl Log {
    pub(super) fn new(file: Option<File>) -> Self {
        let saved = file.map(|file| Saved {
            file,
            head_left: KEPT_BYTES,
            tail: Tail::default(),
            outcome: Ok(()),
        });
        Self { stderr: Tail::default(), saved }
    }

    pub(super) fn add_stderr(&mut self, bytes: &[u8]) {
        self.stderr.append(bytes, QUOTED_BYTES);
        self.save(bytes);
    }

    /// Logs a line from stdout that was not a reply.
    pub(super) fn add_stray(&mut self, line: &str) {
        if self.saved.is_some() {
            self.save(format!("[stdout] {line}\n").as_bytes());
        }
    }

    fn save(&mut self, bytes: &[u8]) {
        let Some(saved) = &mut self.saved else { return };
        let (head, rest) = bytes.split_at(saved.head_left.min(bytes.len()));
        saved.head_left -= head.len();
        saved.tail.append(rest, KEPT_BYTES);
        if saved.outcome.is_ok() {
            saved.outcome = saved.file.write_all(head);
        }
    }

    /// Returns the end of stderr, safe to print, without Java's notice about `JAVA_TOOL_OPTIONS`.
    pub(super) fn lines(&mut self, folder: Option<&Path>) -> Vec<String> {
        let tail = String::from_utf8_lossy(self.stderr.bytes.make_contiguous());
        let tail = folder.map_or(tail.to_string(), |folder| text::relative_to(folder, &tail));
        let is_own = |line: &&str| {
            !line.trim().is_empty() && !line.starts_with("Picked up JAVA_TOOL_OPTIONS")
        };
        tail.lines().filter(is_own).map(|line| text::printable(line.trim_end(), 200)).collect()
    }

    /// Appends the buffered tail to the log file.
    pub(super) fn close(&mut self) -> io::Result<()> {
        let Some(Saved { mut file, mut tail, outcome, .. }) = self.saved.take() else {
            return Ok(());
        };
        outcome?;
        if tail.omitted > 0 {
            write!(file, "\n[{} bytes left out]\n", tail.omitted)?;
        }
        file.write_all(tail.bytes.make_contiguous())
    }
}
