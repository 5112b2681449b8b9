//! The micro:bit v2: an nRF52833, whose UART goes to the USB socket at 115200 baud.

use embedded_io::{ErrorType, Read, Write};
use nrf52833_hal::gpio::{Level, p0, p1};
use nrf52833_hal::pac::{Peripherals, TIMER0, UARTE0};
use nrf52833_hal::uarte::{Baudrate, Error, Parity, Pins, Uarte};
use nrf52833_hal::{Clocks, Timer, timer};

pub(crate) const TICKS_PER_SECOND: u32 = Timer::<TIMER0>::TICKS_PER_SECOND;

/// The HAL's own `embedded-io` halves are two values, and want buffers that are static.
pub(super) struct Port(Uarte<UARTE0>);

pub(super) fn start() -> Port {
    // SAFETY: this runs once, and nothing else takes them.
    let chip = unsafe { Peripherals::steal() };
    // The internal oscillator is too inaccurate for a UART.
    Clocks::new(chip.CLOCK).enable_ext_hfosc();
    Timer::periodic(chip.TIMER0).start(u32::MAX);
    let pins = Pins {
        txd: p0::Parts::new(chip.P0).p0_06.into_push_pull_output(Level::High).degrade(),
        rxd: p1::Parts::new(chip.P1).p1_08.into_floating_input().degrade(),
        cts: None,
        rts: None,
    };
    Port(Uarte::new(chip.UARTE0, pins, Parity::EXCLUDED, Baudrate::BAUD115200))
}

pub(crate) fn ticks() -> u32 {
    // SAFETY: after `start` nothing else uses the timer.
    timer::Instance::read_counter(&unsafe { Peripherals::steal() }.TIMER0)
}

impl ErrorType for Port {
    type Error = Error;
}

impl Read for Port {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, Error> {
        let Some(first) = bytes.get_mut(..1) else { return Ok(0) };
        self.0.read(first).map(|()| 1)
    }
}

impl Write for Port {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Error> {
        let Some(&first) = bytes.first() else { return Ok(0) };
        // A copy on the stack, since the UART cannot read flash.
        let in_ram = core::hint::black_box([first]);
        self.0.write(&in_ram).map(|()| 1)
    }

    fn flush(&mut self) -> Result<(), Error> {
        Ok(())
    }
}
