//! Lists the programs in a folder, and the ways in which each could be built and run.
//!
//! Nothing here decides which is the bot. A wrong candidate only costs a trial.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::Recipe;
use crate::bot;
use crate::entrant::files;
use crate::os::{self, shell};
use crate::util::input;
use crate::util::text::extension;

const BUILT: &str = "built-bot";
const CLASSES: &str = "built-classes";
const CPP: &str = "c++ -std=gnu++2b";
/// Unlike `c++`, `cc` picks each source's language from its extension.
const MIXED: &str = "cc -std=gnu++2b";
const C_EXTENSIONS: [&str; 4] = ["c", "cc", "cpp", "cxx"];
const HEADER_EXTENSIONS: [&str; 4] = ["h", "hh", "hpp", "hxx"];
const DOTNET_BUILD: &str =
    "dotnet build -c Release --disable-build-servers -o built -p:UseAppHost=false";

static MAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(int|auto|void|fn|func)\s+main\s*\("));
static PACKAGE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^\s*package\s+([\w.]+)\s*;"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

pub(super) struct Candidate {
    /// The program's main source file, or its project file.
    pub(super) file: String,
    pub(super) language: &'static str,
    /// The source files that the program may be built from.
    pub(super) sources: Vec<String>,
    /// Whether the program is precompiled.
    pub(super) is_binary: bool,
    /// The recipes to try, likeliest first. One with an empty command runs whatever its build makes.
    pub(super) attempts: Vec<Recipe>,
}

/// Filters out installed packages, and any checkout of Explorandum that `--crates` named.
pub(super) fn own_files(mut names: Vec<String>) -> Vec<String> {
    let environments = names.iter().filter_map(|name| name.strip_suffix("pyvenv.cfg"));
    let installed = environments
        .flat_map(|it| ["bin/", "lib", "Lib/", "Scripts/"].map(|part| format!("{it}{part}")));
    let has_the_toolkit = |root: &&str| {
        !root.is_empty()
            && ["bots", "core"].iter().all(|it| names.contains(&format!("{root}{it}/Cargo.toml")))
    };
    let checkouts = names.iter().filter_map(|name| name.strip_suffix("protocol/Cargo.toml"));
    let installed =
        Vec::from_iter(installed.chain(checkouts.filter(has_the_toolkit).map(String::from)));
    names.retain(|name| {
        !name.split('/').any(|part| part == "node_modules")
            && !installed.iter().any(|it| name.starts_with(it))
    });
    names
}

/// Lists the candidates, projects first. Precompiled programs are listed only if nothing can be built.
pub(super) fn list(root: &Path, names: &[String]) -> Vec<Candidate> {
    let names = distinct(root, names);
    let has_main = |name: &&String| {
        let is_compiled =
            C_EXTENSIONS.iter().chain(&["java", "go", "rs"]).any(|it| extension(name) == *it);
        is_compiled && MAIN.is_match(&source(root, name))
    };
    let mains = BTreeSet::from_iter(names.iter().filter(has_main).cloned());
    let top = common_folder(&names).to_owned();
    let tree = Tree { root, names, mains, top };
    let mut found = Vec::from_iter(tree.names.iter().filter_map(|name| tree.project(name)));
    found.extend(tree.mains.iter().filter_map(|name| tree.compiled(name)));
    let has_builds = !found.is_empty();
    let runnable = tree.names.iter().filter_map(|name| tree.runnable(name));
    found.extend(runnable.filter(|it| !it.is_binary || !has_builds));
    found
}

/// Drops duplicate source files within a folder, keeping the one with the shortest name.
fn distinct(root: &Path, names: &[String]) -> Vec<String> {
    let mut names = names.to_vec();
    names.sort_by_key(String::len);
    let mut seen = HashSet::new();
    names.retain(|name| {
        let is_program = C_EXTENSIONS.iter().chain(&["go", "rs"]).any(|it| extension(name) == *it)
            || bot::by_extension(name).is_some();
        !is_program
            || seen.insert((
                folder(name).to_owned(),
                extension(name),
                files::hash(&root.join(name)).ok(),
            ))
    });
    names.sort();
    names
}

/// Lists the recipes for a source file, given its name and a working directory.
type RecipesFn<T> = fn(&T, &str, &str) -> Vec<Recipe>;

struct Tree<'a> {
    root: &'a Path,
    names: Vec<String>,
    /// The compiled sources that define a `main`.
    mains: BTreeSet<String>,
    /// The longest folder prefix that all the files share.
    top: String,
}

impl Tree<'_> {
    fn project(&self, name: &str) -> Option<Candidate> {
        let cwd = folder(name);
        let (language, build, suffixes): (_, String, &[&str]) = match &*name[cwd.len()..]
            .to_lowercase()
        {
            // `-B` rebuilds everything, since modification times mean nothing after unpacking.
            "makefile" | "gnumakefile" => (
                "make",
                format!("make -B -f {}", word(&name[cwd.len()..])),
                &["c", "cc", "cpp", "cxx", "go", "rs"],
            ),
            "cargo.toml" => ("rust", "cargo build --release --target-dir target".into(), &["rs"]),
            own if own.ends_with(".csproj") => {
                ("c#", format!("{DOTNET_BUILD} {}", word(&name[cwd.len()..])), &["cs"])
            }
            _ => return None,
        };
        let outer = |other: &String| folder(other) != cwd && cwd.starts_with(folder(other));
        if self
            .names
            .iter()
            .any(|other| outer(other) && other[folder(other).len()..] == name[cwd.len()..])
        {
            return None;
        }
        // MSBuild and Cargo generate sources in these folders.
        let sources = self.under(cwd, suffixes).filter(|it| {
            !["obj/", "target/"].iter().any(|built| it[cwd.len()..].starts_with(built))
        });
        let attempts = vec![recipe(cwd, Some(build), String::new())];
        Some(Candidate {
            file: name.into(),
            language,
            sources: sources.cloned().collect(),
            is_binary: false,
            attempts,
        })
    }

    fn compiled(&self, name: &str) -> Option<Candidate> {
        let in_a_crate = self
            .names
            .iter()
            .filter_map(|it| it.strip_suffix("Cargo.toml"))
            .any(|it| name.starts_with(it));
        let (language, recipes): (_, RecipesFn<Self>) = match &*extension(name) {
            "java" => ("java", Self::java),
            "go" => ("go", Self::go),
            "rs" if in_a_crate => return None,
            "rs" => ("rust", Self::rust),
            "c" => ("c", Self::c),
            _ => ("c++", Self::c),
        };
        let attempts =
            [&self.top, folder(name)].into_iter().flat_map(|cwd| recipes(self, name, cwd));
        Some(candidate(name, language, false, attempts))
    }

    /// Returns the candidate for a script or an executable, with each folder above it as the
    /// working directory.
    fn runnable(&self, name: &str) -> Option<Candidate> {
        let file = self.root.join(name);
        let is_script = os::Shebang::of(&file).is_some();
        let (language, is_binary) = match bot::by_extension(name).map(|words| words[0]) {
            Some("java") if extension(name) == "java" => return None,
            Some("java") => ("java", true),
            Some("python3") => ("python", false),
            Some("node") => ("javascript", false),
            Some(other) => (other, false),
            None if is_script => ("script", false),
            None if os::is_executable(&file) && ["", "exe", "out"].contains(&&*extension(name)) => {
                ("program", true)
            }
            None => return None,
        };
        let cwds = name
            .match_indices('/')
            .map(|(at, _)| &name[..=at])
            .filter(|it| it.len() > self.top.len());
        let mut attempts = Vec::new();
        // A package's modules may work only with `python3 -m`, from outside the package.
        let outside = folder(self.top.trim_end_matches('/'));
        for cwd in [&*self.top].into_iter().chain(cwds).chain([outside]) {
            let inside = &name[cwd.len()..];
            if cwd.len() >= self.top.len() {
                let is_plain = inside.contains('.')
                    && !inside.contains([':', '='])
                    && !inside.starts_with('-');
                attempts.push(recipe(
                    cwd,
                    None,
                    if is_plain { inside.into() } else { format!("./{inside}") },
                ));
            }
            if let Some(module) = inside.strip_suffix(".py").filter(|it| it.contains('/')) {
                attempts.push(recipe(
                    cwd,
                    None,
                    format!("python3 -m {}", word(&module.replace('/', "."))),
                ));
            }
        }
        // A script that runs in its own folder may still need the files above it.
        if let Some(interpreter) = bot::by_extension(name).filter(|_| folder(name) != self.top) {
            let (own, file) =
                (word(&folder(name)[self.top.len()..]), word(&name[folder(name).len()..]));
            let command = format!("env -C {own} {} {file}", interpreter.join(" "));
            let last = attempts.iter().position(|it| it.folder.len() + 1 > self.top.len().max(1));
            attempts.insert(last.unwrap_or(attempts.len()), recipe(&self.top, None, command));
        }
        Some(candidate(name, language, is_binary, attempts.into_iter()))
    }

    /// Returns C and C++ recipes: with all other sources, with those nearby or matching a header, and alone.
    fn c(&self, name: &str, cwd: &str) -> Vec<Recipe> {
        let headers = Vec::from_iter(self.under(cwd, &HEADER_EXTENSIONS));
        // `-idirafter` keeps the bot's own `time.h` from shadowing the system's.
        let included =
            headers.iter().flat_map(|it| it.match_indices('/').map(|(at, _)| &it[..=at]));
        let included =
            BTreeSet::from_iter(included.filter_map(|it| it.strip_prefix(cwd)).chain([""]));
        let included = String::from_iter(
            included.iter().map(|it| format!("-idirafter {} ", word(&format!("./{it}")))),
        );
        let is_near = |other: &&String| {
            folder(other) == folder(name) || headers.iter().any(|it| stem(it) == stem(other))
        };
        let all =
            Vec::from_iter(self.under(cwd, &C_EXTENSIONS).filter(|it| !self.mains.contains(*it)));
        let build = |(cpp, others): (&str, Vec<&String>)| {
            let is_c =
                others.iter().map(|it| it.as_str()).chain([name]).all(|it| extension(it) == "c");
            let compiler = if is_c { "cc" } else { cpp };
            let build = format!(
                "{compiler} -O2 -pthread {included}-o {BUILT} {} -lm{}",
                words(name, others, cwd),
                if compiler == MIXED { " -lstdc++" } else { "" }
            );
            recipe(cwd, Some(build), format!("./{BUILT}"))
        };
        let near = all.iter().copied().filter(is_near).collect();
        let has_c = all.iter().any(|it| extension(it) == "c");
        let mixed = has_c.then(|| (MIXED, all.clone()));
        [(CPP, all), (CPP, near), (CPP, Vec::new())].into_iter().chain(mixed).map(build).collect()
    }

    /// Returns Java recipes: with the sources that it references, with all the others, and with the
    /// source launcher, which accepts any file name.
    fn java(&self, name: &str, cwd: &str) -> Vec<Recipe> {
        let package = PACKAGE
            .captures(&source(self.root, name))
            .map(|it| format!("{}.", &it[1]))
            .unwrap_or_default();
        let sources = folder(name).strip_suffix(&package.replace('.', "/")).unwrap_or(folder(name));
        let cwd = if sources.starts_with(cwd) { cwd } else { sources };
        let resources = self
            .under(cwd, &[])
            .filter_map(|it| Some(&it[..it.find("resources/")? + "resources/".len()]));
        let jars = Vec::from_iter(self.under(cwd, &["jar"]).map(String::as_str));
        let path = |parts: Vec<&str>| {
            let inside = parts.iter().filter_map(|it| Some(format!("./{}", it.strip_prefix(cwd)?)));
            word(&Vec::from_iter(inside).join(&shell::LIST_SEPARATOR.to_string()))
        };
        let classes = format!("{cwd}{CLASSES}");
        let class_path = path(
            [
                vec![&*classes, sources],
                BTreeSet::from_iter(resources).into_iter().collect(),
                jars.clone(),
            ]
            .concat(),
        );
        let libraries = path([vec![&*classes], jars].concat());
        let javac = format!(
            "javac -encoding UTF-8 -Xprefer:source -cp {libraries} -sourcepath {} -d {CLASSES}",
            path(vec![sources])
        );
        let java = format!("java -Xms16m -cp {class_path}");
        let run = format!("{java} {}", word(&format!("{package}{}", stem(name))));
        let others =
            self.under(sources, &["java"]).filter(|it| !self.mains.contains(*it)).collect();
        let build = |others| {
            recipe(cwd, Some(format!("{javac} {}", words(name, others, cwd))), run.clone())
        };
        let launch = recipe(cwd, None, format!("{java} {}", word(&name[cwd.len()..])));
        vec![build(Vec::new()), build(others), launch]
    }

    /// Returns Go recipes: as a package of its module, and with the files beside it.
    fn go(&self, name: &str, cwd: &str) -> Vec<Recipe> {
        let module = self
            .names
            .iter()
            .filter_map(|it| it.strip_suffix("go.mod"))
            .find(|it| name.starts_with(it));
        let build = |cwd, what: String| {
            recipe(
                cwd,
                Some(format!("go build -buildvcs=false -o {BUILT} {what}")),
                format!("./{BUILT}"),
            )
        };
        let package =
            module.map(|cwd| build(cwd, word(&format!("./{}", &folder(name)[cwd.len()..]))));
        let is_part = |it: &&String| {
            folder(it) == folder(name) && !self.mains.contains(*it) && !it.ends_with("_test.go")
        };
        let files =
            build(cwd, words(name, self.under(cwd, &["go"]).filter(is_part).collect(), cwd));
        package.into_iter().chain([files]).collect()
    }

    fn rust(&self, name: &str, cwd: &str) -> Vec<Recipe> {
        let (file, suffix) = (word(&name[cwd.len()..]), std::env::consts::EXE_SUFFIX);
        let build = |edition| {
            format!("rustc --edition {edition} -O --crate-name bot -o {BUILT}{suffix} {file}")
        };
        [2024, 2021].map(|edition| recipe(cwd, Some(build(edition)), format!("./{BUILT}"))).into()
    }

    /// Returns the files under `cwd` with one of these extensions, or all if `suffixes` is empty.
    fn under<'t>(
        &'t self,
        cwd: &'t str,
        suffixes: &'t [&str],
    ) -> impl Iterator<Item = &'t String> + Clone {
        let fits =
            move |name: &&String| suffixes.is_empty() || suffixes.contains(&&*extension(name));
        self.names.iter().filter(move |name| name.starts_with(cwd)).filter(fits)
    }
}

fn candidate(
    name: &str,
    language: &'static str,
    is_binary: bool,
    recipes: impl Iterator<Item = Recipe>,
) -> Candidate {
    let mut attempts = Vec::new();
    for attempt in recipes {
        if !attempts.contains(&attempt) {
            attempts.push(attempt);
        }
    }
    Candidate { file: name.into(), language, sources: vec![name.into()], is_binary, attempts }
}

fn recipe(cwd: &str, build: Option<String>, command: String) -> Recipe {
    Recipe { folder: cwd.trim_end_matches('/').into(), build, command }
}

/// Returns a file's text, or an empty string if it is unreadable or too large to be handwritten.
fn source(root: &Path, name: &str) -> String {
    input::read_text(&root.join(name), 4).unwrap_or_default()
}

/// Returns a path's folder with a trailing slash, or an empty string at the root.
fn folder(name: &str) -> &str {
    &name[..name.rfind('/').map_or(0, |at| at + 1)]
}

fn stem(name: &str) -> &str {
    let own = &name[folder(name).len()..];
    own.rsplit_once('.').map_or(own, |(stem, _)| stem)
}

fn common_folder(names: &[String]) -> &str {
    let first = names.first().map_or("", String::as_str);
    let mut folders = first.rmatch_indices('/').map(|(at, _)| &first[..=at]);
    folders.find(|folder| names.iter().all(|name| name.starts_with(folder))).unwrap_or_default()
}

/// Quotes a path so that no compiler parses it as an option or an `@file`.
pub(super) fn word(path: &str) -> String {
    shell::quote(&if path.starts_with(['-', '@']) { format!("./{path}") } else { path.into() })
}

fn words(first: &str, others: Vec<&String>, cwd: &str) -> String {
    let paths = [first].into_iter().chain(others.into_iter().map(String::as_str));
    Vec::from_iter(paths.map(|path| word(&path[cwd.len()..]))).join(" ")
}
