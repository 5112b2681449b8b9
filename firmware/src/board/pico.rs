//! The Raspberry Pi Pico: an RP2040, which is a serial device on its own USB socket.

#[path = "pico_flash.rs"]
mod flash;

use core::cell::RefCell;
use core::convert::Infallible;

use cortex_m::interrupt::{self, Mutex};
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::exception;
use embedded_io::{ErrorType, Read, Write};
use rp2040_hal::usb::UsbBus;
use rp2040_hal::{Clock, Timer, Watchdog, clocks, pac};
use usb_device::bus::UsbBusAllocator;
use usb_device::prelude::*;
use usbd_serial::{SerialPort, USB_CLASS_CDC};

pub(crate) const TICKS_PER_SECOND: u32 = 1_000_000;

const CRYSTAL_HERTZ: u32 = 12_000_000;
const POLLS_PER_SECOND: u32 = 1000;
/// The test ID of pid.codes. A device that is distributed needs its own.
const USB_ID: UsbVidPid = UsbVidPid(0x1209, 0x0001);

// SAFETY: the linker script puts nothing else in this section.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT_LOADER: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

type Device = UsbDevice<'static, UsbBus>;
type Serial = SerialPort<'static, UsbBus>;

static USB: Mutex<RefCell<Option<(Device, Serial)>>> = Mutex::new(RefCell::new(None));

pub(super) struct Port;

pub(super) fn start() -> Port {
    // SAFETY: no interrupt is enabled yet, and the other core is never started.
    let serial_number = hex(unsafe { flash::unique_id() });
    let mut chip = pac::Peripherals::take().expect("this runs once");
    let clocks = clocks::init_clocks_and_plls(
        CRYSTAL_HERTZ,
        chip.XOSC,
        chip.CLOCKS,
        chip.PLL_SYS,
        chip.PLL_USB,
        &mut chip.RESETS,
        &mut Watchdog::new(chip.WATCHDOG),
    );
    let Ok(clocks) = clocks else { panic!("the clocks do not start") };
    Timer::new(chip.TIMER, &mut chip.RESETS, &clocks);

    let (registers, memory) = (chip.USBCTRL_REGS, chip.USBCTRL_DPRAM);
    let bus = UsbBus::new(registers, memory, clocks.usb_clock, true, &mut chip.RESETS);
    let bus = cortex_m::singleton!(: UsbBusAllocator<UsbBus> = UsbBusAllocator::new(bus));
    let bus = bus.expect("this runs once");
    let serial = SerialPort::new(bus);
    let strings = StringDescriptors::default().product("Explorandum").serial_number(serial_number);
    let device = UsbDeviceBuilder::new(bus, USB_ID)
        .device_class(USB_CLASS_CDC)
        .strings(&[strings])
        // With smaller packets, Windows needs answers within microseconds.
        .and_then(|device| device.max_packet_size_0(64))
        .expect("the description is valid")
        .build();
    interrupt::free(|lock| USB.borrow(lock).replace(Some((device, serial))));

    let mut alarm = pac::CorePeripherals::take().expect("this runs once").SYST;
    alarm.set_clock_source(SystClkSource::Core);
    alarm.set_reload(clocks.system_clock.freq().to_Hz() / POLLS_PER_SECOND - 1);
    alarm.clear_current();
    alarm.enable_interrupt();
    alarm.enable_counter();
    Port
}

/// Writes the ID as the Pico SDK does, in 16 capital digits.
fn hex(id: u64) -> &'static str {
    let text = cortex_m::singleton!(: [u8; 16] = [0; 16]).expect("this runs once");
    for (place, digit) in text.iter_mut().rev().enumerate() {
        *digit = b"0123456789ABCDEF"[(id >> (4 * place)) as usize % 16];
    }
    // SAFETY: the digits are ASCII.
    unsafe { str::from_utf8_unchecked(text) }
}

pub(crate) fn ticks() -> u32 {
    // SAFETY: reading the raw count changes nothing.
    unsafe { pac::TIMER::steal() }.timerawl().read().bits()
}

/// Polls USB while a program computes. USB's own interrupt would not do: it stays raised for as
/// long as input is unread.
#[exception]
fn SysTick() {
    poll(|_| Ok(()));
}

fn poll<T>(transfer: impl FnOnce(&mut Serial) -> usb_device::Result<T>) -> Option<T> {
    interrupt::free(|lock| {
        let mut usb = USB.borrow(lock).try_borrow_mut().ok()?;
        let (device, serial) = usb.as_mut()?;
        device.poll(&mut [serial]);
        let is_connected = device.state() == UsbDeviceState::Configured;
        is_connected.then(|| transfer(serial).ok())?
    })
}

fn until_done<T>(mut transfer: impl FnMut(&mut Serial) -> usb_device::Result<T>) -> T {
    loop {
        if let Some(result) = poll(&mut transfer) {
            return result;
        }
    }
}

impl ErrorType for Port {
    type Error = Infallible;
}

impl Read for Port {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, Infallible> {
        Ok(if bytes.is_empty() { 0 } else { until_done(|serial| serial.read(bytes)) })
    }
}

impl Write for Port {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        Ok(if bytes.is_empty() { 0 } else { until_done(|serial| serial.write(bytes)) })
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        until_done(Serial::flush);
        Ok(())
    }
}
