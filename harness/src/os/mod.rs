//! All that depends on the operating system, behind one small interface.

mod browser;
mod console;
mod runtimes;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "no_sandbox.rs"
)]
mod sandbox;
mod scratch;
mod serial;
mod shebang;
pub(crate) mod toolchains;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::time::{Duration, Instant};

pub(crate) use browser::{open_address, open_in_browser};
pub(crate) use console::{Console, Input, terminal_size};
pub(crate) use sandbox::Sandbox;
pub(crate) use scratch::{Scratch, remove_abandoned, remove_folder};
pub(crate) use serial::{AvailablePorts, EXAMPLE_PORT, Port, PortError};
pub(crate) use shebang::Shebang;
pub(crate) use system::{
    Exit, PortId, Process, check_new_path, find_program, is_executable, lock_for_writing,
    make_executable, make_private, port_path, raise_open_file_limit, reports_wait_time,
    run_keeper_if_asked, shell,
};
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

/// The disk quotas of a sandboxed bot and of a build.
pub(crate) const BOT_DISK_BYTES: u64 = 64 << 20;
pub(crate) const BUILD_DISK_BYTES: u64 = 2 << 30;

/// A command, with its working directory if that is not the harness's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Launch {
    pub(crate) words: Vec<String>,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) scope: Scope,
}

/// Decides whether a command runs in a sandbox, and what it can read there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scope {
    /// Whether the command is someone else's, as a roster's entrant is.
    pub(crate) is_untrusted: bool,
    /// Whether its folder is a complete copy, so that paths in its arguments grant no access.
    pub(crate) is_snapshot: bool,
    /// Extra paths that the user lets it read.
    pub(crate) reads: Vec<PathBuf>,
}

impl Launch {
    pub(crate) fn new(words: Vec<String>, folder: Option<&Path>) -> Self {
        Self { words, folder: folder.map(Into::into), scope: Scope::default() }
    }

    pub(crate) fn folder(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new("."))
    }

    /// Returns the parts of the arguments that may be paths, including in a class path or `--data=FILE`.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let separators = [shell::LIST_SEPARATOR, '='];
        let parts = self.words.iter().flat_map(move |word| word.split(separators).chain([&**word]));
        parts.filter(|name| !name.is_empty())
    }

    /// Returns the existing files and folders that the arguments name.
    pub(crate) fn named_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.names().map(|name| self.folder().join(name)).filter(|path| path.exists())
    }
}

/// The limits on a bot's processes.
#[derive(Clone, Debug)]
pub(crate) struct Containment {
    /// The memory limit for all the processes together, or 0 for none.
    pub(crate) memory_mb: u32,
    pub(crate) sandbox: Option<Sandbox>,
    /// Whether trusted bots run in the sandbox too.
    pub(crate) covers_all: bool,
}

impl Containment {
    pub(crate) fn sandbox_for(&self, launch: &Launch) -> Option<&Sandbox> {
        self.sandbox.as_ref().filter(|_| self.covers_all || launch.scope.is_untrusted)
    }
}

impl Process {
    /// Closes stdin and waits. Returns the exit, or `None` on timeout, and the start and end of the output.
    pub(crate) fn run_to_end(&mut self, limit: Duration) -> (Option<Exit>, String) {
        const KEPT_BYTES: usize = 64 << 10;
        let deadline = Instant::now() + limit;
        let [mut stdout, mut stderr] = [Vec::new(), Vec::new()];
        self.close_stdin();
        loop {
            let exit = self.exit();
            let left = deadline.saturating_duration_since(Instant::now());
            self.wait(
                Interest { stdout: true, stdin: false },
                Some(left),
                &mut stdout,
                &mut stderr,
            );
            for output in
                [&mut stdout, &mut stderr].into_iter().filter(|it| it.len() > 2 * KEPT_BYTES)
            {
                output.drain(KEPT_BYTES..output.len() - KEPT_BYTES);
            }
            if exit.is_some() || left.is_zero() {
                return (exit, String::from_utf8_lossy(&[stderr, stdout].concat()).into());
            }
        }
    }
}

/// The pipes to wait for, besides stderr and the bot's exit.
#[derive(Clone, Copy)]
pub(crate) struct Interest {
    pub(crate) stdout: bool,
    pub(crate) stdin: bool,
}

/// Scheduler statistics of a bot's processes since the last sample, or zeros if the system has none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ProcessorTime {
    /// The least wall time that their work could take on this machine.
    pub(crate) busy: Duration,
    /// The time that they spent in the run queue. `harness_queued` is the same for the harness.
    pub(crate) queued: Duration,
    pub(crate) harness_queued: Duration,
    /// Whether they are runnable, and have not run since the last sample.
    pub(crate) is_queued: bool,
    pub(crate) is_stopped: bool,
}

/// Returns the absolute path without links or `..`. The path need not exist.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_default();
    let follow = |real: PathBuf, part| match part {
        Component::ParentDir => real.parent().unwrap_or(&real).into(),
        Component::Normal(name) => dunce::canonicalize(real.join(name)).unwrap_or(real.join(name)),
        _ => real.join(part),
    };
    dunce::canonicalize(&path).unwrap_or_else(|_| path.components().fold(PathBuf::new(), follow))
}

pub(crate) fn symlink(target: &Path, link: &Path) -> std::io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, link);
    #[cfg(windows)]
    std::os::windows::fs::symlink_file(target, link)
}

/// Converts a relative path to forward slashes, so that stored paths work on every system.
pub(crate) fn with_slashes(path: &str) -> String {
    if Path::new(path).has_root() { path.into() } else { path.replace(MAIN_SEPARATOR, "/") }
}

/// Quotes a path for a printed command, so that it is not parsed as an option.
pub(crate) fn quote_path(path: &Path) -> String {
    let shown = crate::util::text::path(path);
    shell::quote(&if shown.starts_with('-') { format!("./{shown}") } else { shown })
}

/// Prints a note on stderr if the process is interrupted.
pub(crate) fn note_if_interrupted(note: String) {
    static NOTE: std::sync::OnceLock<String> = std::sync::OnceLock::new();
    NOTE.get_or_init(|| note);
    // If this fails, only the note is lost.
    let _ = system::on_fatal_signal(|| {
        NOTE.get().into_iter().for_each(crate::util::inform);
    });
}
