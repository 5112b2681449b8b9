//! Finds the program that a command runs.

use std::env;
use std::os::windows::process::CommandExt;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

/// The extensions of programs. `PATHEXT` has more, but only a shell can start those.
const EXTENSIONS: [&str; 4] = ["exe", "com", "bat", "cmd"];

/// A virtual environment has only `python`, and python.org's installer puts only `py` on `PATH`.
static PYTHON: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let mut found =
        ["python", "python3", "py"].into_iter().flat_map(|name| find_all(name, ".".as_ref()));
    found.find(|program| !is_store_stub(program))
});

pub(crate) fn is_executable(file: &Path) -> bool {
    let suffix = file.extension().unwrap_or_default();
    EXTENSIONS.iter().any(|known| suffix.eq_ignore_ascii_case(known)) && file.is_file()
}

/// Returns the program that a command's first word runs, as PowerShell in `folder` would find it.
pub(crate) fn find_program(word: &str, folder: &Path) -> Option<PathBuf> {
    match &*word.to_lowercase() {
        "python" | "python3" => PYTHON.clone(),
        "py" => find_all(word, folder).next().or_else(|| PYTHON.clone()),
        "cc" => find_all(word, folder).chain(find_all("gcc", folder)).next(),
        "c++" => find_all(word, folder).chain(find_all("g++", folder)).next(),
        _ => find_all(word, folder).next(),
    }
}

fn find_all<'a>(word: &'a str, folder: &Path) -> impl Iterator<Item = PathBuf> + use<'a> {
    let found = path::absolute(folder.join("."))
        .map(|folder| which::which_in_all(word, env::var_os("PATH"), folder));
    found.into_iter().flatten().flatten().filter(|file| is_executable(file))
}

/// Returns whether this is the Microsoft Store's Python stub. The real one has the same path, but
/// the stub fails when it is given arguments.
fn is_store_stub(program: &Path) -> bool {
    let folder = program.parent().and_then(Path::file_name).unwrap_or_default();
    let mut trial = Command::new(program);
    trial.arg("--version").stdin(Stdio::null()).creation_flags(CREATE_NO_WINDOW);
    folder.eq_ignore_ascii_case("WindowsApps")
        && !trial.output().is_ok_and(|run| run.status.success())
}
