//! A board on a serial port, which stays open for the whole run and is lent to one game at a time.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, PoisonError, Weak};
use std::{mem, thread};

use anyhow::{Result, anyhow, ensure};

use super::wire::{BOOT_TIME, Wire};
use crate::os::{Port, PortError, PortId};
use crate::util::parallel::lock;
use crate::util::text;

/// The open devices. Two entrants on one port share a device, since the port can be locked only once.
static OPEN_DEVICES: Mutex<Vec<Weak<Device>>> = Mutex::new(Vec::new());

#[derive(Debug)]
pub(crate) struct Device {
    pub(crate) path: PathBuf,
    pub(crate) baud: u32,
    pub(crate) id: PortId,
    queue: Mutex<Queue>,
    returned: Condvar,
}

/// A ticket lock. It must be fair, because `compare` takes results in order.
#[derive(Debug)]
struct Queue {
    next_ticket: u64,
    now_serving: u64,
    wire: Wire,
}

/// Exclusive use of a device for one game, until it is dropped.
pub(crate) struct Lease {
    pub(crate) device: Arc<Device>,
    pub(crate) wire: Wire,
    /// The error from reopening an unplugged device.
    pub(crate) reopen_error: Option<PortError>,
}

impl Device {
    pub(crate) fn open(path: &Path, baud: u32) -> Result<Arc<Self>> {
        let shown = text::path(path);
        let to_error = |error| anyhow!("cannot open {shown}: {error}");
        let id = PortId::of(path).map_err(to_error)?;
        let mut open = lock(&OPEN_DEVICES);
        if let Some(device) = open.iter().filter_map(Weak::upgrade).find(|open| open.id == id) {
            let first = device.baud;
            ensure!(first == baud, "{shown} is given at {first} and at {baud} baud; give one rate");
            return Ok(device);
        }
        let wire = Wire::new(Port::open(path, baud).map_err(to_error)?);
        let queue = Mutex::new(Queue { next_ticket: 0, now_serving: 0, wire });
        let device =
            Arc::new(Self { path: path.into(), baud, id, queue, returned: Condvar::new() });
        open.push(Arc::downgrade(&device));
        Ok(device)
    }

    /// Blocks until the device is free and has booted. An unplugged device is reopened.
    pub(crate) fn lease(self: &Arc<Self>) -> Lease {
        let mut wire = self.await_turn();
        wire.port.discard_input();
        let mut reopen_error = None;
        if wire.port.is_closed() {
            match Port::open(&self.path, self.baud) {
                Ok(port) => wire = Wire::new(port),
                Err(error) => reopen_error = Some(error),
            }
        }
        thread::sleep(BOOT_TIME.saturating_sub(wire.opened.map_or(BOOT_TIME, |at| at.elapsed())));
        Lease { device: self.clone(), wire, reopen_error }
    }

    fn await_turn(&self) -> Wire {
        let mut queue = lock(&self.queue);
        let ticket = queue.next_ticket;
        queue.next_ticket += 1;
        let served = self.returned.wait_while(queue, |queue| queue.now_serving != ticket);
        mem::take(&mut served.unwrap_or_else(PoisonError::into_inner).wire)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut queue = lock(&self.device.queue);
        queue.wire = mem::take(&mut self.wire);
        queue.now_serving += 1;
        self.device.returned.notify_all();
    }
}
