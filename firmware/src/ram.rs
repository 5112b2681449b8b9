//! Measures the RAM in use, by filling what is free with a pattern and seeing how much survives.

#![expect(unsafe_code, reason = "the free stack belongs to no Rust value")]

use crate::board;

include!(concat!(env!("OUT_DIR"), "/memory.rs"));

/// Kept for the frames of calls and what they hold, such as the `Game`. Referees take
/// 2 KiB for six seats, and under 4 KiB for 32.
const STACK_BYTES: usize = 4096;

const PATTERN: u32 = 0xc5a3_9e71;

unsafe extern "C" {
    /// The first word after the statics, toward which the stack grows. The linker defines it.
    static mut __sheap: u32;
}

/// Whether a program with this many bytes of storage has enough left for its stack.
pub const fn has_room_for(bytes: usize) -> bool {
    bytes + STACK_BYTES <= BYTES
}

pub(crate) fn paint() {
    let mut word = &raw mut __sheap;
    while word.addr() < board::stack_pointer() {
        // SAFETY: the word is between the statics and the stack, and no interrupt is enabled.
        unsafe { word.write_volatile(PATTERN) };
        word = word.wrapping_add(1);
    }
}

/// The most bytes in use at any time since the start: statics and stack together.
pub(crate) fn high_water_mark() -> usize {
    let first = &raw const __sheap;
    let mut word = first;
    // SAFETY: as in `paint`.
    while word.addr() < board::stack_pointer() && unsafe { word.read_volatile() } == PATTERN {
        word = word.wrapping_add(1);
    }
    BYTES - (word.addr() - first.addr())
}
