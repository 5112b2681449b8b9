//! Commands as people type them into PowerShell or the Command Prompt.

use std::path::{Component, Path};

/// Between the paths of a list, such as a class path.
pub(crate) const LIST_SEPARATOR: char = ';';
pub(crate) const HOW_TO_CALL: &str = "cmd /c ...";
pub(crate) const HOW_TO_MAKE_EXECUTABLE: &str = "end a program's name in .exe, .bat or .cmd";
pub(crate) const VENV_PYTHON: &str = r"venv\Scripts\python";

/// One of the two shells gives each of these a meaning between double quotes.
const SPECIAL: [char; 8] = ['$', '`', '%', '[', ']', '“', '”', '„'];

/// `None` if a quote is left open. A backslash is plain, and so is the `'` inside `O'Brien`.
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

/// For both shells if that can be done, and otherwise for PowerShell.
pub(crate) fn quote(word: &str) -> String {
    if word.chars().all(|ch| ch.is_alphanumeric() || r"\/:._-".contains(ch)) {
        return word.into();
    } else if !word.contains(SPECIAL) {
        return format!("\"{word}\"");
    }
    let doubled = |ch| if "'‘’‚‛".contains(ch) { vec![ch; 2] } else { vec![ch] };
    format!("'{}'", String::from_iter(word.chars().flat_map(doubled)))
}

/// The command that enters a folder.
pub(crate) fn enter(folder: &str) -> String {
    let folder = folder.replace('/', r"\");
    let first = Path::new(&folder).components().next();
    // So that it is not taken for an option or a home folder.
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
