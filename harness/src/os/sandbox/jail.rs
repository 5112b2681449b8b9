//! One running sandbox, in its keeper.

use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{env, fs, io};

use rustix::fs::{StatVfsMountFlags, statvfs};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::{Backend, OwnFolder, Policy, bubblewrap, landlock, working_copy};
use crate::os::Exit;
use crate::os::Scratch;
use crate::os::unix::usage;

pub(super) const USERS: &str = "/etc/passwd";
/// The user's environment variables that a bot inherits.
const INHERITED: [&str; 7] =
    ["PATH", "LANG", "LC_ALL", "TZ", "JAVA_HOME", "PYENV_VERSION", "DOTNET_ROOT"];
const FIXED: [(&str, &str); 8] = [
    ("USER", "explorer"),
    ("LOGNAME", "explorer"),
    ("CARGO_NET_OFFLINE", "true"),
    ("GOPROXY", "off"),
    ("GOTOOLCHAIN", "local"),
    ("DOTNET_NOLOGO", "1"),
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    // With W^X, .NET maps a file of terabytes.
    ("DOTNET_EnableWriteXorExecute", "0"),
];
/// The size charged for an empty file, which bounds the number of files too.
const MIN_BYTES_PER_FILE: u64 = 4096;
/// After each disk check, the keeper waits this many times as long as the check took.
const IDLE_RATIO: u32 = 50;

/// A running sandbox. Dropping it removes all that the bot wrote, except in a build's own folder.
pub(in crate::os) struct Jail {
    pub(super) policy: Policy,
    /// The bot's working directory.
    pub(super) folder: PathBuf,
    pub(super) temporary: PathBuf,
    pub(super) writable: Vec<PathBuf>,
    /// The content of [`USERS`] for a build, since .NET fails without it.
    pub(super) users: Option<String>,
    bytes_at_start: u64,
    next_disk_check: Instant,
    _scratch: Scratch,
}

impl Jail {
    pub(in crate::os) fn new(policy: Policy, folder: &Path) -> io::Result<Self> {
        let in_scratch = |error: io::Error| {
            let place = env::temp_dir();
            let fix = "fix that, or set TMPDIR to another folder";
            io::Error::other(format!("cannot work in {}: {error}; {fix}", place.display()))
        };
        let scratch = Scratch::create().map_err(in_scratch)?;
        if statvfs(scratch.path())?.f_flag.contains(StatVfsMountFlags::NOEXEC) {
            return Err(in_scratch(io::Error::other("no program can be run from there")));
        }
        let temporary = scratch.path().join("tmp");
        fs::create_dir(&temporary).map_err(in_scratch)?;
        let mut folder = fs::canonicalize(folder)?;
        let mut writable = vec![scratch.path().to_owned()];
        match policy.own_folder {
            OwnFolder::ReadOnly => {}
            OwnFolder::Writable => writable.push(folder.clone()),
            OwnFolder::Copied => {
                let own = &policy.readable[policy.system_count..];
                folder =
                    working_copy::make(&folder, &scratch.path().join("copy"), own, &policy.hidden)
                        .map_err(in_scratch)?;
            }
        }
        let mut users = None;
        if policy.own_folder == OwnFolder::Writable {
            let (user, group) = (rustix::process::getuid(), rustix::process::getgid());
            users = Some(format!("explorer:x:{user}:{group}::{}:/bin/sh\n", temporary.display()));
            // Without this mark of a finished upgrade, .NET takes a lock in `/tmp` itself.
            let upgrades = temporary.join(".local/share/NuGet/Migrations");
            fs::create_dir_all(&upgrades)
                .and_then(|()| fs::write(upgrades.join("1"), ""))
                .map_err(in_scratch)?;
            // Cargo wants to write beside its crates, and the user's settings may hold tokens.
            fs::create_dir(temporary.join(".cargo")).map_err(in_scratch)?;
            for crates in super::fetched_crates().iter().filter(|it| it.exists()) {
                let name = crates.file_name().unwrap_or_default();
                symlink(crates, temporary.join(".cargo").join(name)).map_err(in_scratch)?;
            }
        }
        Ok(Self {
            bytes_at_start: bytes_in(&writable, u64::MAX).unwrap_or(0),
            policy,
            folder,
            temporary,
            writable,
            users,
            next_disk_check: Instant::now(),
            _scratch: scratch,
        })
    }

    pub(in crate::os) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Starts the bot. The outer error is the sandbox's fault, and the inner one the bot's.
    pub(in crate::os) fn spawn(
        &self,
        words: &[String],
        confine: impl FnOnce(&mut Command),
    ) -> io::Result<io::Result<Child>> {
        let prepare = |command: &mut Command| {
            command.current_dir(&self.folder);
            self.set_environment(command);
            confine(command);
            self.set_java_temp_dir(command);
            self.limit_files(command);
        };
        match &self.policy.backend {
            Backend::Bubblewrap(program) => {
                bubblewrap::spawn(program, self, words, prepare).map(Ok)
            }
            Backend::Landlock => landlock::spawn(self, words, prepare),
        }
    }

    fn set_environment(&self, command: &mut Command) {
        let inherited = INHERITED.into_iter().filter_map(|name| Some((name, env::var_os(name)?)));
        command.env_clear().envs(inherited).envs(FIXED);
        command.env("HOME", &self.temporary).env("TMPDIR", &self.temporary);
        if let Some(root) = &self.policy.rust {
            let mut path = root.join("bin:").into_os_string();
            path.push(env::var_os("PATH").unwrap_or_default());
            command.env("PATH", path);
        }
    }

    /// Points Java, which ignores `TMPDIR`, at the temporary folder.
    fn set_java_temp_dir(&self, command: &mut Command) {
        const OPTIONS: &str = "JAVA_TOOL_OPTIONS";
        let given = command.get_envs().find_map(|(name, value)| value.filter(|_| name == OPTIONS));
        let (given, place) = (given.unwrap_or_default().display(), self.temporary.display());
        let options = format!(
            "{given} -XX:-UsePerfData \"-Djava.io.tmpdir={place}\" \"-Duser.home={place}\""
        );
        command.env(OPTIONS, options);
    }

    fn limit_files(&self, command: &mut Command) {
        let ceiling = getrlimit(Resource::Fsize).maximum.unwrap_or(u64::MAX);
        let limits =
            [(Resource::Fsize, self.policy.max_disk_bytes.min(ceiling)), (Resource::Core, 0)];
        let set = |(resource, max)| {
            setrlimit(resource, Rlimit { current: Some(max), maximum: Some(max) })
        };
        #[expect(unsafe_code)]
        // SAFETY: the closure makes system calls and does not allocate or lock.
        unsafe {
            command.pre_exec(move || Ok(limits.into_iter().try_for_each(set)?));
        }
    }

    /// Returns the limit on processes or disk that the bot has exceeded, if any.
    pub(in crate::os) fn exceeded_limit(&mut self) -> Option<Exit> {
        let processes = usage::processes(self.policy.max_tasks + 1);
        if processes.iter().map(Vec::len).sum::<usize>() > self.policy.max_tasks {
            return Some(Exit::TooManyProcesses);
        }
        let started = Instant::now();
        if started < self.next_disk_check {
            return None;
        }
        let max = self.bytes_at_start + self.policy.max_disk_bytes;
        let deleted = usage::bytes_in_deleted_files(&processes);
        let is_within = bytes_in(&self.writable, max).is_some_and(|bytes| bytes + deleted <= max);
        self.next_disk_check =
            started + (started.elapsed() * IDLE_RATIO).min(Duration::from_secs(2));
        (!is_within).then_some(Exit::TooMuchOnDisk)
    }

    /// Maps bubblewrap's exit status of 128 + N back to signal N.
    pub(in crate::os) fn translate(&self, exit: Exit) -> Exit {
        match (exit, &self.policy.backend) {
            (Exit::Status(status @ 129..=159), Backend::Bubblewrap(_)) => {
                Exit::Signal(status - 128)
            }
            _ => exit,
        }
    }
}

/// Returns the folders' disk usage, or `None` if it exceeds `max` or a folder cannot be listed.
fn bytes_in(folders: &[PathBuf], max: u64) -> Option<u64> {
    let mut bytes = 0;
    let mut pending = folders.to_vec();
    while let Some(folder) = pending.pop() {
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            listed => listed.ok()?,
        };
        for entry in entries.flatten() {
            let Ok(about) = entry.metadata() else { continue };
            bytes += (about.blocks() * 512).max(MIN_BYTES_PER_FILE);
            pending.extend(about.is_dir().then(|| entry.path()));
            if bytes > max {
                return None;
            }
        }
    }
    Some(bytes)
}
