//! What the programs in `bin/` share. Only [`board`] knows which chip it is on.
//!
//! There is no allocator and no mutable static: a program keeps everything on the stack, so that
//! one high-water mark, from [`ram`], measures all of it.

#![no_std]

pub mod board;
mod console;
mod game;
pub mod ram;
mod report;
mod serve;
mod stopwatch;

pub use console::Console;
pub use game::with_game;
pub use report::{report_ram, report_result};
pub use serve::serve;
pub use stopwatch::Stopwatch;

/// Starts the board, runs `program`, and then ends the emulator. A real chip halts.
pub fn run(program: fn()) -> ! {
    ram::paint();
    board::start();
    // Inlined, the program's frame would be in place before the paint, and be used or not unseen.
    core::hint::black_box(program)();
    semihosting::process::exit(0)
}

/// Says what went wrong, and ends the emulator with a failure.
pub fn fail(reason: core::fmt::Arguments<'_>) -> ! {
    Console::line(format_args!("error: {reason}"));
    semihosting::process::exit(1)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    // Printing the message would link the text and formatting of every possible panic.
    fail(format_args!("the firmware panicked"))
}
