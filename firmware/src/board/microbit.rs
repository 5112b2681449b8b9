//! The first micro:bit: an nRF51822, whose UART goes to the USB socket at 115200 baud.

use nrf51_hal::Clocks;
use nrf51_hal::gpio::{Level, p0};
use nrf51_hal::pac::{Peripherals, TIMER0, UART0};
use nrf51_hal::uart::{Baudrate, Parity, Pins, Uart};

/// The timer runs at the processor's clock rate.
#[cfg(not(qemu))]
pub(crate) const TICKS_PER_SECOND: u32 = nrf51_hal::clocks::HFCLK_FREQ;

pub(super) type Port = Uart<UART0>;

pub(super) fn start() -> Port {
    // SAFETY: this runs once, and nothing else takes them.
    let chip = unsafe { Peripherals::steal() };
    // The internal oscillator is too inaccurate for a UART.
    Clocks::new(chip.CLOCK).enable_ext_hfosc();
    let pins = p0::Parts::new(chip.GPIO);
    let pins = Pins {
        txd: pins.p0_24.into_push_pull_output(Level::High).degrade(),
        rxd: pins.p0_25.into_floating_input().degrade(),
        cts: None,
        rts: None,
    };
    let port = Uart::new(chip.UART0, pins, Parity::EXCLUDED, Baudrate::BAUD115200);
    // The HAL waits on a byte that it wrote before it enabled the UART, and QEMU drops that byte.
    // SAFETY: it only says that the UART is free to send.
    unsafe { (*UART0::ptr()).events_txdrdy.write(|event| event.bits(1)) };

    // Started after the receiver, the timer also wakes QEMU to deliver input that is waiting.
    chip.TIMER0.bitmode.write(|mode| mode.bitmode()._32bit());
    // SAFETY: every value up to 9 is a prescaler.
    chip.TIMER0.prescaler.write(|scale| unsafe { scale.prescaler().bits(0) });
    // SAFETY: writing 1 is how a task is started.
    chip.TIMER0.tasks_start.write(|task| unsafe { task.bits(1) });
    port
}

#[inline(always)]
pub(crate) fn ticks() -> u32 {
    // SAFETY: after `start` nothing else uses the timer.
    let timer = unsafe { &*TIMER0::ptr() };
    // SAFETY: writing 1 is how a task is started.
    timer.tasks_capture[0].write(|task| unsafe { task.bits(1) });
    timer.cc[0].read().bits()
}
