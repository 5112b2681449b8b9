//! The Windows-specific parts of consoles and serial ports.

use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, io};

use serial2::SerialPort;
use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, STATUS_CONTROL_C_EXIT,
};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;
use windows_sys::core::BOOL;

use super::succeeded;
use crate::os::PortError;

pub(crate) const EXAMPLE_PORT: &str = "COM3";
/// A write blocks until its bytes are sent, and zero would mean no timeout.
pub(crate) const PORT_WRITE_TIMEOUT: Duration = Duration::from_millis(500);

static CLEANUP: OnceLock<fn()> = OnceLock::new();

/// Runs `cleanup` when Ctrl-C, Ctrl-Break or the window's closing is about to end the process.
pub(crate) fn on_fatal_signal(cleanup: fn()) -> io::Result<()> {
    CLEANUP.get_or_init(|| cleanup);
    // SAFETY: the handler has the right signature, and lives as long as the process.
    succeeded(unsafe { SetConsoleCtrlHandler(Some(run_cleanup), 1) })
}

extern "system" fn run_cleanup(_event: u32) -> BOOL {
    CLEANUP.get().inspect(|cleanup| cleanup());
    0
}

/// Does what Ctrl-C does outside raw mode.
pub(crate) fn interrupt() {
    CLEANUP.get().inspect(|cleanup| cleanup());
    process::exit(STATUS_CONTROL_C_EXIT);
}

pub(crate) fn is_in_background() -> bool {
    false
}

/// Detaches a command, so that a later Ctrl-C does not reach it.
pub(crate) fn detach(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

pub(crate) fn has_desktop() -> bool {
    env::var_os("SSH_CONNECTION").is_none()
}

/// Normalizes a port's name to the form `COM3`.
pub(crate) fn port_path(name: &str, _folder: &Path) -> PathBuf {
    name.trim_start_matches(['\\', '/', '.']).trim_end_matches(':').to_uppercase().into()
}

/// Does nothing, since a port's driver lets only one program open it.
pub(crate) fn lock_port<P>(_: P) -> io::Result<()> {
    Ok(())
}

/// Reads pending bytes, or else waits for one. Windows can do both in one call, but Wine ignores
/// that timeout.
pub(crate) fn read_port(
    port: &mut SerialPort,
    buffer: &mut [u8],
    timeout: Duration,
) -> io::Result<usize> {
    let read = |interval, total, buffer: &mut [u8]| {
        let mut timeouts = port.get_windows_timeouts()?;
        timeouts.read_interval_timeout = interval;
        timeouts.read_total_timeout_multiplier = 0;
        timeouts.read_total_timeout_constant = total;
        port.set_windows_timeouts(&timeouts)?;
        port.read(buffer)
    };
    match read(u32::MAX, 0, buffer) {
        Err(error) if error.kind() == io::ErrorKind::TimedOut && !timeout.is_zero() => {
            read(0, timeout.as_micros().div_ceil(1000) as u32, &mut buffer[..1])
        }
        at_once => at_once,
    }
}

/// Maps the errors that mean that another program holds the port.
pub(crate) fn port_error(error: &io::Error) -> Option<PortError> {
    let code = error.raw_os_error()?.cast_unsigned();
    matches!(code, ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION).then_some(PortError::Held)
}

/// The number of a COM port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PortId(u32);

impl PortId {
    pub(crate) fn of(path: &Path) -> Result<Self, PortError> {
        let number = path.to_str().and_then(|name| name.strip_prefix("COM")?.parse().ok());
        number.map(Self).ok_or(PortError::NoTerminal)
    }
}
