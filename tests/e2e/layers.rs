//! Checks the harness's layers, in the order in which `lib.rs` lists them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::*;

const SYSTEM_WORDS: [&str; 9] = [
    "std::os::",
    "(unix",
    "(windows",
    "target_os",
    "rustix",
    "signal_hook",
    "windows_sys",
    "libc::",
    "\"/proc",
];

fn layers() -> Vec<String> {
    let diagram = fs::read_to_string(repository("harness/src/lib.rs")).unwrap();
    let lines = diagram.split("```").nth(1).unwrap().lines();
    lines.filter_map(|line| line.split_whitespace().nth(1).map(String::from)).collect()
}

fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| match fs::read_to_string(&path) {
        Ok(text) => vec![(path, text)],
        Err(_) => sources(&path),
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

fn sources_of(layer: &str) -> Vec<(PathBuf, String)> {
    sources(&repository("harness/src").join(layer))
}

fn named_from_the_root(source: &str) -> impl Iterator<Item = &str> {
    named_after("crate::", source)
}

/// Returns the next word in each path that begins with `start`.
fn named_after<'a>(start: &'a str, source: &'a str) -> impl Iterator<Item = &'a str> {
    let is_in_word = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
    source.split(start).skip(1).flat_map(move |path| {
        let paths = path
            .strip_prefix('{')
            .map_or(vec![path], |group| group.split(';').next().unwrap().split(',').collect());
        paths.into_iter().filter_map(move |path| path.trim().split(|c| !is_in_word(c)).next())
    })
}

#[test]
fn every_file_is_in_a_layer() {
    let entries = fs::read_dir(repository("harness/src")).unwrap();
    let mut found = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name()));
    found.retain(|name| !layers().iter().any(|layer| name == layer.as_str()));
    found.sort();
    assert_eq!(found, ["lib.rs", "main.rs"]);
}

#[test]
fn a_layer_uses_only_those_below_it() {
    let layers = layers();
    for (depth, layer) in layers.iter().enumerate() {
        for (file, source) in sources_of(layer) {
            let above = |name: &&str| layers[..depth].iter().any(|layer| layer == name);
            assert_eq!(named_from_the_root(&source).find(above), None, "in {}", file.display());
            assert!(!source.contains("super::super::"), "{} climbs out unseen", file.display());
        }
    }
    let sample = "use crate::{bot, cli::Out};\nuse crate::show::table;";
    assert_eq!(Vec::from_iter(named_from_the_root(sample)), ["bot", "cli", "show"]);
}

#[test]
fn only_os_knows_the_system_and_cli_plays_no_game() {
    for layer in layers().into_iter().filter(|layer| layer != "os") {
        let game_words =
            if layer == "cli" { &[".submit(", ".turn()", "parallel::"][..] } else { &[] };
        for (file, source) in sources_of(&layer) {
            let found = SYSTEM_WORDS.iter().chain(game_words).find(|&word| source.contains(word));
            assert_eq!(found, None, "in {}", file.display());
        }
    }
}

/// Returns the children of a module that are on a dependency cycle, recursively.
fn cycles(module: &str) -> Vec<String> {
    let path = repository("harness/src").join(module.replace("::", "/"));
    let read = |path: &Path| {
        let files = [path.with_extension("rs"), path.join("mod.rs")];
        String::from_iter(files.iter().flat_map(fs::read_to_string))
    };
    let stem = |path: PathBuf| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let entries = fs::read_dir(&path).into_iter().flatten();
    let mut children = BTreeSet::from_iter(entries.map(|entry| stem(entry.unwrap().path())));
    children.remove("mod");

    // A name that the parent re-exports still belongs to the child.
    let (parent, from_the_root) = (read(&path), format!("crate::{module}::"));
    let mut owners = BTreeMap::new();
    for child in &children {
        let start = format!("use {child}::");
        let names = named_after(&start, &parent).chain([child.as_str()]);
        owners.extend(names.map(|name| (name.to_owned(), child.as_str())));
    }
    let uses = children.iter().map(|child| {
        let folder = path.join(child);
        let own = read(&folder);
        let inner = if folder.is_dir() { sources(&folder) } else { Vec::new() };
        let all = own.clone() + &String::from_iter(inner.into_iter().map(|(_, text)| text));
        let names = named_after("super::", &own).chain(named_after(&from_the_root, &all));
        let used = names.filter_map(|name| owners.get(name).copied()).filter(|it| it != child);
        (child.as_str(), BTreeSet::from_iter(used))
    });
    let own = on_cycles(uses.collect()).into_iter().map(|child| format!("{module}::{child}"));
    own.chain(children.iter().flat_map(|child| cycles(&format!("{module}::{child}")))).collect()
}

/// Returns the nodes on cycles, by repeatedly removing those with no incoming or no outgoing edge.
fn on_cycles<'a>(mut uses: BTreeMap<&'a str, BTreeSet<&'a str>>) -> Vec<&'a str> {
    while let Some(&free) = uses.keys().find(|&name| {
        !uses[name].iter().any(|it| uses.contains_key(it))
            || !uses.values().any(|used| used.contains(name))
    }) {
        uses.remove(free);
    }
    uses.into_keys().collect()
}

#[test]
fn the_modules_of_a_layer_form_no_cycle() {
    let layers = ["cli", "report", "intake", "tournament", "store", "entrant"];
    assert_eq!(Vec::from_iter(layers.into_iter().flat_map(cycles)), [""; 0]);
    let sample = [("a", "b"), ("b", "c"), ("c", "b"), ("d", "a")];
    assert_eq!(on_cycles(sample.map(|(user, used)| (user, [used].into())).into()), ["b", "c"]);
}
