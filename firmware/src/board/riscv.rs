//! Any RISC-V processor.

use core::arch::asm;

pub use riscv_rt::entry;

#[inline(always)]
pub(crate) fn stack_pointer() -> usize {
    let pointer;
    // SAFETY: it only copies a register.
    unsafe { asm!("mv {}, sp", out(reg) pointer, options(nomem, nostack)) };
    pointer
}

/// Runs two instructions for each lap.
pub(crate) fn spin(laps: u32) {
    // SAFETY: it only counts down in a register of its own.
    unsafe { asm!("2: addi {0}, {0}, -1", "bnez {0}, 2b", inout(reg) laps => _, options(nostack)) };
}
