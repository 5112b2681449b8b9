//! The Unix-specific parts of terminals and serial ports: signals, job control and locks.

use std::os::fd::AsFd;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, io, thread};

use rustix::fs::{FlockOperation, flock};
use rustix::io::Errno;
use serial2::SerialPort;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, raise};

use crate::os::PortError;

/// How long a blocked terminal may delay the exit after a signal.
const CLEANUP_TIMEOUT: Duration = Duration::from_millis(300);

/// A write takes what fits in the driver's buffer, and does not wait.
pub(crate) const PORT_WRITE_TIMEOUT: Duration = Duration::ZERO;

/// Runs `cleanup` when a signal is about to end the process. The handler stays installed, because
/// removing it would leave the signal ignored.
pub(crate) fn on_fatal_signal(cleanup: fn()) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let answer = move |signal| {
        let (done, is_done) = mpsc::channel();
        let _ = thread::Builder::new().spawn(move || {
            cleanup();
            done.send(())
        });
        let _ = is_done.recv_timeout(CLEANUP_TIMEOUT);
        let _ = emulate_default_handler(signal);
    };
    thread::Builder::new().spawn(move || signals.forever().for_each(answer)).map(drop)
}

/// Does what Ctrl-C does outside raw mode.
pub(crate) fn interrupt() {
    let _ = raise(SIGINT);
}

pub(crate) fn is_in_background() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group != rustix::process::getpgrp())
}

/// Detaches a command, so that a later Ctrl-C does not reach it.
pub(crate) fn detach(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Does nothing, since children outlive their parent on Unix.
pub(crate) fn let_children_outlive_us() {}

pub(crate) fn has_desktop() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(target_os = "macos") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

pub(crate) fn port_path(name: &str, folder: &Path) -> PathBuf {
    folder.join(name)
}

pub(crate) fn lock_port(port: impl AsFd) -> io::Result<()> {
    Ok(flock(port, FlockOperation::NonBlockingLockExclusive)?)
}

pub(crate) fn read_port(
    port: &mut SerialPort,
    buffer: &mut [u8],
    timeout: Duration,
) -> io::Result<usize> {
    port.set_read_timeout(timeout)?;
    port.read(buffer)
}

/// Maps the errors for which `std` has no `ErrorKind`.
pub(crate) fn port_error(error: &io::Error) -> Option<PortError> {
    match Errno::from_io_error(error)? {
        Errno::NODEV | Errno::NXIO => Some(PortError::Missing),
        Errno::NOTTY => Some(PortError::NoTerminal),
        _ => None,
    }
}

/// Identifies a port, whatever path leads to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PortId(u64);

impl PortId {
    pub(crate) fn of(path: &Path) -> Result<Self, PortError> {
        let file = fs::metadata(path)?;
        file.file_type().is_char_device().then(|| Self(file.rdev())).ok_or(PortError::NoTerminal)
    }
}
