//! Commands as people type them into a POSIX shell.

use std::path::{Component, Path};

/// The separator in a list of paths, such as a class path.
pub(crate) const LIST_SEPARATOR: char = ':';
pub(crate) const HOW_TO_CALL: &str = "sh -c '...'";
pub(crate) const HOW_TO_MAKE_EXECUTABLE: &str = "run `chmod +x` on it";
pub(crate) const VENV_PYTHON: &str = "venv/bin/python";

/// Splits a command line, or returns `None` if a quote is not closed.
pub(crate) fn split(line: &str) -> Option<Vec<String>> {
    shell_words::split(line).ok()
}

pub(crate) fn quote(word: &str) -> String {
    let quoted = shell_words::quote(word);
    // `quote` knows only POSIX, and interactive shells expand these too.
    if quoted == word && word.contains(['!', '{', '^']) {
        format!("'{word}'")
    } else {
        quoted.into()
    }
}

/// Returns the command that changes to a folder.
pub(crate) fn enter(folder: &str) -> String {
    // With `./`, the folder is neither looked up in CDPATH nor parsed as an option or `~`.
    let is_bare = matches!(Path::new(folder).components().next(), Some(Component::Normal(_)));
    format!("cd {}", quote(&if is_bare { format!("./{folder}") } else { folder.into() }))
}
