//! Chooses the interpreter for a source file.

use std::path::Path;

use crate::os;
use crate::util::{input, text};

/// Interpreters by file extension. Java's default initial heap could alone exceed `--memory-mb`.
const INTERPRETERS: [(&str, &[&str]); 11] = [
    ("py", &["python3"]),
    ("js", &["node"]),
    ("mjs", &["node"]),
    ("cjs", &["node"]),
    ("java", &["java", "-Xms16m"]),
    ("jar", &["java", "-Xms16m", "-jar"]),
    ("rb", &["ruby"]),
    ("pl", &["perl"]),
    ("php", &["php"]),
    ("lua", &["lua"]),
    ("sh", &["sh"]),
];

const SHELLS: [&str; 5] = ["sh", "bash", "dash", "ksh", "zsh"];
const WITHOUT_CARRIAGE_RETURNS: &str = r#"eval "$(tr -d '\r' < "$0")""#;

/// Rewrites a command that gives a shell a script with CRLF line endings, to strip the CRs.
pub(crate) fn allow_windows_line_ends(mut words: Vec<String>, folder: &Path) -> Vec<String> {
    let is_shell = words.first().is_some_and(|word| SHELLS.contains(&&*text::stem(word.as_ref())));
    let script = (1..words.len()).find(|&at| !words[at].starts_with('-') || words[at] == "-c");
    if let Some(at) = script.filter(|&at| is_shell && folder.join(&words[at]).is_file())
        && let Ok(source) = input::bytes(&folder.join(&words[at]), 1)
        && source.windows(2).any(|pair| pair == b"\r\n")
    {
        words.splice(at..at, ["-c".into(), WITHOUT_CARRIAGE_RETURNS.into()]);
    }
    words
}

pub(crate) fn by_extension(file: &str) -> Option<&'static [&'static str]> {
    let suffix = text::extension(file);
    INTERPRETERS.iter().find(|(known, _)| *known == suffix).map(|(_, words)| *words)
}

/// Returns the interpreter's command for `file`. It is empty if the file is executable, or has none.
pub(super) fn for_file(file: &str, folder: &Path) -> Vec<String> {
    let path = folder.join(file);
    let usual = by_extension(file).unwrap_or_default();
    let shebang = os::Shebang::of(&path);
    if os::is_executable(&path)
        && shebang.as_ref().map_or(usual.is_empty(), |line| line.is_followed)
    {
        return Vec::new();
    }
    let resolved = |program: &str| os::find_program(program, folder)?.canonicalize().ok();
    let asked = shebang.map(|line| line.words).unwrap_or_default();
    let usual_program = usual.first().and_then(|program| resolved(program));
    // A virtual environment's python links to the default one, but is a different interpreter.
    let is_usual = |name: &str, program: &Path| {
        let is_in_environment = Path::new(name)
            .ancestors()
            .nth(2)
            .is_some_and(|prefix| prefix.join("pyvenv.cfg").exists());
        usual_program.as_deref() == Some(program) && !is_in_environment
    };
    match asked.first().map(|program| resolved(program)) {
        Some(Some(program)) if asked.len() > 1 || !is_usual(&asked[0], &program) => asked,
        Some(None) if usual.is_empty() => asked,
        _ => usual.iter().map(|&word| word.into()).collect(),
    }
}
