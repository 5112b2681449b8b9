//! One bot's notes and marks on their way to the replay.

use std::collections::VecDeque;
use std::fmt;

use explorandum_engine::{Mark, Notes};

const TURN_BYTES: usize = 16 << 10;
const GAME_BYTES: usize = 4 << 20;
/// What a mark counts as, and the least that a note does.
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
    /// For an observer. It is apart from the entries, so that watching changes no count.
    pub(super) latest: Option<String>,
}

impl NoteBuffer {
    /// Without a replay, nothing is kept or counted.
    pub(super) fn new(is_kept: bool) -> Self {
        Self { is_kept, ..Self::default() }
    }

    /// Hands over this turn's entries, and begins the next turn.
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
