//! Measures the time, memory and descriptors of one run. It reads `/proc`, so it needs Linux.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_explorandum");

#[derive(Default)]
pub(crate) struct Usage {
    pub(crate) seconds: f64,
    pub(crate) peak_kib: u64,
    #[allow(dead_code, reason = "not every benchmark counts them")]
    pub(crate) descriptors: usize,
}

impl Usage {
    /// Runs a command to its end, sampling its process every 5 ms.
    pub(crate) fn of(command: &mut Command) -> Result<Self> {
        let started = Instant::now();
        let mut usage = Self::default();
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        while child.try_wait()?.is_none() {
            let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
            let peak = status.lines().find_map(|line| {
                line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok()
            });
            let open = fs::read_dir(format!("/proc/{}/fd", child.id())).map_or(0, Iterator::count);
            (usage.peak_kib, usage.descriptors) =
                (usage.peak_kib.max(peak.unwrap_or(0)), usage.descriptors.max(open));
            std::thread::sleep(Duration::from_millis(5));
        }
        ensure!(child.wait()?.success(), "{command:?} failed");
        Ok(Self { seconds: started.elapsed().as_secs_f64(), ..usage })
    }
}
