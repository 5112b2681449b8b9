//! The commands that build and run a bot in each language.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::program::Program;
use super::sources::{self, Source};
use super::uploads::pattern;
use crate::os;

const BUILT: &str = "built-bot";
const CLASSES: &str = "built-classes";

static PACKAGE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^\s*package\s+([\w.]+)\s*;"));
static RELATIVE_IMPORT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^\s*from\s+\."));

pub(super) struct Layout<'a> {
    pub(super) entry: &'a Source,
    /// What the entry uses, with itself.
    pub(super) parts: Vec<&'a Source>,
    pub(super) names: &'a [String],
    /// The submission's folder, less the levels that only wrap it.
    pub(super) root: &'a str,
}

impl Layout<'_> {
    fn program(&self, folder: &str, command: String, build: Option<String>) -> Program {
        let entry = self.entry.path[folder.len()..].into();
        Program {
            language: self.entry.language,
            entry,
            folder: folder.trim_end_matches('/').into(),
            command,
            build,
        }
    }

    /// The folder that its author would have run it from.
    fn home(&self) -> &str {
        let shared = sources::common_folder(self.parts.iter().map(|part| part.path.as_str()));
        let reaches_up =
            self.parts.iter().any(|part| part.text.contains("../") || part.text.contains("\"..\""));
        let above = shared
            .find("src/")
            .filter(|&at| at == 0 || shared[..at].ends_with('/'))
            .map(|at| &shared[..at]);
        above.unwrap_or(if reaches_up { self.root } else { shared })
    }

    /// A path as a word of a command that runs in `folder`.
    fn word(path: &str, folder: &str) -> String {
        let inside = &path[folder.len()..];
        os::shell::quote(&if inside.starts_with(['-', '@']) {
            format!("./{inside}")
        } else {
            inside.into()
        })
    }

    fn words<'p>(paths: impl Iterator<Item = &'p String>, folder: &str) -> String {
        Vec::from_iter(paths.map(|path| Self::word(path, folder))).join(" ")
    }

    pub(super) fn script(&self) -> Program {
        let home = self.home();
        self.program(home, self.entry.path[home.len()..].into(), None)
    }

    /// A module of a package has to be run as one.
    pub(super) fn python(&self) -> Program {
        let folder = self.entry.folder().trim_end_matches('/');
        let (above, package) = folder
            .rsplit_once('/')
            .map_or(("", folder), |(above, package)| (&folder[..=above.len()], package));
        let is_in_a_package = RELATIVE_IMPORT.is_match(&self.entry.text)
            || (self.entry.imports(package)
                && !self.parts.iter().any(|part| part.stem() == package)
                && !self
                    .names
                    .iter()
                    .any(|name| name.starts_with(&format!("{folder}/{package}/"))));
        if package.is_empty() || !is_in_a_package {
            return self.script();
        }
        let module = os::shell::quote(&format!("{package}.{}", self.entry.stem()));
        self.program(above, format!("python3 -m {module}"), None)
    }

    pub(super) fn java(&self) -> Program {
        let jars = Vec::from_iter(self.names.iter().filter(|name| name.ends_with(".jar")));
        let package = PACKAGE
            .captures(&self.entry.text)
            .map(|found| format!("{}.", &found[1]))
            .unwrap_or_default();
        let home = self.home();
        let home = home.strip_suffix(&package.replace('.', "/")).unwrap_or(home);
        let jars = jars.iter().filter_map(|jar| jar.strip_prefix(home));
        let class_path = Vec::from_iter([CLASSES].into_iter().chain(jars))
            .join(&os::shell::LIST_SEPARATOR.to_string());
        let class_path = os::shell::quote(&class_path);
        let files = Self::words(self.parts.iter().map(|part| &part.path), home);
        let build = format!("javac -encoding UTF-8 -cp {class_path} -d {CLASSES} {files}");
        let class = os::shell::quote(&format!("{package}{}", self.entry.stem()));
        self.program(home, format!("java -Xms16m -cp {class_path} {class}"), Some(build))
    }

    pub(super) fn c(&self, compiler: &str) -> Program {
        let headers =
            self.names.iter().filter(|name| name.ends_with(".h") || name.ends_with(".hpp"));
        let home = sources::common_folder(headers.clone().map(String::as_str).chain([self.home()]));
        let mut included =
            Vec::from_iter(headers.map(|name| sources::common_folder([name.as_str()].into_iter())));
        included.dedup();
        let included = included.iter().filter(|folder| folder.len() > home.len());
        let included =
            String::from_iter(included.map(|folder| format!("-I {} ", Self::word(folder, home))));
        let is_included = |part: &&&Source| {
            let name = format!("{}\"", &part.path[part.folder().len()..]);
            self.parts.iter().any(|other| other.text.contains(&format!("include \"{name}")))
        };
        let files = Self::words(
            self.parts.iter().filter(|part| !is_included(part)).map(|part| &part.path),
            home,
        );
        self.program(
            home,
            format!("./{BUILT}"),
            Some(format!("{compiler} -O2 {included}-o {BUILT} {files} -lm")),
        )
    }

    pub(super) fn rust(&self, folder: &Path) -> Result<Program, String> {
        let crates = self.names.iter().filter_map(|name| name.strip_suffix("Cargo.toml"));
        let Some(home) =
            crates.filter(|home| self.entry.path.starts_with(home)).max_by_key(|home| home.len())
        else {
            let home = self.home();
            let build = format!(
                "rustc --edition 2024 -O --crate-name bot -o {BUILT}{} {}",
                std::env::consts::EXE_SUFFIX,
                Self::word(&self.entry.path, home)
            );
            return Ok(self.program(home, format!("./{BUILT}"), Some(build)));
        };
        let manifest = fs::read_to_string(folder.join(home).join("Cargo.toml")).unwrap_or_default();
        let manifest: toml::Table = manifest
            .parse()
            .map_err(|_| "its `Cargo.toml` cannot be read. Check it with `cargo build`")?;
        let own =
            manifest.get("bin").and_then(|programs| programs.get(0)).or(manifest.get("package"));
        let name = own
            .and_then(|table| table.get("name")?.as_str())
            .ok_or("its `Cargo.toml` names no package")?;
        let name = if self.entry.folder().ends_with("src/bin/") { self.entry.stem() } else { name };
        let build = "cargo build --release --target-dir target".into();
        Ok(self.program(home, format!("target/release/{name}"), Some(build)))
    }
}
