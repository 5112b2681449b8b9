//! Plays the replay that `EXPLORANDUM_REPLAY` names, and checks that it ends as it records.

#![no_std]
#![no_main]

use explorandum_core::replay::{Replay, ReplayError};
use explorandum_core::{SightTable, sight_table};
use explorandum_firmware::board::entry;
use explorandum_firmware::{fail, ram, report_ram, report_result, run, start};

include!(concat!(env!("OUT_DIR"), "/replay.rs"));

static SIGHT: SightTable<'_> = sight_table!(RANGE);

const _: () = assert!(ram::has_room_for(size_of::<[u64; WORDS]>()), "{}", TOO_LARGE);

#[entry]
fn main() -> ! {
    run(|| match &read() {
        Ok(replay) => verify(replay),
        Err(error) => fail(format_args!("{error}")),
    })
}

/// Not inlined, so that its large frame is gone before the game's storage is taken.
#[inline(never)]
fn read() -> Result<Replay<'static>, ReplayError> {
    Replay::from_bytes(FILE)
}

#[inline(never)]
fn verify(replay: &Replay<'_>) {
    let mut storage = [0; WORDS];
    let Ok(game) = &mut start::<PLAYERS>(replay.setup(), &SIGHT, &mut storage) else {
        fail(format_args!("the game cannot start"))
    };
    if let Err(error) = replay.verify(game) {
        fail(format_args!("{error}"));
    }
    report_result(game);
    report_ram(0);
}
