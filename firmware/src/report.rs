//! The lines that `check` reads, each a keyword and `key=value` fields.

use explorandum_core::{Game, Seat};

use crate::{Console, ram};

/// Prints each seat's cells, and the digest of the claims.
#[inline(never)]
pub fn report_result<const SEATS: usize>(game: &Game<'_, SEATS>) {
    let tally = game.claims().tally();
    for seat in Seat::all().take(game.explorers().len()) {
        Console::line(format_args!("score seat={} cells={}", seat.index(), tally.cells(seat)));
    }
    Console::line(format_args!("claims digest={}", tally.digest()));
}

/// Prints the most RAM used so far, and how much of it is the bots' own.
pub fn report_ram(bots: usize) {
    Console::line(format_args!("ram used={} bots={bots}", ram::high_water_mark()));
}
