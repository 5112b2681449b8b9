//! A serial port. No call here blocks past its timeout.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serial2::{KeepSettings, SerialPort};

pub(crate) use super::system::EXAMPLE_PORT;
use super::{Interest, system};
use crate::util::text;

const READ_SIZE: usize = 4 << 10;
/// The longest wait while there are bytes to send, since a port can be polled in only one direction.
const SENDING_POLL: Duration = Duration::from_millis(2);
const MAX_POLL: Duration = Duration::from_secs(60);

/// Displays the serial ports of this computer, as advice.
pub(crate) struct AvailablePorts;

impl fmt::Display for AvailablePorts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ports = SerialPort::available_ports().unwrap_or_default();
        ports.sort();
        let seat = |port: &PathBuf| format!("serial:{}", text::path(port));
        match Vec::from_iter(ports.iter().map(seat)).join(", ") {
            seats if seats.is_empty() => write!(
                f,
                "this computer has no serial port. Plug the board in with a cable that carries \
                 data, and it appears as a port such as serial:{EXAMPLE_PORT}"
            ),
            seats => {
                write!(f, "plug the board in, or give one of the ports that are here: {seats}")
            }
        }
    }
}

/// Why a port cannot be used, and the fix.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PortError {
    #[error("there is no such device; {AvailablePorts}")]
    Missing,
    #[error("it is not a terminal device; {AvailablePorts}")]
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
        system::port_error(&error).unwrap_or_else(|| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Self::Missing,
            ErrorKind::PermissionDenied => Self::Forbidden,
            ErrorKind::ResourceBusy | ErrorKind::WouldBlock => Self::Held,
            _ => Self::Other(error),
        })
    }
}

/// A serial port, locked against other runs while it is open. The default value is closed.
#[derive(Debug, Default)]
pub(crate) struct Port {
    line: Option<SerialPort>,
    /// The most bytes per write, a tenth of a second's worth, since a write blocks on Windows.
    write_size: usize,
}

impl Port {
    pub(crate) fn open(path: &Path, baud: u32) -> Result<Self, PortError> {
        // Keep the settings until we have the lock, since another run may be using the port.
        let mut port = SerialPort::open(path, KeepSettings)?;
        system::lock_port(&port)?;
        port.set_write_timeout(system::PORT_WRITE_TIMEOUT)?;
        let mut port = Self { line: Some(port), write_size: 0 };
        port.set_baud(baud)?;
        Ok(port)
    }

    /// Puts the port in raw mode at this baud rate.
    pub(crate) fn set_baud(&mut self, baud: u32) -> Result<(), PortError> {
        let port = self.line.as_mut().ok_or(PortError::Missing)?;
        let mut settings = port.get_configuration()?;
        settings.set_raw();
        let set = settings.set_baud_rate(baud).and_then(|()| port.set_configuration(&settings));
        set.map_err(|_| PortError::Baud(baud))?;
        // Many USB boards are silent without these, and Windows leaves them off. Not every port has them.
        let _ = port.set_dtr(true).and_then(|()| port.set_rts(true));
        self.write_size = (baud as usize).div_ceil(100);
        Ok(())
    }

    /// Returns whether the port is closed, as it is once it has been unplugged.
    pub(crate) fn is_closed(&self) -> bool {
        self.line.is_none()
    }

    /// Writes what fits, and returns the byte count. A closed port discards everything.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> usize {
        let part = &bytes[..bytes.len().min(self.write_size)];
        self.transfer(|port| port.write(part)).unwrap_or(bytes.len())
    }

    /// Waits for input or `timeout`, and appends what was received.
    pub(crate) fn wait(
        &mut self,
        interest: Interest,
        timeout: Option<Duration>,
        inbox: &mut Vec<u8>,
    ) {
        let longest = if interest.stdin { SENDING_POLL } else { MAX_POLL };
        let timeout = timeout.map_or(longest, |timeout| timeout.min(longest));
        if !interest.stdout {
            return std::thread::sleep(timeout);
        }
        let mut chunk = [0; READ_SIZE];
        let read = |port: &mut SerialPort| system::read_port(port, &mut chunk, timeout);
        let length = self.transfer(read).unwrap_or(0);
        inbox.extend(&chunk[..length]);
    }

    pub(crate) fn discard_input(&mut self) {
        self.line.take_if(|port| port.discard_input_buffer().is_err());
    }

    pub(crate) fn discard_output(&mut self) {
        self.line.take_if(|port| port.discard_output_buffer().is_err());
    }

    /// Runs a read or write, and returns the byte count, or `None` if the port is gone.
    fn transfer(
        &mut self,
        call: impl FnOnce(&mut SerialPort) -> io::Result<usize>,
    ) -> Option<usize> {
        match call(self.line.as_mut()?).map_err(|error| error.kind()) {
            Ok(length @ 1..) => return Some(length),
            Err(ErrorKind::TimedOut | ErrorKind::Interrupted) => return Some(0),
            // On macOS, `poll` may return at once for a device that has nothing.
            Err(ErrorKind::WouldBlock) => {
                std::thread::sleep(SENDING_POLL);
                return Some(0);
            }
            Ok(0) | Err(_) => self.line = None,
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Root is never refused, so a real port cannot always show this.
    #[test]
    fn a_lack_of_permission_names_the_usual_group() {
        let refusal = io::Error::from(ErrorKind::PermissionDenied);
        assert!(PortError::from(refusal).to_string().contains("`dialout`"));
    }
}
