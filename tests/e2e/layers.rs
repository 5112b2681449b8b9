//! The harness's rooms, in the order in which its front page draws them.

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

fn rooms() -> Vec<String> {
    let drawing = fs::read_to_string(repository("harness/src/lib.rs")).unwrap();
    let lines = drawing.split("```").nth(1).unwrap().lines();
    lines.filter_map(|line| line.split_whitespace().nth(1).map(String::from)).collect()
}

fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| match fs::read_to_string(&path) {
        Ok(text) => vec![(path, text)],
        Err(_) => sources(&path),
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

fn sources_of(room: &str) -> Vec<(PathBuf, String)> {
    sources(&repository("harness/src").join(room))
}

/// The words in each path that starts from the crate's root, as far as they could name a room.
fn named_from_the_root(source: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
    source.split("crate::").skip(1).flat_map(move |path| {
        let paths = path
            .strip_prefix('{')
            .map_or(vec![path], |group| group.split(';').next().unwrap().split(',').collect());
        paths.into_iter().filter_map(move |path| path.trim().split(|c| !is_in_word(c)).next())
    })
}

#[test]
fn every_file_is_in_a_room() {
    let entries = fs::read_dir(repository("harness/src")).unwrap();
    let mut found = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name()));
    found.retain(|name| !rooms().iter().any(|room| name == room.as_str()));
    found.sort();
    assert_eq!(found, ["lib.rs", "main.rs"]);
}

#[test]
fn a_room_uses_only_those_below_it() {
    let rooms = rooms();
    for (floor, room) in rooms.iter().enumerate() {
        for (file, source) in sources_of(room) {
            let above = |name: &&str| rooms[..floor].iter().any(|room| room == name);
            assert_eq!(named_from_the_root(&source).find(above), None, "in {}", file.display());
            assert!(!source.contains("super::super::"), "{} climbs out unseen", file.display());
        }
    }
    let sample = "use crate::{bot, cli::Out};\nuse crate::show::table;";
    assert_eq!(Vec::from_iter(named_from_the_root(sample)), ["bot", "cli", "show"]);
}

#[test]
fn only_os_knows_the_system_and_cli_plays_no_game() {
    for room in rooms().into_iter().filter(|room| room != "os") {
        let game_words =
            if room == "cli" { &[".submit(", ".turn()", "parallel::"][..] } else { &[] };
        for (file, source) in sources_of(&room) {
            let found = SYSTEM_WORDS.iter().chain(game_words).find(|&word| source.contains(word));
            assert_eq!(found, None, "in {}", file.display());
        }
    }
}
