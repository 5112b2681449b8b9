//! How a bot's process ended.

use std::{fmt, io};

use windows_sys::Win32::Foundation::{
    DBG_TERMINATE_PROCESS, STATUS_ACCESS_VIOLATION, STATUS_COMMITMENT_LIMIT, STATUS_CONTROL_C_EXIT,
    STATUS_DLL_INIT_FAILED_LOGOFF, STATUS_DLL_NOT_FOUND, STATUS_ENTRYPOINT_NOT_FOUND,
    STATUS_ILLEGAL_INSTRUCTION, STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_NO_MEMORY,
    STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// The process's exit code, or the code of the exception that ended it.
    Status(i32),
    /// The process could not be started, with this error code.
    SpawnFailed(i32),
    /// The process was killed, but did not exit in time.
    Unknown,
}

impl Exit {
    /// Returns whether the process ended as it would when the user signs out or the machine shuts down.
    pub(crate) fn may_be_a_shutdown(self) -> bool {
        matches!(
            self,
            Self::Status(
                STATUS_CONTROL_C_EXIT | DBG_TERMINATE_PROCESS | STATUS_DLL_INIT_FAILED_LOGOFF
            )
        )
    }

    /// Returns whether an exception ended the process, as for a bad pointer.
    pub(crate) fn is_a_crash(self) -> bool {
        matches!(self, Self::Status(status) if status as u32 >> 28 == 0xC)
    }

    /// Returns the fix, if the exit alone implies one.
    pub(crate) fn fix(self) -> Option<&'static str> {
        match self {
            Self::SpawnFailed(code) => Some(match io::Error::from_raw_os_error(code).kind() {
                io::ErrorKind::NotFound => "check that its program and its folder are still there",
                io::ErrorKind::PermissionDenied => "check that no antivirus or policy blocks it",
                _ => "build it for Windows on this machine",
            }),
            Self::Status(STATUS_DLL_NOT_FOUND | STATUS_ENTRYPOINT_NOT_FOUND) => {
                Some("put the DLLs that it needs beside it or on PATH, or build it with -static")
            }
            Self::Status(STATUS_NO_MEMORY | STATUS_COMMITMENT_LIMIT) => {
                Some("use less memory, or raise --memory-mb")
            }
            Self::Status(STATUS_STACK_OVERFLOW) => Some(
                "the stack is 1 or 2 MB here; search with a loop, and keep large arrays off the stack",
            ),
            _ => None,
        }
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Status(status) if self.is_a_crash() => {
                let cause = match status {
                    STATUS_ACCESS_VIOLATION => "an access violation",
                    STATUS_STACK_OVERFLOW => "a stack overflow",
                    STATUS_STACK_BUFFER_OVERRUN => "an abort",
                    STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero",
                    STATUS_ILLEGAL_INSTRUCTION => "an illegal instruction",
                    STATUS_DLL_NOT_FOUND | STATUS_ENTRYPOINT_NOT_FOUND => "a missing DLL",
                    STATUS_NO_MEMORY | STATUS_COMMITMENT_LIMIT => "a lack of memory",
                    STATUS_CONTROL_C_EXIT => "Ctrl-C",
                    _ => "an exception",
                };
                write!(f, "was ended by {cause} ({status:#X})")
            }
            Self::Status(status) => write!(f, "exited with status {status}"),
            Self::SpawnFailed(code) => {
                write!(f, "could not be started: {}", io::Error::from_raw_os_error(code))
            }
            Self::Unknown => f.write_str("was killed"),
        }
    }
}
