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

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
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

/// What a bot in a sandbox may write, and what a build may.
pub(crate) const BOT_DISK_BYTES: u64 = 64 << 20;
pub(crate) const BUILD_DISK_BYTES: u64 = 2 << 30;

/// A command, and the folder that it runs in if that is not the harness's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Launch {
    pub(crate) words: Vec<String>,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) scope: Scope,
}

/// What decides whether a command runs in a sandbox, and what it sees there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scope {
    /// It is a stranger's, as a roster's entrant is.
    pub(crate) is_untrusted: bool,
    /// Its folder has all that it needs, so a path in its words opens nothing more.
    pub(crate) is_snapshot: bool,
    /// What else the user lets it read.
    pub(crate) reads: Vec<PathBuf>,
}

impl Launch {
    pub(crate) fn new(words: Vec<String>, folder: Option<&Path>) -> Self {
        Self { words, folder: folder.map(Into::into), scope: Scope::default() }
    }

    pub(crate) fn folder(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new("."))
    }

    /// The parts of its words that may be paths. A class path or `--data=FILE` has them inside.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let separators = [shell::LIST_SEPARATOR, '='];
        let parts = self.words.iter().flat_map(move |word| word.split(separators).chain([&**word]));
        parts.filter(|name| !name.is_empty())
    }

    /// The files and folders that its words name.
    pub(crate) fn named_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.names().map(|name| self.folder().join(name)).filter(|path| path.exists())
    }
}

/// What a bot's processes are held to.
#[derive(Clone, Debug)]
pub(crate) struct Containment {
    /// For all of them together; 0 for no limit.
    pub(crate) memory_mb: u32,
    pub(crate) sandboxing: Sandboxing,
}

/// Which bots run in a sandbox.
#[derive(Clone, Debug)]
pub(crate) enum Sandboxing {
    Off,
    Untrusted(Sandbox),
    All(Sandbox),
}

impl Containment {
    pub(crate) fn sandbox_for(&self, launch: &Launch) -> Option<&Sandbox> {
        match &self.sandboxing {
            Sandboxing::Off => None,
            Sandboxing::Untrusted(sandbox) => launch.scope.is_untrusted.then_some(sandbox),
            Sandboxing::All(sandbox) => Some(sandbox),
        }
    }
}

impl Process {
    /// Closes its input and waits. It gives how it ended, unless time ran out, and the start and the end
    /// of what it wrote.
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

/// What to wait for, besides standard error and the bot's exit.
#[derive(Clone, Copy)]
pub(crate) struct Interest {
    pub(crate) stdout: bool,
    pub(crate) stdin: bool,
}

/// What a bot's processes did between two readings. It is all zero where the system does not tell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ProcessorTime {
    /// The least time that their work could take on this machine.
    pub(crate) busy: Duration,
    /// Their finished waits for a processor, and those of the harness.
    pub(crate) queued: Duration,
    pub(crate) harness_queued: Duration,
    /// They want a processor, and have had none since the reading before.
    pub(crate) is_queued: bool,
    pub(crate) is_stopped: bool,
}

/// The absolute path without links, also of a file that is yet to be made.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_default();
    let resolved = |outer: &Path| {
        let rest = path.strip_prefix(outer).ok()?;
        Some(dunce::canonicalize(outer).ok()?.iter().chain(rest).collect())
    };
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.clone())
}

pub(crate) fn symlink(target: &Path, link: &Path) -> std::io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, link);
    #[cfg(windows)]
    std::os::windows::fs::symlink_file(target, link)
}

/// A relative path as every system reads it, so that what is stored can move between them.
pub(crate) fn with_slashes(path: &str) -> String {
    if Path::new(path).has_root() { path.into() } else { path.replace(MAIN_SEPARATOR, "/") }
}

/// A path as a word of a command to show, which no program takes for an option.
pub(crate) fn quote_path(path: &Path) -> String {
    let shown = crate::util::text::path(path);
    shell::quote(&if shown.starts_with('-') { format!("./{shown}") } else { shown })
}

/// Says this on standard error if the process is interrupted.
pub(crate) fn note_if_interrupted(note: String) {
    static NOTE: std::sync::OnceLock<String> = std::sync::OnceLock::new();
    NOTE.get_or_init(|| note);
    // Without it, only the note is lost.
    let _ = system::on_fatal_signal(|| {
        NOTE.get().into_iter().for_each(crate::util::inform);
    });
}
