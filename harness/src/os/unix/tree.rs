//! Reaps and kills a keeper's descendants.

use rustix::io::Errno;
use rustix::process::{self, Pid, Signal, WaitOptions};

use super::{Exit, kernel};

/// Reaps the children that have exited, and returns the exit of `bot` if it is one of them.
pub(super) fn reap(bot: Pid) -> Option<Exit> {
    while let Ok(Some((child, status))) = process::wait(WaitOptions::NOHANG) {
        if child == bot {
            let signal = status.terminating_signal().map(Exit::Signal);
            return status.exit_status().map(Exit::Status).or(signal);
        }
    }
    None
}

/// Kills and reaps until no descendant is left. We adopt the children of each one that dies.
pub(super) fn kill_all(bot: Pid, mut pause: impl FnMut()) {
    // Kill these first, while they can still be found through their parents.
    kernel::escaped_descendants().into_iter().for_each(kill);
    let _ = process::kill_process_group(bot, Signal::KILL);
    loop {
        match process::wait(WaitOptions::NOHANG) {
            Ok(Some(_)) | Err(Errno::INTR) => {}
            Err(_) => return,
            Ok(None) => {
                kernel::children().into_iter().for_each(kill);
                pause();
            }
        }
    }
}

fn kill(descendant: Pid) {
    let _ = process::kill_process_group(descendant, Signal::KILL);
    let _ = process::kill_process(descendant, Signal::KILL);
}
