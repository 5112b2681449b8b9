//! Migrates a tournament's folder from format 1.
//!
//! That format listed only some of a bot's files, or had just one hash of its code. So a bot is
//! compared by the old method, and the files that it did not cover are assumed to be unchanged.

use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use super::manifest::BotRecord;
use crate::entrant::files;
use crate::entrant::version::Inventory;
use crate::os::Launch;

const CODE: [&str; 13] =
    ["py", "js", "mjs", "cjs", "java", "class", "jar", "rb", "pl", "php", "lua", "sh", "so"];
const MAX_ENTRIES: usize = 2000;
const MAX_FILE_BYTES: u64 = 64 << 20;

/// Returns the inventory that today's format would have stored, given the `old` list and the files `now`.
pub(crate) fn inventory(
    bot: &BotRecord,
    old: Option<Inventory>,
    launch: &Launch,
    now: &Inventory,
) -> Inventory {
    let mut migrated = now.clone();
    match old {
        Some(old) => {
            let differs = |(name, hash): &(String, String)| {
                files::hash(&launch.folder().join(name)).unwrap_or_default() != *hash
            };
            migrated.files.extend(old.files.into_iter().filter(differs));
            migrated.command = old.command;
        }
        None if bot.fingerprint == fingerprint(launch) => {}
        None => migrated.command.clear(),
    }
    migrated
}

/// Returns format 1's hash of a command, the files that it names, and the code in its folders.
fn fingerprint(launch: &Launch) -> String {
    let mut hash = Sha256::new_with_prefix(launch.words.join("\0"));
    for file in covered_files(launch) {
        let mut content = Vec::new();
        let _ =
            File::open(file).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut content));
        hash.update(Sha256::digest(content));
    }
    format!("{:x}", hash.finalize())
}

fn covered_files(launch: &Launch) -> Vec<PathBuf> {
    let base = launch.folder();
    let named = launch.words.iter().filter(|word| !word.is_empty()).map(|word| base.join(word));
    let (mut files, mut folders): (Vec<_>, Vec<_>) = named
        .chain(launch.folder.clone())
        .filter(|path| path.is_file() || path.is_dir())
        .partition(|path| path.is_file());
    let mut budget = MAX_ENTRIES;
    while let Some(folder) = folders.pop() {
        let mut entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
        entries.sort_by_key(fs::DirEntry::file_name);
        entries.truncate(budget);
        budget -= entries.len();
        for entry in
            entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        {
            let path = entry.path();
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if path.is_file()
                && path.extension().is_some_and(|found| CODE.iter().any(|&code| found == code))
            {
                files.push(path);
            }
        }
    }
    files
}
