//! All that depends on the operating system, behind one small interface.

mod browser;
mod console;
mod runtimes;
mod serial;
mod shebang;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::Duration;

pub(crate) use browser::{open_address, open_in_browser};
pub(crate) use console::{Console, Input, terminal_size};
pub(crate) use serial::{EXAMPLE_PORT, Port, PortError, PortsPresent};
pub(crate) use shebang::Shebang;
pub(crate) use system::{
    Exit, PortId, Process, Sandbox, allow_many_descriptors, check_new_path, find_program,
    is_executable, lock_for_writing, make_executable, make_private, port_path, run_keeper_if_asked,
    shell, tells_waiting_time,
};
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

const NO_SANDBOX: &str = "--sandbox works only on Linux; leave it out for bots that you trust, and run \
    any others on Linux, in a virtual machine if need be";

/// A command, and the folder that it runs in if that is not the harness's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Launch {
    pub(crate) words: Vec<String>,
    pub(crate) folder: Option<PathBuf>,
}

impl Launch {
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
    /// For each process; 0 for no limit.
    pub(crate) memory_mb: u32,
    pub(crate) sandbox: Option<Sandbox>,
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

/// A relative path as every system reads it, so that what is stored can move between them.
pub(crate) fn with_slashes(path: &str) -> String {
    if Path::new(path).has_root() { path.into() } else { path.replace(MAIN_SEPARATOR, "/") }
}

/// A path as a word of a command to show, which no program takes for an option.
pub(crate) fn path_word(path: &Path) -> String {
    let shown = crate::util::text::path(path);
    shell::quote(&if shown.starts_with('-') { format!("./{shown}") } else { shown })
}

/// Says this on standard error if the process is interrupted.
pub(crate) fn note_if_interrupted(note: String) {
    static NOTE: std::sync::OnceLock<String> = std::sync::OnceLock::new();
    NOTE.get_or_init(|| note);
    // Without it, only the note is lost.
    let _ = system::before_dying(|| {
        NOTE.get().into_iter().for_each(crate::util::inform);
    });
}
