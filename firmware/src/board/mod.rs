//! All that differs between chips: a serial port, a clock, and a little assembly.
//!
//! A board's file has a `Port` that implements `embedded-io`'s `Read` and `Write`, a `start` that
//! makes it, and `ticks`, which counts `TICKS_PER_SECOND`. `image/src/boards.rs` has its memory.

#![expect(unsafe_code, reason = "hardware is reached through addresses and assembly")]

#[cfg_attr(board = "microbit", path = "microbit.rs")]
#[cfg_attr(board = "microbit-v2", path = "microbit_v2.rs")]
#[cfg_attr(board = "pico", path = "pico.rs")]
#[cfg_attr(any(board = "cortex-m4", board = "riscv"), path = "qemu/mod.rs")]
mod devices;
#[cfg_attr(target_arch = "arm", path = "arm.rs")]
#[cfg_attr(target_arch = "riscv32", path = "riscv.rs")]
mod processor;

use embedded_io::{Read, Write};

#[cfg(not(qemu))]
pub(crate) use devices::TICKS_PER_SECOND;
pub(crate) use devices::ticks;
pub use processor::entry;
pub(crate) use processor::{spin, stack_pointer};

/// A static, since a panic has to reach it too.
static mut PORT: Option<devices::Port> = None;

pub(crate) fn start() {
    let port = devices::start();
    // SAFETY: as in `with_port`.
    unsafe { PORT = Some(port) };
}

/// Waits until the byte can go. A failure cannot be reported anywhere.
#[inline(never)]
pub(crate) fn send(byte: u8) {
    with_port(|port| port.write(&[byte]));
}

/// Waits for a byte. One that was damaged on the way is lost, and its line will not parse.
pub(crate) fn receive() -> u8 {
    let mut byte = [0];
    while !matches!(with_port(|port| port.read(&mut byte)), Some(Ok(1))) {}
    byte[0]
}

fn with_port<T>(work: impl FnOnce(&mut devices::Port) -> T) -> Option<T> {
    let port = &raw mut PORT;
    // SAFETY: one core runs and no interrupt uses it. Only a panic can interrupt `work`, which then
    // never resumes.
    unsafe { (*port).as_mut() }.map(work)
}
