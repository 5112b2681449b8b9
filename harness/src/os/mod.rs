//! All that depends on the operating system, behind one small interface.

#[cfg(not(unix))]
compile_error!("the Explorandum harness needs Linux; on Windows, build it under WSL");

mod browser;
mod console;
mod serial;
mod unix;

use std::path::{Path, PathBuf};
use std::{env, path};

pub(crate) use browser::open_in_browser;
pub(crate) use console::{Console, Input, terminal_size};
pub(crate) use serial::{Port, PortError};
pub(crate) use system::{
    Exit, PortId, Process, Sandbox, allow_many_descriptors, run_keeper_if_asked,
};
use unix as system;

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
        let parts =
            self.words.iter().flat_map(|word| word.split([':', '=']).chain([word.as_str()]));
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

pub(crate) fn is_executable(file: &Path) -> bool {
    path::absolute(file).is_ok_and(|file| which::which(file).is_ok())
}

/// The program that a command's first word runs, as a shell in `folder` would find it.
pub(crate) fn find_program(word: &str, folder: &Path) -> Option<PathBuf> {
    which::which_in(word, env::var_os("PATH"), env::current_dir().ok()?.join(folder)).ok()
}
