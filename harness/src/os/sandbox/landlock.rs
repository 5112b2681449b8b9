//! Enforces a policy with Landlock, which needs no privilege and nothing installed.
//!
//! The bot can still see that other files and processes exist. `seccomp` and the `supervisor` block
//! the operations on them that Landlock does not.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::{fs, io};

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::supervisor::Supervisor;
use super::{Jail, seccomp};

/// Before this version, any file could be truncated.
const VERSION: ABI = ABI::V3;
const TOO_OLD: &str =
    "it needs Linux 6.2 or later, with `landlock` among the kernel's security modules";
/// These two lists match what bubblewrap's `/dev` and `/proc` give a runtime.
const WRITABLE_DEVICES: [&str; 2] = ["/dev/null", "/dev/full"];
const READABLE_BY_RUNTIMES: [&str; 6] = [
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
];

/// Starts the bot. The outer error is the sandbox's fault, and the inner one the bot's.
pub(super) fn spawn(
    jail: &Jail,
    words: &[String],
    prepare: impl FnOnce(&mut Command),
) -> io::Result<io::Result<Child>> {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let rules = strict.handle_access(AccessFs::from_all(VERSION)).and_then(Ruleset::create);
    let rules = rules.map_err(|_| io::Error::other(TOO_OLD))?;
    let mut rules = Some(allow(rules, jail).map_err(io::Error::other)?);

    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    prepare(&mut command);
    #[expect(unsafe_code)]
    // SAFETY: a keeper has one thread when it forks, so the closure may do anything.
    unsafe {
        command.pre_exec(move || {
            // Landlock sets `no_new_privs`, so not even root regains these capabilities.
            let none = CapabilitySet::empty();
            set_capabilities(
                None,
                CapabilitySets { effective: none, permitted: none, inheritable: none },
            )?;
            rules
                .take()
                .map(RulesetCreated::restrict_self)
                .transpose()
                .map_err(io::Error::other)?;
            seccomp::install(&seccomp::common_filter(), 0).map(drop)
        });
    }
    let supervisor = Supervisor::attach(&mut command, seccomp::landlock_filter())?;
    let child = command.spawn();
    drop(command);
    match child {
        Ok(child) => supervisor.start(&child, jail).map(|()| Ok(child)),
        Err(error) if supervisor.was_installed() => Ok(Err(error)),
        Err(error) => Err(error),
    }
}

fn allow(rules: RulesetCreated, jail: &Jail) -> Result<RulesetCreated, RulesetError> {
    let mut whole = Vec::from(READABLE_BY_RUNTIMES.map(PathBuf::from));
    // .NET lists its own threads. Other processes' ids are no secret, and their files stay unreadable.
    let mut listable = vec![PathBuf::from("/proc")];
    for path in jail.policy.readable.iter().flat_map(fs::canonicalize) {
        split_at_hidden(&path, &jail.policy.hidden, &mut whole, &mut listable);
    }
    let devices: BitFlags<AccessFs> = AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate;
    rules
        .add_rules(path_beneath_rules(whole, AccessFs::from_read(VERSION)))?
        .add_rules(path_beneath_rules(listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(WRITABLE_DEVICES, devices))?
        .add_rules(path_beneath_rules(&jail.writable, AccessFs::from_all(VERSION)))
}

/// Collects the rules for `path`. A rule covers a whole tree, so a folder that contains a hidden
/// path is only listable, and each of its other entries gets its own rule.
fn split_at_hidden(
    path: &Path,
    hidden: &[PathBuf],
    whole: &mut Vec<PathBuf>,
    listable: &mut Vec<PathBuf>,
) {
    if !hidden.iter().any(|secret| secret.starts_with(path)) {
        return whole.push(path.into());
    }
    listable.push(path.into());
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        // A rule for a link would apply to its target.
        if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) && !hidden.contains(&entry.path())
        {
            split_at_hidden(&entry.path(), hidden, whole, listable);
        }
    }
}
