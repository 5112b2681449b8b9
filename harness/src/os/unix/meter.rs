//! Reads the scheduler's statistics for a bot's threads. Only Linux has them, in `/proc`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use crate::os::ProcessorTime;
use crate::util::processors;

/// This bounds the time of a sample, however fast a bot forks.
const MAX_THREADS: usize = 512;

static PROCESSORS: LazyLock<u32> = LazyLock::new(|| processors().get() as u32);

/// A thread's total time on a processor and in the run queue.
#[derive(Clone, Copy, Default, PartialEq)]
struct Times {
    running: Duration,
    queued: Duration,
}

impl Times {
    fn of(thread: &Path) -> Option<Self> {
        let figures = fs::read_to_string(thread.join("schedstat")).ok()?;
        let mut times = figures.split(' ').map(|figure| figure.parse().map(Duration::from_nanos));
        Some(Self { running: times.next()?.ok()?, queued: times.next()?.ok()? })
    }

    fn of_this_thread() -> Option<Self> {
        Self::of("/proc/thread-self".as_ref())
    }
}

/// Returns whether the kernel reports time in the run queue. Some kernels give only zeros.
pub(crate) fn reports_wait_time() -> bool {
    static REPORTS: LazyLock<bool> = LazyLock::new(|| {
        // The figures are updated when a thread leaves its processor.
        std::thread::sleep(Duration::from_micros(1));
        let lists_children = Path::new("/proc/thread-self/children").exists();
        lists_children && Times::of_this_thread().is_some_and(|times| times != Times::default())
    });
    *REPORTS
}

/// Samples the descendants of one keeper, and the harness thread that talks to them.
pub(super) struct Meter {
    keeper: u32,
    threads: HashMap<PathBuf, Times>,
    harness: Times,
}

impl Meter {
    pub(super) fn new(keeper: u32) -> Self {
        Self {
            keeper,
            threads: HashMap::new(),
            harness: Times::of_this_thread().unwrap_or_default(),
        }
    }

    /// Returns the statistics since the last sample.
    pub(super) fn read(&mut self) -> ProcessorTime {
        let mut sample = ProcessorTime::default();
        let mut all_running = Duration::ZERO;
        let before = std::mem::take(&mut self.threads);
        for thread in self.list_threads() {
            let Some(now) = Times::of(&thread) else { continue };
            let before = before.get(&thread).copied().unwrap_or_default();
            let running = now.running.saturating_sub(before.running);
            all_running += running;
            sample.busy = sample.busy.max(running);
            sample.queued += now.queued.saturating_sub(before.queued);
            match state(&thread) {
                // The kernel counts a wait only once it is over.
                Some('R') => sample.is_queued |= now == before,
                Some('T' | 't') => sample.is_stopped = true,
                _ => {}
            }
            self.threads.insert(thread, now);
        }
        sample.busy = sample.busy.max(all_running / *PROCESSORS);
        sample.is_queued &= all_running.is_zero() && reports_wait_time();
        let harness = Times::of_this_thread().unwrap_or_default();
        sample.harness_queued = harness.queued.saturating_sub(self.harness.queued);
        self.harness = harness;
        sample
    }

    /// Returns whether any thread is blocked reading a pipe, or `None` if the kernel does not say.
    pub(super) fn awaits_input(&self) -> Option<bool> {
        let places =
            self.list_threads().into_iter().map(|thread| fs::read_to_string(thread.join("wchan")));
        let named = Vec::from_iter(places.flatten().filter(|place| place != "0"));
        (!named.is_empty()).then(|| named.iter().any(|place| place.contains("pipe_")))
    }

    fn list_threads(&self) -> Vec<PathBuf> {
        let mut threads = Vec::new();
        let mut processes = vec![self.keeper.to_string()];
        while let Some(process) = processes.pop().filter(|_| threads.len() < MAX_THREADS) {
            let entries =
                fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
            for thread in entries.take(MAX_THREADS).map(|entry| entry.path()) {
                let children = fs::read_to_string(thread.join("children")).unwrap_or_default();
                processes.extend(children.split_whitespace().map(String::from));
                threads.push(thread);
            }
        }
        threads
    }
}

fn state(thread: &Path) -> Option<char> {
    let stat = fs::read(thread.join("stat")).ok()?;
    // The state follows the name, which is in parentheses and may hold any byte.
    stat.rsplit(|&byte| byte == b')').next()?.get(1).map(|&state| state.into())
}
