//! Windows 10 and later.
//!
//! Each bot runs in a job object, which holds all its descendants and kills them when the harness
//! closes it. That happens however the harness ends. The harness's ends of the pipes are
//! overlapped, so one thread waits on them all with a deadline.

#![expect(unsafe_code)]

mod exit;
mod files;
mod job;
mod pipe;
mod process;
mod programs;
pub(crate) mod shell;
mod terminal;

use std::io;
use std::os::windows::io::{FromRawHandle, OwnedHandle};
use std::process::ExitCode;

use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::core::BOOL;

pub(crate) use exit::Exit;
pub(crate) use files::{check_new_path, lock_for_writing, make_executable, make_private};
pub(super) use job::let_children_outlive_us;
pub(crate) use process::Process;
pub(crate) use programs::{find_program, is_executable};
pub(crate) use terminal::{EXAMPLE_PORT, PortId, port_path};
pub(super) use terminal::{
    PORT_WRITE_TIMEOUT, detach, has_desktop, interrupt, is_in_background, lock_port,
    on_fatal_signal, port_error, read_port,
};

/// Does nothing, since a process may already have millions of handles.
pub(crate) fn raise_open_file_limit() {}

/// Returns `None`, since a job object does a keeper's work.
pub(crate) fn run_keeper_if_asked() -> Option<ExitCode> {
    None
}

pub(crate) fn reports_wait_time() -> bool {
    false
}

fn succeeded(result: BOOL) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Takes ownership of a handle that a call has just returned.
///
/// # Safety
///
/// Unless it stands for failure, `handle` must be open and have no other owner.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the caller's promise.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
