//! Enforces a policy with new namespaces, in which other files and processes do not exist.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::{Component, Path, PathBuf};
use std::process::{Child, Command, Stdio};

use super::jail::USERS;
use super::supervisor::Supervisor;
use super::{Jail, seccomp};

/// The script that starts the bot. Bubblewrap's own processes keep descriptors 0 to 2, so the bot's
/// pipes are passed as 3 to 5, and the harness notices when the bot closes one. A line on 6 signals
/// a good start.
const START: &str = r#"echo >&6; exec "$@" <&3 >&4 2>&5 3<&- 4>&- 5>&- 6>&-"#;
const OPTIONS: &str = "--unshare-all --die-with-parent --cap-drop ALL --hostname island --seccomp 7 \
    --proc /proc --dev /dev";

#[derive(Clone, PartialEq)]
enum Mount {
    Readable,
    Writable,
    Hidden,
    Link(PathBuf),
}

pub(super) fn spawn(
    program: &Path,
    jail: &Jail,
    words: &[String],
    prepare: impl FnOnce(&mut Command),
) -> io::Result<Child> {
    let mut command = Command::new(program);
    command.args(OPTIONS.split_whitespace());
    if let Some(users) = &jail.users {
        let file = jail.temporary.with_file_name("users");
        fs::write(&file, users)?;
        command.arg("--ro-bind").arg(file).arg(USERS);
    }
    add_mounts(&mut command, jail);
    command.args(["--", "/bin/sh", "-c", START, "sh"]).args(words);
    prepare(&mut command);

    let (mut started, says_started) = io::pipe()?;
    let (filter, mut fills_filter) = io::pipe()?;
    fills_filter.write_all(&seccomp::to_bytes(&seccomp::common_filter()))?;
    drop(fills_filter);
    pass_from_3(&mut command, &[0, 1, 2, says_started.as_raw_fd(), filter.as_raw_fd()])?;
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
    // Root owns the devices, which cannot be mounted read-only.
    let is_root = rustix::process::geteuid().is_root();
    let supervisor = is_root.then(|| Supervisor::attach(&mut command, seccomp::chmod_filter()));
    let supervisor = supervisor.transpose()?;

    let mut child = command.spawn()?;
    drop((command, says_started));
    supervisor.map(|supervisor| supervisor.start(&child, jail)).transpose()?;
    if started.read_exact(&mut [0]).is_err() {
        let stderr = child.wait_with_output()?.stderr;
        return Err(io::Error::other(String::from_utf8_lossy(&stderr).trim()));
    }
    child.stderr = None;
    Ok(child)
}

/// Adds the mounts, parents before children. Paths are the same inside the sandbox as outside.
fn add_mounts(command: &mut Command, jail: &Jail) {
    let mut mounts = BTreeMap::new();
    mounts.extend(jail.policy.hidden.iter().map(|path| (path.clone(), Mount::Hidden)));
    for path in &jail.policy.readable {
        let Ok(real) = fs::canonicalize(path) else { continue };
        if !path.components().any(|part| part == Component::ParentDir) {
            mounts.insert(path.clone(), Mount::Link(real.clone()));
        }
        mounts.insert(real, Mount::Readable);
    }
    mounts.extend(jail.writable.iter().map(|path| (path.clone(), Mount::Writable)));

    let mut add = |option: &str, paths: &[&dyn AsRef<OsStr>]| _ = command.arg(option).args(paths);
    add("--bind", &[&jail.temporary, &"/tmp"]);
    add("--bind", &[&jail.temporary, &"/dev/shm"]);
    let mut covers = Vec::new();
    for (path, mount) in &mounts {
        let outer = path.ancestors().skip(1).find_map(|outer| mounts.get(outer));
        match (mount, outer.is_some_and(|outer| *outer != Mount::Hidden)) {
            (Mount::Writable, _) => add("--bind", &[path, path]),
            (Mount::Readable, false) => add("--ro-bind", &[path, path]),
            (Mount::Link(real), false) => add("--symlink", &[real, path]),
            (Mount::Hidden, true) if path.is_dir() => {
                add("--tmpfs", &[path]);
                covers.push(path.as_path());
            }
            (Mount::Hidden, true) => add("--ro-bind", &[&"/dev/null", path]),
            _ => {}
        }
    }
    add("--dir", &[&jail.folder]);
    covers.extend(["/dev", "/"].map(Path::new));
    covers.iter().for_each(|path| add("--remount-ro", &[path]));
    add("--chdir", &[&jail.folder]);
}

/// Gives the command these descriptors as 3, 4 and so on.
#[expect(unsafe_code)]
fn pass_from_3(command: &mut Command, descriptors: &[i32]) -> io::Result<()> {
    // SAFETY: the caller's descriptors are open.
    let borrow = |&number: &i32| unsafe { std::os::fd::BorrowedFd::borrow_raw(number) };
    let out_of_the_way = |number| rustix::io::fcntl_dupfd_cloexec(borrow(number), 64);
    let copies: Vec<OwnedFd> = descriptors.iter().map(out_of_the_way).collect::<Result<_, _>>()?;
    // SAFETY: the closure makes system calls and does not allocate or lock. The keeper's signal
    // pipes fill 3 to 7, so those that `spawn` itself needs have higher numbers.
    unsafe {
        command.pre_exec(move || {
            let place = |(copy, number): (&OwnedFd, i32)| libc::dup2(copy.as_raw_fd(), number) >= 0;
            copies.iter().zip(3..).all(place).then_some(()).ok_or_else(io::Error::last_os_error)
        });
    }
    Ok(())
}
