//! Linux and macOS. What differs between them is in `linux` and `macos`.
//!
//! Each bot runs under a keeper: a second copy of this program that adopts whatever the bot forks,
//! reports the bot's exit, and kills the whole tree when its socket to the harness closes. That
//! happens however the harness ends, so the harness needs no signal handler. The keeper is not in
//! the data path: the bot's pipes lead straight to the harness.

mod exit;
mod files;
mod keeper;
#[cfg(not(target_os = "macos"))]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod meter;
mod pause;
mod process;
pub(crate) mod shell;
mod terminal;
mod tree;
#[cfg(not(target_os = "macos"))]
pub(super) mod usage;

pub(crate) use exit::Exit;
pub(crate) use files::{
    check_new_path, find_program, is_executable, lock_for_writing, make_executable, make_private,
};
pub(crate) use keeper::run_if_asked as run_keeper_if_asked;
pub(crate) use kernel::EXAMPLE_PORT;
#[cfg(not(target_os = "macos"))]
use linux as kernel;
#[cfg(target_os = "macos")]
use macos as kernel;
pub(crate) use meter::reports_wait_time;
pub(crate) use process::Process;
pub(super) use terminal::{
    PORT_WRITE_TIMEOUT, detach, has_desktop, interrupt, is_in_background, let_children_outlive_us,
    lock_port, on_fatal_signal, port_error, read_port,
};
pub(crate) use terminal::{PortId, port_path};

/// Raises the soft limit on open files to the hard limit, up to `MAX_DESCRIPTORS`.
pub(crate) fn raise_open_file_limit() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let current = current
        .map(|current| current.max(maximum.unwrap_or(u64::MAX).min(kernel::MAX_DESCRIPTORS)));
    let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
}

fn timespec(duration: std::time::Duration) -> rustix::event::Timespec {
    rustix::event::Timespec {
        tv_sec: duration.as_secs() as _,
        tv_nsec: duration.subsec_nanos() as _,
    }
}
