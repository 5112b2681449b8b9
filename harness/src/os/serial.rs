//! A serial port. No call here blocks for longer than it is told to.

use std::os::fd::OwnedFd;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{FlockOperation, Mode, OFlags, flock};
use rustix::io::Errno;
use rustix::termios::{self, ControlModes, InputModes, OptionalActions, QueueSelector};

use super::{Interest, timespec};

const READ_SIZE: usize = 4 << 10;

/// Why a port cannot be used, and the fix.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PortError {
    #[error("there is no such device; plug it in, and look for its name in /dev/serial/by-id")]
    Missing,
    #[error("it is not a terminal device; give a serial port, such as /dev/ttyACM0")]
    NoTerminal,
    #[error(
        "permission denied; join the group that owns it, usually `dialout` or `uucp`, and log in again"
    )]
    Forbidden,
    #[error("another run or program holds it; wait for that to end, or close it")]
    Held,
    #[error("it cannot run at {0} baud; give the rate that its firmware uses")]
    Baud(u32),
    #[error("{0}; check its cable, and plug it in again")]
    Other(io::Error),
}

impl From<io::Error> for PortError {
    fn from(error: io::Error) -> Self {
        match Errno::from_io_error(&error) {
            Some(Errno::NOENT | Errno::NOTDIR | Errno::NODEV | Errno::NXIO) => Self::Missing,
            Some(Errno::NOTTY) => Self::NoTerminal,
            Some(Errno::ACCESS | Errno::PERM) => Self::Forbidden,
            Some(Errno::BUSY | Errno::WOULDBLOCK) => Self::Held,
            _ => Self::Other(error),
        }
    }
}

impl From<Errno> for PortError {
    fn from(errno: Errno) -> Self {
        io::Error::from(errno).into()
    }
}

/// The same for every path that leads to one port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PortId(u64);

impl PortId {
    pub(crate) fn of(path: &Path) -> Result<Self, PortError> {
        let file = fs::metadata(path)?;
        file.file_type().is_char_device().then(|| Self(file.rdev())).ok_or(PortError::NoTerminal)
    }
}

/// Locked against other runs while it is open. The default is a closed one.
#[derive(Debug, Default)]
pub(crate) struct Port(Option<OwnedFd>);

impl Port {
    pub(crate) fn open(path: &Path, baud: u32) -> Result<Self, PortError> {
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let port = rustix::fs::open(path, flags, Mode::empty())?;
        if !termios::isatty(&port) {
            return Err(PortError::NoTerminal);
        }
        // Before any setting changes under the run that holds it.
        flock(&port, FlockOperation::NonBlockingLockExclusive)?;
        make_raw_8n1(&port, baud)?;
        Ok(Self(Some(port)))
    }

    /// It closes when it is found to be unplugged.
    pub(crate) fn is_closed(&self) -> bool {
        self.0.is_none()
    }

    /// Writes what fits, and says how much that was. Once it is closed, everything fits.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> usize {
        match self.0.as_ref().map(|port| rustix::io::write(port, bytes)) {
            Some(Ok(written)) => written,
            Some(Err(Errno::AGAIN | Errno::INTR)) => 0,
            Some(Err(_)) | None => {
                self.0 = None;
                bytes.len()
            }
        }
    }

    /// Waits until something happens or `timeout` passes, and appends what came in.
    pub(crate) fn wait(
        &mut self,
        interest: Interest,
        timeout: Option<Duration>,
        buffer: &mut Vec<u8>,
    ) {
        let Some(port) = &self.0 else { return };
        let mut wanted = PollFlags::empty();
        wanted.set(PollFlags::IN, interest.stdout);
        wanted.set(PollFlags::OUT, interest.stdin);
        let mut events = [PollFd::new(port, wanted)];
        // An interrupted wait reports nothing, and the caller tries again.
        let _ = poll(&mut events, timeout.map(timespec).as_ref());
        let happened = events[0].revents();
        let has_read = happened.contains(PollFlags::IN) && self.read(buffer) > 0;
        if !has_read && happened.intersects(PollFlags::HUP | PollFlags::ERR | PollFlags::NVAL) {
            self.0 = None;
        }
    }

    /// Appends what has come in already, and says how much that was.
    pub(crate) fn read(&mut self, buffer: &mut Vec<u8>) -> usize {
        let Some(port) = &self.0 else { return 0 };
        buffer.reserve(READ_SIZE);
        match rustix::io::read(port, spare_capacity(buffer)) {
            Ok(length @ 1..) => return length,
            Err(Errno::AGAIN | Errno::INTR) => {}
            Ok(0) | Err(_) => self.0 = None,
        }
        0
    }

    pub(crate) fn discard_input(&mut self) {
        self.discard(QueueSelector::IFlush);
    }

    pub(crate) fn discard_output(&mut self) {
        self.discard(QueueSelector::OFlush);
    }

    fn discard(&mut self, queue: QueueSelector) {
        self.0.take_if(|port| termios::tcflush(port, queue) == Err(Errno::IO));
    }
}

fn make_raw_8n1(port: &OwnedFd, baud: u32) -> Result<(), PortError> {
    let mut modes = termios::tcgetattr(port)?;
    modes.make_raw();
    modes.input_modes -= InputModes::IXOFF | InputModes::IXANY;
    modes.control_modes -= ControlModes::CSTOPB | ControlModes::CRTSCTS;
    modes.control_modes |= ControlModes::CLOCAL | ControlModes::CREAD;
    let set = modes.set_speed(baud);
    match set.and_then(|()| termios::tcsetattr(port, OptionalActions::Now, &modes)) {
        Err(Errno::INVAL) => Err(PortError::Baud(baud)),
        outcome => Ok(outcome?),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Root is never refused, so a real port cannot always show this.
    #[test]
    fn a_lack_of_permission_names_the_usual_group() {
        assert!(PortError::from(Errno::ACCESS).to_string().contains("`dialout`"));
    }
}
