//! The first micro:bit: an nRF51822, whose UART goes to the USB port at 115200 baud.

use super::register::registers;

// SAFETY: these are the nRF51's registers, and none of these devices has access to memory.
registers! {
    unsafe u32;
    CRYSTAL_START = 0x4000_0000;
    UART_START_RX = 0x4000_2000;
    UART_START_TX = 0x4000_2008;
    UART_RECEIVED = 0x4000_2108;
    UART_SENT = 0x4000_211c;
    UART_ENABLE = 0x4000_2500;
    UART_TX_PIN = 0x4000_250c;
    UART_RX_PIN = 0x4000_2514;
    UART_RX = 0x4000_2518;
    UART_TX = 0x4000_251c;
    UART_BAUD = 0x4000_2524;
    TIMER_START = 0x4000_8000;
    TIMER_CAPTURE = 0x4000_8040;
    TIMER_WIDTH = 0x4000_8508;
    TIMER_PRESCALER = 0x4000_8510;
    TIMER_CAPTURED = 0x4000_8540;
    PINS_SET_HIGH = 0x5000_0508;
    PINS_SET_OUTPUT = 0x5000_0518;
    RX_PIN_MODE = 0x5000_0700 + 4 * RX_PIN as usize;
}

const TX_PIN: u32 = 24;
const RX_PIN: u32 = 25;
const INPUT: u32 = 0;
const BAUD_115200: u32 = 0x01d7_e000;
const ENABLED: u32 = 4;
const WIDTH_32_BITS: u32 = 3;

pub(crate) fn start() {
    CRYSTAL_START.write(1);
    PINS_SET_HIGH.write(1 << TX_PIN);
    PINS_SET_OUTPUT.write(1 << TX_PIN);
    RX_PIN_MODE.write(INPUT);
    UART_TX_PIN.write(TX_PIN);
    UART_RX_PIN.write(RX_PIN);
    UART_BAUD.write(BAUD_115200);
    UART_ENABLE.write(ENABLED);
    UART_START_TX.write(1);
    UART_START_RX.write(1);
    // Started after the receiver, the timer also wakes QEMU to deliver input that is waiting.
    TIMER_WIDTH.write(WIDTH_32_BITS);
    TIMER_PRESCALER.write(0);
    TIMER_START.write(1);
}

pub(crate) fn send(byte: u8) {
    UART_TX.write(byte.into());
    while UART_SENT.read() == 0 {}
    UART_SENT.write(0);
}

pub(crate) fn receive() -> u8 {
    while UART_RECEIVED.read() == 0 {}
    // Cleared first, since the read raises it again if another byte is waiting.
    UART_RECEIVED.write(0);
    UART_RX.read() as u8
}

/// At 16 MHz, as the processor runs.
#[inline(always)]
pub(crate) fn ticks() -> u32 {
    TIMER_CAPTURE.write(1);
    TIMER_CAPTURED.read()
}
