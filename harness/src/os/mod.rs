//! All that depends on the operating system. It is written for Linux.
//!
//! Each bot runs under a keeper: a second copy of this program that adopts whatever the bot forks,
//! reports the bot's exit, and kills the whole tree when its socket to the harness closes. That
//! happens however the harness ends, so the harness needs no signal handler. The keeper is not in
//! the data path: the bot's pipes lead straight to the harness. A [`Console`] does catch signals,
//! but only to put the terminal back before the harness dies by them.

#[cfg(not(unix))]
compile_error!("the Explorandum harness needs Linux; on Windows, build it under WSL");

mod browser;
mod console;
mod exit;
mod keeper;
mod process;
mod sandbox;
mod serial;
mod tree;

use std::env;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

pub(crate) use browser::open_in_browser;
pub(crate) use console::{Console, Input};
pub(crate) use exit::Exit;
pub(crate) use keeper::run_if_asked as run_keeper_if_asked;
pub(crate) use process::{Interest, Process};
pub(crate) use sandbox::Sandbox;
pub(crate) use serial::{Port, PortError, PortId};

/// A command, and the folder that it runs in if that is not the harness's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Launch {
    pub(crate) words: Vec<String>,
    pub(crate) folder: Option<PathBuf>,
}

/// What a bot's processes are held to.
#[derive(Clone, Debug)]
pub(crate) struct Containment {
    /// For each process; 0 for no limit.
    pub(crate) memory_mb: u32,
    pub(crate) sandbox: Option<Sandbox>,
}

pub(crate) fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// The program that a command's first word runs, as a shell in `folder` would find it.
pub(crate) fn find_program(word: &str, folder: &Path) -> Option<PathBuf> {
    if word.contains('/') {
        return Some(folder.join(word)).filter(|path| is_executable(path));
    }
    let search_path = env::var_os("PATH")?;
    env::split_paths(&search_path)
        .map(|place| folder.join(place).join(word))
        .find(|path| is_executable(path))
}

/// Raises the limit on open files as far as it may go without privilege, within reason.
pub(crate) fn allow_many_descriptors() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let current = current.map(|current| current.max(maximum.unwrap_or(u64::MAX).min(65_536)));
    let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
}

/// Those of a new file before the umask applies.
pub(crate) fn ordinary_permissions() -> Permissions {
    Permissions::from_mode(0o666)
}

/// The columns and rows of the terminal on standard output.
pub(crate) fn terminal_size() -> Option<(usize, usize)> {
    let size = rustix::termios::tcgetwinsize(std::io::stdout()).ok()?;
    (size.ws_col > 0).then_some((size.ws_col.into(), size.ws_row.into()))
}

fn timespec(duration: std::time::Duration) -> rustix::event::Timespec {
    rustix::event::Timespec {
        tv_sec: duration.as_secs() as _,
        tv_nsec: duration.subsec_nanos() as _,
    }
}
