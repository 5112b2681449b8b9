//! A temporary copy of a bot's files, in which it is built.
//!
//! Cargo and Go look for settings in parent folders, and find none of the user's there.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use super::files::{self, Listing, Walk};
use super::{Builder, Entry, unpack};
use crate::bot::starter::Crates;
use crate::os::{self, Scratch};
use crate::util::{input, text};

const MAX_FILES: usize = 100_000;
const COMPILED: [&str; 10] = ["c", "cc", "cpp", "cxx", "h", "hh", "hpp", "hxx", "go", "java"];
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];

pub(super) struct Workspace {
    pub(super) scratch: Scratch,
    pub(super) folder: PathBuf,
    /// The hashes of the files before they were normalized.
    pub(super) hashes: BTreeMap<String, String>,
}

impl Workspace {
    /// Copies `source`, which is a folder or an archive. The inner error is for the bot's author.
    pub(super) fn new(
        entry: &Entry,
        source: &Path,
        builder: &Builder,
    ) -> Result<Result<Self, String>> {
        let scratch = Scratch::new()?;
        // Some tools name what they build after its folder.
        let folder = scratch.path().join("bot");
        let listing = if source.is_dir() {
            let listing =
                list(entry, source, builder).with_context(|| cannot_copy(source, &folder))?;
            ensure!(
                listing.is_complete,
                "{} has over {MAX_FILES} files; give the bot a folder of its own",
                text::path(source)
            );
            listing.copy_to(&folder)
        } else if let Err(problem) = unpack::archive(source, &folder)? {
            return Ok(Err(problem));
        } else {
            Listing::of(&folder, Walk::StayInside, &[], MAX_FILES)
        };
        let prepare = |listing: Listing| {
            let hashes = listing.hashes()?;
            for file in listing.files.iter().map(|file| folder.join(file)) {
                normalize(entry, &file)?;
                // Copies have new modification times, and a submitted binary may be stale.
                if files::is_binary(&file) {
                    files::backdate(&file);
                }
            }
            Ok(hashes)
        };
        let hashes = listing.and_then(prepare).with_context(|| cannot_copy(source, &folder))?;
        Ok(Ok(Self { scratch, folder, hashes }))
    }

    /// Moves the copy to `dir`. The inner error is for the bot's author.
    pub(super) fn keep(self, dir: &Path) -> Result<Result<(), String>> {
        use io::ErrorKind::{InvalidFilename, PermissionDenied};
        let copy =
            |_| Listing::of(&self.folder, Walk::NoFollow, &[], usize::MAX)?.copy_to(dir).map(drop);
        match fs::rename(&self.folder, dir).or_else(copy) {
            Err(error) if matches!(error.kind(), InvalidFilename | PermissionDenied) => {
                Ok(Err(format!("its build left a file that cannot be copied: {error}")))
            }
            moved => moved.map(Ok).with_context(|| cannot_copy(&self.folder, dir)),
        }
    }
}

/// Lists an entry's files in `folder`.
pub(super) fn list(entry: &Entry, folder: &Path, builder: &Builder) -> io::Result<Listing> {
    let walk = if entry.is_untrusted() && builder.is_sandboxed(entry) {
        Walk::StayInside
    } else {
        Walk::FollowLinks
    };
    let mut listing = Listing::of(folder, walk, &builder.secrets, MAX_FILES)?;
    // The command may name a prebuilt program inside a cache, which the walk skipped.
    let words = os::shell::split(entry.command.as_deref().unwrap_or_default()).unwrap_or_default();
    let named =
        words.iter().flat_map(|word| [word.clone(), word.clone() + std::env::consts::EXE_SUFFIX]);
    let real = os::real_path(folder);
    for path in named.map(|word| PathBuf::from(word.trim_start_matches("./"))) {
        let file = real.join(&path);
        let is_secret =
            builder.secrets.iter().any(|it| file.starts_with(it) && !real.starts_with(it));
        let is_own =
            path.is_relative() && file.is_file() && os::real_path(&file) == file && !is_secret;
        if is_own && !listing.files.contains(&path) {
            listing.files.push(path);
        }
    }
    Ok(listing)
}

/// Fixes encodings, line endings and paths that work on the author's machine and not on this one.
fn normalize(entry: &Entry, file: &Path) -> io::Result<()> {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let suffix = name.rsplit('.').next().unwrap_or_default();
    let is_wanted = COMPILED.contains(&suffix) || ["makefile", "cargo.toml"].contains(&&*name);
    let Some(bytes) = is_wanted.then(|| input::bytes(file, 16).ok()).flatten() else {
        return Ok(());
    };
    let text = explorandum_maps::decode(&bytes);
    let normalized =
        match Crates::of_this_build().filter(|_| entry.is_untrusted() && name == "cargo.toml") {
            // A Rust starter's manifest points at its author's own checkout.
            Some(crates) => crates.redirect(&text),
            None if name == "makefile" => text.replace("\r\n", "\n"),
            None if suffix == "java" || BYTE_ORDER_MARKS.iter().any(|it| bytes.starts_with(it)) => {
                text.into()
            }
            None => return Ok(()),
        };
    if normalized.as_bytes() == bytes {
        return Ok(());
    }
    // The file may be read-only.
    fs::remove_file(file).and_then(|()| fs::write(file, normalized))
}

fn cannot_copy(source: &Path, dir: &Path) -> String {
    format!("cannot copy {} to {}", text::path(source), text::path(dir))
}
