//! Runs a bot under bubblewrap. `docs/containment.md` says what that protects.

mod footprint;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Once;

use anyhow::{Context, Result, ensure};

use crate::os;
use crate::os::Launch;
use crate::util::{text, warn};
use footprint::Footprint;

const SYSTEM: [&str; 12] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/dotnet",
    "/nix/store",
    "/gnu/store",
];

/// The variables that a bot still gets.
pub(super) const ENVIRONMENT: [&str; 6] =
    ["PATH", "LANG", "LC_ALL", "TZ", "JAVA_HOME", "PYENV_VERSION"];

const APPARMOR_FIX: &str = "user namespaces are denied. On Ubuntu 24.04 and later that is AppArmor: \
    as root, write `abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }` into \
    /etc/apparmor.d/bwrap, and run `apparmor_parser -r /etc/apparmor.d/bwrap`";

const SCRATCH_BYTES: &str = "67108864";

/// Bubblewrap's own processes keep descriptors 0 to 2 and close the rest. The bot's pipes go in as
/// 3 and 4, so that the harness still notices when the bot closes one.
const PIPES_ASIDE: &str = r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null"#;
const PIPES_BACK: &str = r#"exec "$@" <&3 >&4 3<&- 4>&-"#;

#[derive(Clone, Debug)]
pub(crate) struct Sandbox {
    bubblewrap: PathBuf,
    /// Before version 0.7 it cannot limit the size of `/tmp`.
    sizes_scratch: bool,
    system: Vec<PathBuf>,
    /// What no bot may see unless it is its own. Links are resolved.
    secrets: Vec<PathBuf>,
    is_for_building: bool,
    /// Rust's own programs. Those on `PATH` may be rustup's, which need the user's home.
    rust: Option<PathBuf>,
}

impl Sandbox {
    /// Checks that bubblewrap works here. `secrets` must exist by now to be hidden.
    pub(crate) fn new<'a>(
        secrets: &[&Path],
        bots: impl Iterator<Item = &'a Launch>,
    ) -> Result<Self> {
        ensure!(super::kernel::HAS_BUBBLEWRAP, os::NO_SANDBOX);
        let bubblewrap = os::find_program("bwrap", Path::new("."))
            .context("--sandbox needs bubblewrap, and `bwrap` is not on PATH; install the package bubblewrap")?;
        let settings = fs::read_dir("/etc").into_iter().flatten().flatten();
        let java =
            settings.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"java"));
        let system =
            SYSTEM.map(PathBuf::from).into_iter().chain(java.map(|entry| entry.path())).collect();
        let belongings = bots.map(Footprint::of).flat_map(|bot| [bot.folders, bot.files].concat());
        let secrets = resolved(secrets.iter().map(PathBuf::from).chain(belongings));
        let sandbox = Self {
            bubblewrap: std::path::absolute(bubblewrap)?,
            sizes_scratch: true,
            system,
            secrets,
            is_for_building: false,
            rust: None,
        };
        if sandbox.try_out().is_ok() {
            return Ok(sandbox);
        }
        let older = Self { sizes_scratch: false, ..sandbox };
        older.try_out()?;
        static WARNED: Once = Once::new();
        WARNED.call_once(|| warn("this bubblewrap cannot limit what a bot writes to /tmp, which takes memory; version 0.7 can"));
        Ok(older)
    }

    /// The same, but the bot's own folder can be written, and Rust can be run with the crates that
    /// Cargo has fetched and those in `libraries`.
    pub(crate) fn for_building(mut self, libraries: Vec<PathBuf>) -> Self {
        let asked = Command::new("rustc")
            .args(["--print", "sysroot"])
            .current_dir("/")
            .stdin(Stdio::null())
            .output();
        let answer = asked.ok().filter(|asked| asked.status.success());
        self.rust = answer.map(|answer| String::from_utf8_lossy(&answer.stdout).trim().into());
        self.system.extend(
            self.rust.iter().flat_map(|root| ["bin", "lib", "libexec"].map(|part| root.join(part))),
        );
        self.system.extend(["registry", "git"].map(|part| cargo_home().join(part)));
        self.system.extend(libraries);
        Self { is_for_building: true, ..self }
    }

    fn try_out(&self) -> Result<()> {
        let words = self.wrap(&Launch { words: vec!["true".into()], folder: None });
        let trial = Command::new(&words[0]).args(&words[1..]).stdin(Stdio::null()).output();
        let trial = trial.context("cannot run bubblewrap")?;
        let complaint = text::printable(String::from_utf8_lossy(&trial.stderr).trim(), 300);
        let is_denied =
            ["uid map", "RTM_NEW", "Permission denied"].iter().any(|sign| complaint.contains(sign));
        let fix = if is_denied {
            APPARMOR_FIX
        } else {
            "--sandbox needs user namespaces; allow them in the sysctl user.max_user_namespaces, or in the container's settings"
        };
        ensure!(trial.status.success(), "bubblewrap does not work here: {complaint}; {fix}");
        Ok(())
    }

    /// The words that run a bot inside. Paths are the same inside as outside.
    pub(super) fn wrap(&self, launch: &Launch) -> Vec<OsString> {
        let bot = Footprint::of(launch);
        let mut words: Vec<OsString> = ["/bin/sh", "-c", PIPES_ASIDE, "sh"].map(Into::into).into();
        words.push(self.bubblewrap.clone().into());
        let size =
            if self.sizes_scratch { format!("--size {SCRATCH_BYTES}") } else { String::new() };
        let options = format!(
            "--unshare-all --die-with-parent --new-session --cap-drop ALL --hostname island --setenv HOME /tmp \
             --setenv USER explorer --setenv LOGNAME explorer \
             --proc /proc --dev /dev {size} --tmpfs /dev/shm {size} --tmpfs /tmp"
        );
        words.extend(options.split_whitespace().map(Into::into));
        words.extend(["--dir".into(), bot.working_folder.clone().into()]);

        let own = resolved(bot.folders.iter().chain(&bot.files).cloned());
        let mut shown: Vec<&PathBuf> = Vec::new();
        for path in
            bot.folders.iter().chain(&self.system).chain(&bot.tools).filter(|path| path.exists())
        {
            if !shown.iter().any(|outer| {
                path.starts_with(outer) && !path.components().any(|part| part.as_os_str() == "..")
            }) {
                words.extend(["--ro-bind".into(), path.into(), path.into()]);
                shown.push(path);
            }
        }
        let needed = [own, resolved(bot.tools.iter().cloned())].concat();
        if self.is_for_building {
            let own = &bot.working_folder;
            words.extend(["--bind".into(), own.into(), own.into()]);
        }
        if let Some(root) = &self.rust {
            let mut path = root.join("bin:").into_os_string();
            path.push(std::env::var_os("PATH").unwrap_or_default());
            let offline = ("CARGO_NET_OFFLINE", "true".into());
            for (name, value) in [("PATH", path), ("CARGO_HOME", cargo_home().into()), offline] {
                words.extend(["--setenv".into(), name.into(), value]);
            }
        }
        shown.into_iter().for_each(|path| self.mask_secrets(path, &needed, &mut words));

        words.extend(["--remount-ro", "/dev", "--remount-ro", "/", "--chdir"].map(Into::into));
        words.push(bot.working_folder.into());
        words.extend(["--", "/bin/sh", "-c", PIPES_BACK, "sh"].map(Into::into));
        words.extend(launch.words.iter().map(Into::into));
        words
    }

    /// Covers the secrets that lie inside a path that is shown.
    fn mask_secrets(&self, shown: &Path, needed: &[PathBuf], words: &mut Vec<OsString>) {
        let Ok(real) = fs::canonicalize(shown) else { return };
        let mut covered: Option<&PathBuf> = None;
        for secret in &self.secrets {
            let Ok(inside) = secret.strip_prefix(&real) else { continue };
            let is_system =
                self.system.iter().any(|path| path.starts_with(secret)) || secret == &real;
            let is_needed = is_system || needed.iter().any(|path| path.starts_with(secret));
            if is_needed || covered.is_some_and(|folder| secret.starts_with(folder)) {
                continue;
            }
            let place = OsString::from(shown.join(inside));
            if secret.is_dir() {
                words.extend(["--tmpfs".into(), place.clone(), "--remount-ro".into(), place]);
                covered = Some(secret);
            } else {
                words.extend(["--ro-bind".into(), "/dev/null".into(), place]);
            }
        }
    }
}

/// Those that exist, without links, and sorted so that a folder comes just before its contents.
fn resolved(paths: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut paths: Vec<_> = paths.filter_map(|path| fs::canonicalize(path).ok()).collect();
    paths.sort();
    paths.dedup();
    paths
}

fn cargo_home() -> PathBuf {
    let usual = || std::env::home_dir().unwrap_or_default().join(".cargo");
    std::env::var_os("CARGO_HOME").map_or_else(usual, Into::into)
}
