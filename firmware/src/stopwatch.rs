//! Times the engine and the bots.

use core::fmt::Write;

use crate::digits::{Decimal, Hex};
use crate::{Console, board};

/// The calibration loop is long enough that reading the clock is negligible.
const CALIBRATION_LAPS: u32 = 500_000;

/// Adds up the ticks of the board's clock that pass in the calls it is given.
#[derive(Clone, Copy, Default)]
pub struct Stopwatch {
    ticks: u64,
}

impl Stopwatch {
    /// Calls `work`. Its time includes the call and one reading of the clock.
    #[inline(always)]
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = board::ticks();
        let result = call(work);
        self.ticks += u64::from(board::ticks().wrapping_sub(start));
        result
    }

    pub(crate) fn minus(self, part: Self) -> Self {
        Self { ticks: self.ticks - part.ticks }
    }

    /// Prints `label=count` and the time taken, and then the time of a loop of known length, which
    /// turns it into instructions. Ticks are in hex, since a 64-bit decimal would link 800 bytes
    /// of division.
    #[inline(never)]
    pub fn report(&self, label: &str, count: u32) {
        let count = Decimal(count as usize);
        let _ = Console.write_str(label);
        Console::line(format_args!("={count} ticks=0x{}", Hex(self.ticks)));
        let mut known = Self::default();
        known.time(|| board::spin(CALIBRATION_LAPS));
        let instructions = Decimal(2 * CALIBRATION_LAPS as usize);
        Console::line(format_args!(
            "clock instructions={instructions} ticks=0x{}",
            Hex(known.ticks)
        ));
    }
}

/// Keeps the compiler from moving any of the work out from between the readings of the clock.
#[inline(never)]
fn call<T>(work: impl FnOnce() -> T) -> T {
    core::hint::black_box(());
    work()
}
