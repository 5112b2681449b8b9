//! Commands as people type them into PowerShell or the Command Prompt.

use std::path::{Component, Path};

/// The separator in a list of paths, such as a class path.
pub(crate) const LIST_SEPARATOR: char = ';';
pub(crate) const HOW_TO_CALL: &str = "cmd /c ...";
pub(crate) const HOW_TO_MAKE_EXECUTABLE: &str = "end a program's name in .exe, .bat or .cmd";
pub(crate) const VENV_PYTHON: &str = r"venv\Scripts\python";

/// These characters are special between double quotes in at least one of the two shells.
const SPECIAL: [char; 8] = ['$', '`', '%', '[', ']', '“', '”', '„'];

/// Splits a command line, or returns `None` if a quote is open. `\` and the `'` in `O'Brien` are literal.
pub(crate) fn split(line: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut open_quote = None;
    for ch in line.chars() {
        match open_quote {
            Some(quote) if ch == quote => open_quote = None,
            None if ch == '"' || (ch == '\'' && word.is_none()) => {
                open_quote = Some(ch);
                word.get_or_insert_default();
            }
            None if ch.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(ch),
        }
    }
    words.extend(word);
    open_quote.is_none().then_some(words)
}

/// Quotes a word for both shells if possible, and otherwise for PowerShell.
pub(crate) fn quote(word: &str) -> String {
    if word.chars().all(|ch| ch.is_alphanumeric() || r"\/:._-".contains(ch)) {
        return word.into();
    } else if !word.contains(SPECIAL) {
        return format!("\"{word}\"");
    }
    let doubled = |ch| if "'‘’‚‛".contains(ch) { vec![ch; 2] } else { vec![ch] };
    format!("'{}'", String::from_iter(word.chars().flat_map(doubled)))
}

/// Returns the command that changes to a folder.
pub(crate) fn enter(folder: &str) -> String {
    let folder = folder.replace('/', r"\");
    let first = Path::new(&folder).components().next();
    // With `.\`, the folder is not parsed as an option or `~`.
    let here = if matches!(first, Some(Component::Normal(_))) { r".\" } else { "" };
    let word = quote(&format!("{here}{folder}"));
    match first {
        _ if folder.contains(SPECIAL) => format!("cd -LiteralPath {word}  # in PowerShell"),
        // The Command Prompt's `cd` stays on its drive.
        Some(Component::Prefix(_)) => format!("pushd {word}"),
        _ => format!("cd {word}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backslashes_and_apostrophes_are_plain() {
        let words =
            split(r#" "C:\My Tools\" C:\O'Brien\a.py 'b c' --d="e f" "" \\host\x"#).unwrap();
        assert_eq!(words, [r"C:\My Tools\", r"C:\O'Brien\a.py", "b c", "--d=e f", "", r"\\host\x"]);
        assert_eq!(split("python \"open"), None);
    }

    #[test]
    fn a_folder_is_entered_in_either_shell_or_else_in_powershell() {
        assert_eq!(enter("a/b"), r"cd .\a\b");
        assert_eq!(enter("it's & co"), r#"cd ".\it's & co""#);
        assert_eq!(enter(r"D:\bots"), r"pushd D:\bots");
        assert_eq!(enter("it's $1"), r"cd -LiteralPath '.\it''s $1'  # in PowerShell");
    }
}
