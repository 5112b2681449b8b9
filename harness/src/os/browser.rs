//! Shows a page to the user.

use std::io::IsTerminal;
use std::path::Path;
use std::{env, io, path};

use super::system;

/// Opens a file in a browser if a person is at a desktop, and says whether it did.
pub(crate) fn open_in_browser(page: &Path) -> bool {
    // An absolute path cannot be taken for an option.
    let Ok(page) = path::absolute(page) else { return false };
    match env::var("BROWSER").ok().filter(|browser| !browser.is_empty()) {
        Some(browser) => open::with_detached(page, browser).is_ok(),
        None => {
            io::stderr().is_terminal() && system::has_desktop() && open::that_detached(page).is_ok()
        }
    }
}
