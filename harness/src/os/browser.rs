//! Shows a page to the user.

use std::io::IsTerminal;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, io, path};

/// Opens a file in a browser if a person is at a desktop, and says whether it did.
pub(crate) fn open_in_browser(page: &Path) -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let opener = match env::var_os("BROWSER").filter(|browser| !browser.is_empty()) {
        Some(browser) => browser,
        None if !io::stderr().is_terminal() => return false,
        None if cfg!(target_os = "macos") => "open".into(),
        None if is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") => "xdg-open".into(),
        None => return false,
    };
    let mut command = Command::new(opener);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0);
    // An absolute path cannot be taken for an option.
    path::absolute(page).and_then(|page| command.arg(page).spawn()).is_ok()
}
