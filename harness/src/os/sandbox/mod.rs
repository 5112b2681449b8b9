//! Sandboxes a bot on Linux. `docs/containment.md` says what that protects.
//!
//! In the harness, a [`Sandbox`] writes a [`Policy`] for each bot. In the bot's keeper, a [`Jail`]
//! enforces it with `bubblewrap` or with `landlock`, and in both cases with `seccomp`.

mod access;
mod bubblewrap;
mod jail;
mod landlock;
mod seccomp;
mod supervisor;
mod working_copy;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use crate::os::{self, BOT_DISK_BYTES, BUILD_DISK_BYTES, Exit, Launch, Process};
use crate::util::text;
pub(super) use jail::Jail;

/// The limits on processes and threads together. A compiler starts several per processor.
const BOT_TASKS: usize = 512;
const BUILD_TASKS: usize = 4096;

/// All that one bot or build may touch. Its paths are absolute.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Policy {
    backend: Backend,
    /// The trees that can be read, except for `hidden`. These paths may be links.
    readable: Vec<PathBuf>,
    /// How many of the first `readable` paths are common to every bot.
    system_count: usize,
    /// Canonical paths that are hidden inside a readable folder. A readable path inside one stays readable.
    hidden: Vec<PathBuf>,
    own_folder: OwnFolder,
    /// Rust's sysroot. The programs on `PATH` may be rustup's proxies, which need the user's home.
    rust: Option<PathBuf>,
    max_tasks: usize,
    max_disk_bytes: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Backend {
    Bubblewrap(PathBuf),
    Landlock,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum OwnFolder {
    ReadOnly,
    /// The bot runs in a new copy, which is removed when it exits.
    Copied,
    Writable,
}

#[derive(Clone, Debug)]
pub(crate) struct Sandbox {
    /// The policy that all bots have in common.
    base: Policy,
    /// The canonical paths that are hidden from every bot but their owner.
    secrets: Vec<PathBuf>,
}

impl Sandbox {
    /// Creates a sandbox that hides `secrets`, and each bot's files from the others. An error says
    /// why this machine has no sandbox.
    pub(crate) fn new<'a>(
        secrets: &[&Path],
        bots: impl Iterator<Item = &'a Launch>,
    ) -> Result<Self> {
        static BACKEND: LazyLock<Result<Backend, String>> = LazyLock::new(choose_backend);
        let mut sandbox = Self::with(BACKEND.clone().map_err(|why| anyhow!(why))?);
        let secrets = secrets.iter().map(PathBuf::from).chain(bots.flat_map(access::own_paths));
        sandbox.secrets.extend(secrets.map(|path| os::real_path(&path)));
        sandbox.secrets.sort();
        sandbox.secrets.dedup();
        Ok(sandbox)
    }

    fn with(backend: Backend) -> Self {
        let base = Policy {
            backend,
            readable: access::system().to_vec(),
            system_count: access::system().len(),
            hidden: Vec::new(),
            own_folder: OwnFolder::ReadOnly,
            rust: None,
            max_tasks: BOT_TASKS,
            max_disk_bytes: BOT_DISK_BYTES,
        };
        // Containers often keep their projects under `/usr`.
        let here = env::current_dir().into_iter().filter(|here| here.starts_with("/usr"));
        Self { base, secrets: here.chain(["/usr/src".into()]).collect() }
    }

    /// Makes the bot's folder writable, and gives access to Rust, Cargo's downloads and `libraries`.
    pub(crate) fn for_building(mut self, libraries: Vec<PathBuf>) -> Self {
        static RUST: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
            let mut rustc = Command::new("rustc");
            rustc.args(["--print", "sysroot"]).current_dir("/").stdin(Stdio::null());
            let answer = rustc.output().ok().filter(|answer| answer.status.success())?;
            Some(String::from_utf8_lossy(&answer.stdout).trim().into())
        });
        let rust = RUST.iter().flat_map(|root| ["bin", "lib", "libexec"].map(|it| root.join(it)));
        self.base.readable.extend(rust.chain(fetched_crates()).chain(libraries));
        self.base = Policy {
            own_folder: OwnFolder::Writable,
            rust: RUST.clone(),
            max_tasks: BUILD_TASKS,
            max_disk_bytes: BUILD_DISK_BYTES,
            ..self.base
        };
        self
    }

    pub(super) fn policy(&self, launch: &Launch) -> Policy {
        let mut policy = self.base.clone();
        policy.readable.extend(access::needed_by(launch, &self.secrets));
        let real = Vec::from_iter(policy.readable.iter().flat_map(fs::canonicalize));
        let is_exposed = |secret: &&PathBuf| {
            !real.contains(secret)
                && real.iter().any(|it| secret.starts_with(it))
                && secret.exists()
        };
        policy.hidden = self.secrets.iter().filter(is_exposed).cloned().collect();
        if policy.own_folder == OwnFolder::ReadOnly && launch.folder.is_some() {
            policy.own_folder = OwnFolder::Copied;
        }
        policy
    }
}

/// Returns the first backend that can start a program on this machine.
fn choose_backend() -> Result<Backend, String> {
    let bubblewrap = os::find_program("bwrap", Path::new(".")).map(Backend::Bubblewrap);
    let bubblewrap = bubblewrap.map_or(Err(anyhow!("it is not installed")), smoke_test);
    bubblewrap.or_else(|first| {
        smoke_test(Backend::Landlock).map_err(|second| {
            let [first, second] =
                [first, second].map(|it| text::printable(&format!("{it:#}"), 300));
            format!("it needs bubblewrap ({first}) or Landlock ({second})")
        })
    })
}

fn smoke_test(backend: Backend) -> Result<Backend> {
    // `chmod` tests the supervisor, which has to read the shell's memory.
    let script = r#"cd "$TMPDIR" && : > file && PATH="$PATH:/usr/bin:/bin" && chmod +x file"#;
    let launch = Launch::new(["/bin/sh", "-c", script].map(Into::into).into(), None);
    let sandbox = Some(Sandbox::with(backend.clone()));
    let containment = os::Containment { memory_mb: 0, sandbox, covers_all: true };
    let mut process = Process::spawn(&launch, &containment)?;
    let (exit, output) = process.run_to_end(std::time::Duration::from_secs(30));
    ensure!(exit == Some(Exit::Status(0)), "a shell failed in it: {}", output.trim());
    Ok(backend)
}

/// Returns the folders in which Cargo keeps what it has downloaded.
fn fetched_crates() -> [PathBuf; 2] {
    let usual = || env::home_dir().unwrap_or_default().join(".cargo");
    let home = env::var_os("CARGO_HOME").map_or_else(usual, Into::into);
    ["registry", "git"].map(|part| home.join(part))
}
