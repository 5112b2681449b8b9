//! Links only if the engine's per-turn path cannot panic. It is never run.
//!
//! The panic handler calls a function that does not exist, so the link fails unless the compiler
//! has removed every way to reach it. The game and the move are arguments of the entry point, of
//! which the compiler can assume nothing but their types.

#![no_std]
#![no_main]
#![expect(unsafe_code, reason = "the proof is made of linker symbols")]

use core::hint::black_box;
use core::panic::PanicInfo;

use explorandum_core::{Action, Direction, Game, Observation, Offset};

// SAFETY: nothing else in the program has this name, which is the linker's default entry point.
#[unsafe(no_mangle)]
fn _start(game: &mut Game<'_>, action: Action, direction: Direction, offset: Offset) {
    if let Some((_seat, observation)) = game.turn() {
        read(black_box(&observation), direction, offset);
    }
    keep(game.submit(action));
    keep(game.claims().tally());
    #[cfg(feature = "provoke")]
    keep(game.explorers()[1]);
}

/// Everything that a bot can ask of an observation.
fn read(observation: &Observation<'_>, direction: Direction, offset: Offset) {
    keep(observation.around.get(direction));
    observation.around.open().for_each(keep);
    keep(observation.view.get(offset));
    observation.view.cells().for_each(keep);
    observation.others.iter().for_each(keep);
}

/// Stops the compiler from dropping the code that makes `value`.
fn keep<T>(value: T) {
    black_box(value);
}

#[panic_handler]
fn panic(_: &PanicInfo<'_>) -> ! {
    // SAFETY: a program that calls this function does not link.
    unsafe extern "C" {
        safe fn the_per_turn_path_can_panic() -> !;
    }
    the_per_turn_path_can_panic()
}
