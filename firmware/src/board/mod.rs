//! All that differs between chips: a UART, a clock, and a little assembly.
//!
//! The target chooses the board. `build/board.rs` has its memory.

#![expect(unsafe_code, reason = "hardware is reached through addresses and assembly")]

#[cfg_attr(board = "microbit", path = "microbit.rs")]
#[cfg_attr(board = "cortex-m4", path = "mps2.rs")]
#[cfg_attr(board = "riscv", path = "virt.rs")]
mod devices;
#[cfg_attr(target_arch = "arm", path = "arm.rs")]
#[cfg_attr(target_arch = "riscv32", path = "riscv.rs")]
mod processor;
mod register;

pub(crate) use devices::{receive, send, start, ticks};
pub use processor::entry;
pub(crate) use processor::{spin, stack_pointer};
