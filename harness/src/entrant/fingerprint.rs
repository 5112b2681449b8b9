//! The hashes in `tournament.json`. Folders without an inventory depend on them, so they cannot change.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::bot::{Entrant, Program};
use crate::os::Launch;

pub(crate) const CODE: [&str; 13] =
    ["py", "js", "mjs", "cjs", "java", "class", "jar", "rb", "pl", "php", "lua", "sh", "so"];
const MAX_ENTRIES: usize = 2000;
const MAX_FILE_BYTES: u64 = 64 << 20;

pub(crate) fn of_bytes(bytes: &[u8]) -> String {
    hex(Sha256::new_with_prefix(bytes))
}

/// Covers its command, the files that the command names, and the code in its own folders.
pub(crate) fn of_entrant(entrant: &Entrant) -> String {
    let mut hash = Sha256::new();
    match &entrant.program {
        Program::Builtin(builtin) => hash.update(format!("{builtin} 0.1.{}", builtin.revision())),
        Program::Script { moves, .. } => {
            moves.iter().for_each(|action| hash.update(format!("{action} ")))
        }
        // Firmware cannot be read back, so a new one goes unnoticed.
        Program::Serial(device) => hash.update(format!("serial@{}", device.baud)),
        Program::Human | Program::Absent(_) => {}
        Program::Command(launch) => {
            hash.update(launch.words.join("\0"));
            for file in files(launch) {
                let mut content = Vec::new();
                let _ = File::open(file)
                    .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut content));
                hash.update(Sha256::digest(content));
            }
        }
    }
    hex(hash)
}

fn files(launch: &Launch) -> Vec<PathBuf> {
    let base = launch.folder.as_deref().unwrap_or(Path::new("."));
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

fn hex(hash: Sha256) -> String {
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
