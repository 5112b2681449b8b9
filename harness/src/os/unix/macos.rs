//! The macOS-specific parts of the keeper. macOS has no subreapers and enforces no memory limit.
//!
//! The keeper leads a session, so it finds descendants by their session and by their parents. It
//! cannot find one that has left both.

#![expect(unsafe_code)]

use std::collections::HashSet;
use std::ffi::{c_int, c_void};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, io, mem};

use rustix::process::{self, Pid};

pub(crate) const EXAMPLE_PORT: &str = "/dev/cu.usbmodem1101";
/// `OPEN_MAX`, past which `setrlimit` may refuse.
pub(super) const MAX_DESCRIPTORS: u64 = 10_240;
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// This is more than `kern.maxproc` allows.
const MAX_PROCESSES: usize = 1 << 16;

pub(super) fn own_program() -> io::Result<PathBuf> {
    env::current_exe()
}

pub(super) fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

/// Does nothing: `RLIMIT_DATA` counts address space here, and `setrlimit` refuses less than is in use.
pub(super) fn confine(_memory_mb: u32) -> io::Result<()> {
    Ok(())
}

/// Returns whether the descendants' total memory, as Activity Monitor counts it, exceeds the limit.
pub(super) fn exceeds_memory_limit(memory_mb: u32) -> bool {
    with_descendants(children()).into_iter().map(footprint).sum::<u64>()
        > u64::from(memory_mb) << 20
}

/// Returns the descendants that may never become children.
pub(super) fn escaped_descendants() -> Vec<Pid> {
    let keeper = process::getpid();
    // SAFETY: `listed` gives a buffer and its size in bytes.
    let mut members = listed(|buffer, bytes| unsafe { libc::proc_listallpids(buffer, bytes) });
    members.retain(|&member| member != keeper && process::getsid(Some(member)) == Ok(keeper));
    with_descendants(members)
}

pub(super) fn children() -> Vec<Pid> {
    children_of(process::getpid())
}

fn children_of(parent: Pid) -> Vec<Pid> {
    // SAFETY: `listed` gives a buffer and its size in bytes.
    listed(|buffer, bytes| unsafe { libc::proc_listchildpids(parent.as_raw_pid(), buffer, bytes) })
}

fn with_descendants(mut unvisited: Vec<Pid>) -> Vec<Pid> {
    let mut found = HashSet::new();
    while let Some(process) = unvisited.pop().filter(|_| found.len() < MAX_PROCESSES) {
        if found.insert(process) {
            unvisited.extend(children_of(process));
        }
    }
    found.into_iter().collect()
}

/// Collects process ids from `list`, which takes a buffer and its size in bytes, and returns a count.
fn listed(list: impl FnOnce(*mut c_void, c_int) -> c_int) -> Vec<Pid> {
    let mut ids = vec![0; MAX_PROCESSES];
    let count = list(ids.as_mut_ptr().cast(), size_of_val(&ids[..]) as c_int);
    ids.into_iter().take(count.max(0) as usize).filter_map(Pid::from_raw).collect()
}

/// Returns a process's memory footprint, or zero if it is gone.
fn footprint(process: Pid) -> u64 {
    // SAFETY: it holds only integers, and is the structure that this flavour fills.
    unsafe {
        let mut usage: libc::rusage_info_v0 = mem::zeroed();
        libc::proc_pid_rusage(process.as_raw_pid(), libc::RUSAGE_INFO_V0, (&raw mut usage).cast());
        usage.ri_phys_footprint
    }
}
