//! The paths that a bot may read.

use std::fs;
use std::path::{self, Component, Path, PathBuf};
use std::sync::LazyLock;

use crate::os::{self, Launch, toolchains};

/// The system's paths. Folders inside `/usr` are listed too, so that they can never be hidden as secrets.
const SYSTEM: [&str; 15] = [
    "/usr",
    "/usr/bin",
    "/usr/lib",
    "/usr/local/bin",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/nix/store",
    "/gnu/store",
];
/// The name prefixes of the languages' settings in `/etc`.
const SETTINGS: [&str; 7] = ["dotnet", "java", "maven", "perl", "php", "pypy", "python"];
/// The entries that a toolchain needs in its prefix, such as a virtual environment, a JDK or a
/// version manager. The rest of the prefix may be someone's home folder.
const PREFIX_ENTRIES: [&str; 12] = [
    "bin",
    "conf",
    "include",
    "lib",
    "lib64",
    "libexec",
    "plugins",
    "pyenv.d",
    "pyvenv.cfg",
    "shims",
    "version",
    "versions",
];
/// A folder with one of these holds only an installation of Conda, Go or .NET.
const INSTALLATION_MARKS: [&str; 3] = ["conda-meta", "pkg/tool", "host/fxr"];
/// Linux follows this many links.
const MAX_LINKS: usize = 40;

/// Returns what every bot may read: the system, and the toolchains on `PATH`.
pub(super) fn system() -> &'static [PathBuf] {
    static PATHS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let settings = fs::read_dir("/etc").into_iter().flatten().flatten().filter(|entry| {
            SETTINGS.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start))
        });
        let programs = toolchains::all().filter_map(|name| os::find_program(name, "/".as_ref()));
        let mut paths = Vec::from(SYSTEM.map(PathBuf::from));
        paths.extend(settings.map(|entry| entry.path()));
        paths.extend(programs.flat_map(|found| link_chain(&found)).flat_map(installation));
        paths.sort();
        paths.dedup();
        paths.retain(|path| path.exists());
        paths
    });
    &PATHS
}

/// Returns a bot's own files and folders.
pub(super) fn own_paths(launch: &Launch) -> Vec<PathBuf> {
    let folder = os::real_path(launch.folder());
    let mut paths = Vec::new();
    for path in named_paths(launch, &folder) {
        // An untrusted bot's links could lead anywhere.
        let hops = if launch.scope.is_untrusted { vec![path] } else { link_chain(&path) };
        for hop in hops {
            paths.extend(hop.parent().filter(|_| hop.is_file()).map(Into::into));
            paths.push(hop);
        }
    }
    let is_interpreted = toolchains::includes(launch.words[0].as_ref());
    if launch.folder.is_some() || (is_interpreted && paths.is_empty()) {
        paths.push(folder);
    }
    paths
}

/// Returns what a bot may read besides the system.
pub(super) fn needed_by(launch: &Launch, secrets: &[PathBuf]) -> Vec<PathBuf> {
    let folder = os::real_path(launch.folder());
    let mut paths = own_paths(launch);
    // An untrusted bot chooses its arguments and links, so those that it or a rival made grant no access.
    let is_bot_made = |path: &Path| {
        let place = os::real_path(path.parent().unwrap_or(path));
        launch.scope.is_untrusted && secrets.iter().chain([&folder]).any(|it| place.starts_with(it))
    };
    let is_redirected = |path: &PathBuf| os::real_path(path) != *path && is_bot_made(path);
    paths.retain(|path| !is_redirected(path));

    let scripts = launch.words.iter().filter_map(|word| os::Shebang::of(&folder.join(word)));
    let asked_for = scripts.filter_map(|line| line.words.into_iter().find(|it| !it.contains('=')));
    for program in [launch.words[0].clone()].into_iter().chain(asked_for) {
        let Some(found) = os::find_program(&program, &folder) else { continue };
        let is_on_path = !program.contains('/');
        for hop in link_chain(&found).into_iter().filter(|hop| !is_bot_made(hop)) {
            paths.extend((is_on_path || !launch.scope.is_untrusted).then(|| hop.clone()));
            paths.extend(installation(hop));
        }
    }
    paths.extend(launch.scope.reads.iter().flat_map(path::absolute));
    paths
}

/// Returns the paths that a command's arguments name, except a toolchain. For a snapshot there are none.
fn named_paths(launch: &Launch, folder: &Path) -> Vec<PathBuf> {
    let is_own_program = |word: &str| word.contains('/') && !toolchains::includes(word.as_ref());
    let words = launch.words.iter().skip(usize::from(!is_own_program(&launch.words[0])));
    // A class path, or `script:FILE`, is several names in one word.
    let names = words.flat_map(|word| word.split(':').chain([word.as_str()]));
    let names = names.filter(|name| !name.is_empty() && !launch.scope.is_snapshot);
    let paths = names.flat_map(|name| path::absolute(folder.join(name)));
    paths.filter(|path| path.exists()).collect()
}

/// Returns the folders that a toolchain's program needs, or none for any other program.
fn installation(program: PathBuf) -> Vec<PathBuf> {
    let Some(folder) = program.parent().filter(|_| toolchains::includes(&program)) else {
        return Vec::new();
    };
    let prefix = folder.parent().filter(|_| folder.ends_with("bin") || folder.ends_with("shims"));
    let is_marked = |root: &&Path| INSTALLATION_MARKS.iter().any(|mark| root.join(mark).is_dir());
    let holds_no_home = |root: &&Path| std::env::home_dir().is_none_or(|it| !it.starts_with(root));
    // Conda keeps .NET in `lib/dotnet`, and its libraries in `lib`.
    if let Some(root) = folder.ancestors().take(3).filter(is_marked).filter(holds_no_home).last() {
        vec![root.into()]
    } else {
        prefix
            .map_or(vec![program.clone()], |prefix| PREFIX_ENTRIES.map(|it| prefix.join(it)).into())
    }
}

/// Returns a path, followed by each target in its chain of symbolic links.
fn link_chain(path: &Path) -> Vec<PathBuf> {
    let follow = |link: &PathBuf| {
        let target = fs::canonicalize(link.parent()?).ok()?.join(fs::read_link(link).ok()?);
        // A `..` could not be followed through folders that the sandbox does not have.
        match target.components().any(|part| part == Component::ParentDir) {
            true => Some(fs::canonicalize(target.parent()?).ok()?.join(target.file_name()?)),
            false => Some(target),
        }
    };
    let hops = std::iter::successors(path::absolute(path).ok(), follow).take(MAX_LINKS);
    hops.chain(fs::canonicalize(path)).collect()
}
