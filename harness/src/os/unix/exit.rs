//! How a bot's process ended.

use std::{fmt, io};

use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGTERM, SIGXFSZ};
use signal_hook::low_level::signal_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Exit {
    Status(i32),
    Signal(i32),
    /// The process could not be started, with this `errno`.
    SpawnFailed(i32),
    /// The keeper killed the process for exceeding a limit, as with the next two.
    OutOfMemory,
    TooManyProcesses,
    TooMuchOnDisk,
    /// The keeper went away without a report.
    Unknown,
}

impl Exit {
    /// Returns whether the process ended as it would when a machine or a batch job is stopped.
    pub(crate) fn may_be_a_shutdown(self) -> bool {
        let stops = |signal| [SIGHUP, SIGINT, SIGKILL, SIGTERM].contains(&signal);
        match self {
            // A shell, bubblewrap or Java reports signal N as status 128 + N.
            Self::Status(status) => stops(status - 128),
            Self::Signal(signal) => stops(signal),
            other => other == Self::Unknown,
        }
    }

    /// Returns whether a signal ended the process, as for a bad pointer.
    pub(crate) fn is_a_crash(self) -> bool {
        matches!(self, Self::Signal(_))
    }

    /// Returns the fix, if the exit alone implies one.
    pub(crate) fn fix(self) -> Option<&'static str> {
        match self {
            Self::OutOfMemory => Some("use less, or raise --memory-mb"),
            Self::TooManyProcesses => Some("start fewer, and wait for each to end"),
            Self::TooMuchOnDisk | Self::Signal(SIGXFSZ) => Some(
                "write less; in a sandbox a bot has 64 MiB for each game and a build 2 GiB, in folders that can be listed",
            ),
            Self::SpawnFailed(errno) => Some(match io::Error::from_raw_os_error(errno).kind() {
                io::ErrorKind::NotFound => "check that the program on its `#!` line exists",
                io::ErrorKind::PermissionDenied => "make it executable with `chmod +x`",
                _ => "build it for this machine, or give it a `#!` line",
            }),
            _ => None,
        }
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Status(status) => write!(f, "exited with status {status}"),
            Self::Signal(signal) => match signal_name(signal) {
                Some(name) => write!(f, "was killed by {name}"),
                None => write!(f, "was killed by signal {signal}"),
            },
            Self::SpawnFailed(errno) => {
                write!(f, "could not be started: {}", io::Error::from_raw_os_error(errno))
            }
            Self::OutOfMemory => f.write_str("was killed for its use of memory"),
            Self::TooManyProcesses => {
                f.write_str("was killed for its number of processes and threads")
            }
            Self::TooMuchOnDisk => {
                f.write_str("was killed for the size of the files that it wrote")
            }
            Self::Unknown => f.write_str("was killed along with the process that watched it"),
        }
    }
}
