//! Opens a page in the user's browser.

use std::ffi::OsStr;
use std::io::IsTerminal;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, io, path};

use super::system;

/// Opens a file in a browser if the session has a desktop, and returns whether it did.
pub(crate) fn open_in_browser(page: &Path) -> bool {
    // An absolute path cannot be parsed as an option.
    path::absolute(page).is_ok_and(|page| open_address(page.as_os_str()))
}

pub(crate) fn open_address(page: &OsStr) -> bool {
    system::let_children_outlive_us();
    let listed = env::var("BROWSER").unwrap_or_default();
    if listed.is_empty() {
        return io::stderr().is_terminal()
            && system::has_desktop()
            && open::that_detached(page).is_ok();
    }
    // By convention `BROWSER` is a list of commands to try, but a single path may contain spaces.
    let whole = super::is_executable(listed.as_ref()).then(|| vec![listed.clone()]);
    // A NUL, which no variable can hold, protects the colon of `file://` while the list is split.
    let guarded = listed.replace("://", "\0");
    let lines = env::split_paths(&guarded).map(|line| line.to_string_lossy().replace('\0', "://"));
    let commands = lines.filter_map(|line| system::shell::split(&line));
    whole.into_iter().chain(commands).any(|words| start(&words, &page.to_string_lossy()))
}

/// Starts a browser, with the page in place of `%s` or else as the last argument.
fn start(words: &[String], page: &str) -> bool {
    let Some((program, arguments)) = words.split_first() else { return false };
    let Some(program) = system::find_program(program, Path::new(".")) else { return false };
    let mut command = Command::new(program);
    command.args(arguments.iter().map(|word| word.replace("%s", page)));
    command.args(arguments.iter().all(|word| !word.contains("%s")).then_some(page));
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    system::detach(&mut command).spawn().is_ok()
}
