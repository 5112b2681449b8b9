//! What the scheduler has done with a bot's threads. Only Linux tells, in `/proc`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use crate::os::ProcessorTime;

/// So that a bot that forks without end cannot hold the harness up.
const MAX_THREADS: usize = 512;

static PROCESSORS: LazyLock<u32> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, |count| count.get() as u32));

/// A thread's time on a processor, and in the queue for one, since it began.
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

/// Whether the system says how long a process waits for a processor. A kernel may give only zeros.
pub(crate) fn reports_wait_time() -> bool {
    static REPORTS: LazyLock<bool> = LazyLock::new(|| {
        // The figures move when a thread leaves its processor.
        std::thread::sleep(Duration::from_micros(1));
        let lists_children = Path::new("/proc/thread-self/children").exists();
        lists_children && Times::of_this_thread().is_some_and(|times| times != Times::default())
    });
    *REPORTS
}

/// Follows the descendants of one keeper, for the thread that talks to them.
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

    /// What has happened since the last reading.
    pub(super) fn read(&mut self) -> ProcessorTime {
        let mut reading = ProcessorTime::default();
        let mut all_running = Duration::ZERO;
        let before = std::mem::take(&mut self.threads);
        for thread in self.list_threads() {
            let Some(now) = Times::of(&thread) else { continue };
            let before = before.get(&thread).copied().unwrap_or_default();
            let running = now.running.saturating_sub(before.running);
            all_running += running;
            reading.busy = reading.busy.max(running);
            reading.queued += now.queued.saturating_sub(before.queued);
            match state(&thread) {
                // A wait is counted only once it is over.
                Some('R') => reading.is_queued |= now == before,
                Some('T' | 't') => reading.is_stopped = true,
                _ => {}
            }
            self.threads.insert(thread, now);
        }
        reading.busy = reading.busy.max(all_running / *PROCESSORS);
        reading.is_queued &= all_running.is_zero() && reports_wait_time();
        let harness = Times::of_this_thread().unwrap_or_default();
        reading.harness_queued = harness.queued.saturating_sub(self.harness.queued);
        self.harness = harness;
        reading
    }

    /// Whether any thread is blocked in reading a pipe, if the kernel names where threads sleep.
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
    // It follows the name, which is in brackets and may hold any byte.
    stat.rsplit(|&byte| byte == b')').next()?.get(1).map(|&state| state.into())
}
