//! Measures the resources that a keeper's descendants use, from Linux's `/proc`.

use std::fs;
use std::path::{Path, PathBuf};

/// A process, as the folders of its threads in `/proc`.
pub(in crate::os) type Threads = Vec<PathBuf>;

/// Lists the descendants of this process, up to `max` threads in total.
pub(in crate::os) fn processes(max: usize) -> Vec<Threads> {
    let mut found = Vec::new();
    let mut count = 0;
    let mut pending = super::linux::children();
    while let Some(process) = pending.pop().filter(|_| count < max) {
        let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
        let threads = Vec::from_iter(threads.take(max).map(|entry| entry.path()));
        pending.extend(super::linux::children_of(process, &threads));
        count += threads.len();
        found.push(threads);
    }
    found
}

/// Returns whether the processes together use more than `limit` bytes, not counting file-backed pages.
pub(super) fn memory_exceeds(processes: &[Threads], limit: u64) -> bool {
    let resident = |threads: &Threads| sum(threads, "status", ["RssAnon", "RssShmem", "VmSwap"]);
    // This counts shared pages only once, but is far slower.
    let shared_out = |threads: &Threads| {
        sum(threads, "smaps_rollup", ["Pss_Anon", "Pss_Shmem", "SwapPss"])
            .or_else(|| resident(threads))
    };
    processes.iter().filter_map(resident).sum::<u64>() > limit
        && processes.iter().filter_map(shared_out).sum::<u64>() > limit
}

/// Returns the sum in bytes of these `keys` in `file`, from the first thread that is still alive.
fn sum(threads: &Threads, file: &str, keys: [&str; 3]) -> Option<u64> {
    let of_thread = |thread: &PathBuf| {
        let figures = fs::read(thread.join(file)).ok()?;
        let figures = String::from_utf8_lossy(&figures);
        let bytes = |key: &str| {
            let value =
                figures.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(':'))?;
            Some(value.trim().strip_suffix(" kB")?.parse::<u64>().ok()? << 10)
        };
        keys.into_iter().map(bytes).sum()
    };
    threads.iter().find_map(of_thread)
}

/// Returns the size of the deleted files that the processes still hold open.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(in crate::os) fn bytes_in_deleted_files(processes: &[Threads]) -> u64 {
    use std::os::unix::fs::MetadataExt;
    let open = |thread: &Path| fs::read_dir(thread.join("fd")).into_iter().flatten().flatten();
    let files = processes.iter().filter_map(|threads| threads.last()).flat_map(|it| open(it));
    let files = files.filter_map(|file| fs::metadata(file.path()).ok());
    let deleted = files.filter(|file| file.is_file() && file.nlink() == 0);
    let sizes =
        std::collections::HashMap::<_, _>::from_iter(deleted.map(|it| (it.ino(), it.blocks())));
    sizes.values().sum::<u64>() * 512
}
