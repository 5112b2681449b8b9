//! Buffers one bot's notes and marks for the replay, within size limits.

use std::collections::VecDeque;
use std::fmt;

use explorandum_engine::{Mark, Notes};

const TURN_BYTES: usize = 16 << 10;
const GAME_BYTES: usize = 4 << 20;
/// The size charged for a mark, and the minimum for a note.
const ENTRY_BYTES: usize = 8;

enum Entry {
    Note(String),
    Mark(Mark),
}

#[derive(Default)]
pub(super) struct NoteBuffer {
    is_kept: bool,
    entries: VecDeque<Entry>,
    turn_bytes: usize,
    game_bytes: usize,
    pub(super) dropped: u32,
    /// The latest note, for an observer. It is kept separately, so that watching does not affect the limits.
    pub(super) latest: Option<String>,
}

impl NoteBuffer {
    /// Creates a buffer. Unless `is_kept`, it drops all entries without counting them.
    pub(super) fn new(is_kept: bool) -> Self {
        Self { is_kept, ..Self::default() }
    }

    /// Moves this turn's entries to `notes`, and resets the turn's limit.
    #[inline]
    pub(super) fn flush_to(&mut self, notes: &mut impl Notes) {
        while let Some(entry) = self.entries.pop_front() {
            match entry {
                Entry::Note(text) => notes.note(format_args!("{text}")),
                Entry::Mark(mark) => notes.mark(mark),
            }
        }
        self.turn_bytes = 0;
    }

    fn add(&mut self, bytes: usize, entry: Entry) {
        if self.turn_bytes + bytes > TURN_BYTES || self.game_bytes + bytes > GAME_BYTES {
            self.dropped = self.dropped.saturating_add(1);
        } else {
            self.turn_bytes += bytes;
            self.game_bytes += bytes;
            self.entries.push_back(entry);
        }
    }
}

impl Notes for NoteBuffer {
    fn note(&mut self, text: fmt::Arguments<'_>) {
        if let Some(latest) = &mut self.latest {
            latest.clear();
            let _ = fmt::write(latest, text);
        }
        if self.is_kept {
            let text = text.to_string();
            self.add(text.len().max(ENTRY_BYTES), Entry::Note(text));
        }
    }

    fn mark(&mut self, mark: Mark) {
        if self.is_kept {
            self.add(ENTRY_BYTES, Entry::Mark(mark));
        }
    }
}
