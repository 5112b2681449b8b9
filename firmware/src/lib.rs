//! What the programs in `bin/` share. Only [`board`] knows which chip it is on.
//!
//! There is no allocator: a program keeps everything on the stack, and one high-water mark, from
//! [`ram`], measures that and the port's few statics.

#![no_std]

pub mod board;
mod console;
mod digits;
mod game;
mod hex_lines;
pub mod ram;
mod report;
mod serve;
mod stopwatch;

pub use console::Console;
pub use game::start;
pub use hex_lines::HexLines;
pub use report::{report_ram, report_result};
pub use serve::serve;
pub use stopwatch::Stopwatch;

/// Starts the board and runs `program`. QEMU then stops. A real board runs it again two seconds
/// after each end, for whoever opens the port late.
pub fn run(program: fn()) -> ! {
    ram::paint();
    board::start();
    // If it were inlined, the program's frame would exist before the stack is painted, and go
    // unmeasured.
    repeat(0, core::hint::black_box(program))
}

/// Says what went wrong: again and again on a real board, and once on QEMU, which stops with a failure.
#[inline(never)]
pub fn fail(reason: core::fmt::Arguments<'_>) -> ! {
    repeat(1, || Console::line(format_args!("error: {reason}")))
}

#[cfg(qemu)]
fn repeat(status: i32, work: impl Fn()) -> ! {
    work();
    semihosting::process::exit(status)
}

#[cfg(not(qemu))]
#[inline(always)]
fn repeat(_status: i32, work: impl Fn()) -> ! {
    loop {
        work();
        let ended = board::ticks();
        while board::ticks().wrapping_sub(ended) < 2 * board::TICKS_PER_SECOND {}
        board::send(b'\n');
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    // Printing the message would link the text and formatting of every possible panic.
    fail(format_args!("the firmware panicked"))
}
