//! A submission's source files, and which of them uses which.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::uploads::pattern;
use crate::entrant::files;
use crate::os;
use crate::util::input;

/// A longer source file is data.
const MAX_SOURCE_MIB: u64 = 4;

static TEST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(^|/)((?i:tests?|testing|spec|__tests__|benches|examples)/|(?i:tests?|conftest|setup|build)\.|(?i:tests?)[_-]|Test[A-Z])|([_.-](?i:tests?|spec)|[a-z]Tests?|\.config)\.[^./]+$",
    )
});
static OLD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)(^|[/_ .-])(old|backup|bak|copy)([/_ .-]|\d)"));
static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^\s*(import|from|export .* from|#\s*include|(pub )?mod) |require\(|import\(|^\s*\} from ",
    )
});
static MAIN: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^[^/*\n]*\b(int|void|fn)\s+main\s*\("));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Python,
    Javascript,
    Java,
    C,
    Cpp,
    Rust,
}

impl Language {
    pub(super) fn of(name: &str) -> Option<Self> {
        Some(match name.rsplit_once('.')?.1.to_lowercase().as_str() {
            "py" => Self::Python,
            "js" | "mjs" | "cjs" => Self::Javascript,
            "java" => Self::Java,
            "c" => Self::C,
            "cc" | "cpp" => Self::Cpp,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Python => "python",
            Self::Javascript => "javascript",
            Self::Java => "java",
            Self::C => "c",
            Self::Cpp => "c++",
            Self::Rust => "rust",
        }
    }

    fn is_script(self) -> bool {
        matches!(self, Self::Python | Self::Javascript)
    }
}

pub(super) struct Source {
    /// From the submission's folder, with slashes.
    pub(super) path: String,
    pub(super) language: Language,
    pub(super) text: String,
    /// Those on its lines that bring in other files. Java needs no such line, and has all its words.
    imported_words: HashSet<String>,
    pub(super) has_main: bool,
}

/// The files in a folder, with slashes.
pub(super) fn names_in(folder: &Path) -> Result<Vec<String>, String> {
    let paths =
        files::list(folder, usize::MAX).map_err(|error| error.to_string())?.unwrap_or_default();
    let files = paths.iter().filter(|path| folder.join(path).is_file());
    Ok(files.map(|path| os::with_slashes(&path.to_string_lossy())).collect())
}

pub(super) fn is_test(path: &str) -> bool {
    TEST.is_match(path)
}

/// The folders that all of `names` lie in, each with its slash.
pub(super) fn common_folder<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> &'a str {
    let first = names.next().unwrap_or_default();
    let mut folders = first.rmatch_indices('/').map(|(at, _)| &first[..=at]);
    folders.find(|folder| names.clone().all(|name| name.starts_with(folder))).unwrap_or_default()
}

/// The source files that are neither tests nor somebody else's.
pub(super) fn read(folder: &Path, names: &[String]) -> Vec<Source> {
    let wrapping = common_folder(names.iter().map(String::as_str)).len();
    let own =
        names.iter().filter(|name| !name.contains("node_modules/") && !is_test(&name[wrapping..]));
    let source = |path: &String| {
        let language = Language::of(path)?;
        let text = input::typed(&folder.join(path), MAX_SOURCE_MIB).ok()?;
        let lines = text.lines().filter(|line| language == Language::Java || IMPORT.is_match(line));
        let is_apart = |symbol: char| !symbol.is_alphanumeric() && !"_-".contains(symbol);
        let is_comment = |line: &&str| {
            ["//", "/*", "*"].iter().any(|start| line.trim_start().starts_with(start))
        };
        let words = lines.filter(|line| !is_comment(line)).flat_map(|line| line.split(is_apart));
        let imported_words = words.map(String::from).collect();
        let has_main = !language.is_script() && text.contains("main") && MAIN.is_match(&text);
        Some(Source { path: path.clone(), language, text, imported_words, has_main })
    };
    own.filter_map(source).collect()
}

impl Source {
    /// Its folder, with a slash unless that is the submission's own.
    pub(super) fn folder(&self) -> &str {
        &self.path[..self.path.rfind('/').map_or(0, |at| at + 1)]
    }

    pub(super) fn stem(&self) -> &str {
        let name = &self.path[self.folder().len()..];
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    /// Its name marks it as an earlier version.
    pub(super) fn is_old(&self) -> bool {
        OLD.is_match(&self.path)
    }

    pub(super) fn imports(&self, word: &str) -> bool {
        self.imported_words.contains(word)
    }

    pub(super) fn could_be_run(&self) -> bool {
        self.has_main || (self.language.is_script() && self.stem() != "__init__")
    }

    fn uses(&self, other: &Self) -> bool {
        let module = match other.stem() {
            "__init__" | "index" | "mod" => other.folder().rsplit('/').nth(1).unwrap_or_default(),
            stem => stem,
        };
        match self.language {
            _ if other.language != self.language => false,
            // The linker joins them, whatever they include.
            Language::C | Language::Cpp | Language::Rust => !other.has_main && !other.is_old(),
            _ => {
                module != self.stem()
                    && !module.is_empty()
                    && self.imports(module)
                    && !other.is_old()
            }
        }
    }

    /// The places in `all` of the files that it uses, directly or not, and its own.
    pub(super) fn parts(&self, all: &[Self]) -> BTreeSet<usize> {
        let mut parts = BTreeSet::from_iter(all.iter().position(|source| source.path == self.path));
        let mut pending = Vec::from_iter(parts.clone());
        while let Some(user) = pending.pop() {
            pending.extend(
                (0..all.len()).filter(|&other| all[user].uses(&all[other]) && parts.insert(other)),
            );
        }
        parts
    }
}
