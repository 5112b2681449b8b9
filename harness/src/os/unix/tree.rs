//! A keeper's descendants.

use std::{fs, io};

use rustix::io::Errno;
use rustix::process::{self, Pid, Signal, WaitOptions};

use super::Exit;

/// Makes this process the parent of every descendant that loses its own, even after `setsid`.
pub(super) fn adopt_orphans() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(process::getpid()))?;
    Ok(())
}

/// Ends the calling process when its keeper is killed outright.
pub(super) fn die_with_parent() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    Ok(())
}

/// Reaps children that have ended, and says how `bot` did if it is one of them.
pub(super) fn reap(bot: Pid) -> Option<Exit> {
    while let Ok(Some((child, status))) = process::wait(WaitOptions::NOHANG) {
        if child == bot {
            let signal = status.terminating_signal().map(Exit::Signal);
            return status.exit_status().map(Exit::Status).or(signal);
        }
    }
    None
}

/// Kills and reaps until no descendant is left. Each child that dies hands its own children to us.
pub(super) fn kill_all(bot: Pid, mut pause: impl FnMut()) {
    let _ = process::kill_process_group(bot, Signal::KILL);
    loop {
        match process::wait(WaitOptions::NOHANG) {
            Ok(Some(_)) | Err(Errno::INTR) => {}
            Err(_) => return,
            Ok(None) => {
                // A child's id cannot be reused before we reap it, so these hit nobody else.
                for child in children() {
                    let _ = process::kill_process_group(child, Signal::KILL);
                    let _ = process::kill_process(child, Signal::KILL);
                }
                pause();
            }
        }
    }
}

fn children() -> Vec<Pid> {
    let own = std::process::id().to_string();
    let listed = fs::read_to_string(format!("/proc/self/task/{own}/children"));
    let ids = listed.unwrap_or_else(|_| scan_for_children(&own));
    ids.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}

/// For kernels that are built without the list of children.
fn scan_for_children(parent: &str) -> String {
    let child_id = |entry: fs::DirEntry| {
        let stat = fs::read(entry.path().join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let its_parent = stat.rsplit_once(')')?.1.split_whitespace().nth(1)?;
        (its_parent == parent).then(|| format!("{} ", entry.file_name().display()))
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child_id).collect()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn the_scan_finds_a_child() {
        let mut child = std::process::Command::new("sleep").arg("60").spawn().unwrap();
        let found = super::scan_for_children(&std::process::id().to_string());
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(found.split_whitespace().any(|id| id == child.id().to_string()), "{found}");
    }
}
