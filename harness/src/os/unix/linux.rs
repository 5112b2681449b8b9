//! The Linux-specific parts of the keeper.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, io};

use rustix::process::{self, Pid, Resource, Rlimit, Signal};

use super::usage;

pub(crate) const EXAMPLE_PORT: &str = "/dev/ttyACM0";
pub(super) const MAX_DESCRIPTORS: u64 = 65_536;
/// The shortest interval between checks of a bot's usage.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// This bounds the time of a check, however fast a bot forks.
const MAX_THREADS_SEEN: usize = 4096;

/// Returns a path to this program that still works after a new build has replaced its file.
pub(super) fn own_program() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// Makes this process a subreaper, so that it adopts every orphaned descendant, even after `setsid`.
pub(super) fn adopt_orphans() -> io::Result<()> {
    Ok(process::set_child_subreaper(Some(process::getpid()))?)
}

/// Applies the memory limit. It runs between `fork` and `exec`, so it makes only system calls.
pub(super) fn confine(memory_mb: u32) -> io::Result<()> {
    if memory_mb > 0 {
        // RLIMIT_AS would count address space that Java and Node reserve and never use.
        let ceiling = process::getrlimit(Resource::Data).maximum.unwrap_or(u64::MAX);
        let bytes = Some((u64::from(memory_mb) << 20).min(ceiling));
        process::setrlimit(Resource::Data, Rlimit { current: bytes, maximum: bytes })?;
    }
    // This kills the bot even if the keeper gets SIGKILL.
    Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?)
}

pub(super) fn exceeds_memory_limit(memory_mb: u32) -> bool {
    usage::memory_exceeds(&usage::processes(MAX_THREADS_SEEN), u64::from(memory_mb) << 20)
}

/// Returns the descendants that would never become our children: none, since orphans are adopted.
pub(super) fn escaped_descendants() -> Vec<Pid> {
    Vec::new()
}

/// Returns our children. Their ids cannot be reused until we reap them, so they are safe to signal.
pub(super) fn children() -> Vec<Pid> {
    let own = process::getpid();
    children_of(own, &[format!("/proc/self/task/{own}").into()])
}

/// Returns the children of a process that has these `threads`.
pub(super) fn children_of(process: Pid, threads: &[PathBuf]) -> Vec<Pid> {
    static ARE_LISTED: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    let ids = match *ARE_LISTED {
        true => threads.iter().flat_map(|it| fs::read_to_string(it.join("children"))).collect(),
        false => scan_for_children(&process.to_string()),
    };
    ids.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}

/// Scans `/proc` for a process's children, for kernels without `/proc/PID/task/TID/children`.
fn scan_for_children(parent: &str) -> String {
    let child_id = |entry: fs::DirEntry| {
        let stat = fs::read(entry.path().join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let its_parent = stat.rsplit_once(')')?.1.split_whitespace().nth(1)?;
        (its_parent == parent).then(|| format!("{} ", entry.file_name().display()))
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child_id).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_scan_finds_a_child() {
        let mut child = std::process::Command::new("sleep").arg("60").spawn().unwrap();
        let found = super::scan_for_children(&std::process::id().to_string());
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(found.split_whitespace().any(|id| id == child.id().to_string()), "{found}");
    }
}
