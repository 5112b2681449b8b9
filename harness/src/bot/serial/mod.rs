//! A bot on a serial line: `serial:PATH[@BAUD]`.

mod device;
mod handshake;
mod symptoms;
mod troubleshoot;
mod wire;

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use crate::bot::Entrant;
use crate::os;
use crate::util::text;
pub(crate) use device::{Device, Lease};
pub(super) use handshake::Handshake;
pub(super) use symptoms::Symptom;
pub(super) use troubleshoot::Troubleshooter;
pub(super) use wire::time_to_transmit;

const DEFAULT_BAUD: u32 = 115_200;
const BAUD_RATES: RangeInclusive<u32> = 50..=12_000_000;

/// Opens the device at `address`, and returns it with its default name.
pub(crate) fn open(address: &str, base: &Path) -> Result<(String, Arc<Device>)> {
    let (path, baud) = match address.rsplit_once('@') {
        Some((path, baud)) => (path, parse_baud(baud)?),
        None => (address, DEFAULT_BAUD),
    };
    ensure!(!path.is_empty(), "`serial:` names no device; {}", os::AvailablePorts);
    Ok((text::stem(path.as_ref()), Device::open(&os::port_path(path, base), baud)?))
}

fn parse_baud(rate: &str) -> Result<u32> {
    rate.parse().ok().filter(|baud| BAUD_RATES.contains(baud)).with_context(|| {
        let rate = text::quoted(rate);
        let least = BAUD_RATES.start();
        let max = BAUD_RATES.end();
        format!(
            "{rate} is not a baud rate; give a whole number from {least} to {max}, as in @115200"
        )
    })
}

/// Fails if two of these entrants, which may meet in a game, use the same device.
pub(crate) fn require_separate_devices<'a>(
    entrants: impl IntoIterator<Item = &'a Entrant>,
) -> Result<()> {
    let mut seen = Vec::new();
    for device in entrants.into_iter().filter_map(Entrant::device) {
        if seen.contains(&device.id) {
            bail!(
                "the device {} is in two seats of one game; name it once, or plug in a second board",
                text::path(&device.path)
            );
        }
        seen.push(device.id);
    }
    Ok(())
}
