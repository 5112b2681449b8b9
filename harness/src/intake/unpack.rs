//! Copies files, folders and archives into one folder, within limits and never outside it.
//!
//! Links are left out, since they could lead anywhere. An error is words for the file's author.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::sources::{self, Language};
use super::uploads::Part;
use crate::entrant::files::is_litter;
use crate::os;

type Outcome = Result<(), String>;

const SUBMISSION: Room = Room { mib: 256, files: 5000 };
const CLASS: Room = Room { mib: 8192, files: 200_000 };
/// How often an archive may lie in an archive.
const MOST_LAYERS: usize = 3;
const DEEPEST: usize = 32;
/// Besides those that count, an archive may have this many times as many entries of litter.
const LITTER_FACTOR: usize = 20;

const ARCHIVES: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];
const UNKNOWN_ARCHIVES: [&str; 5] = [".rar", ".7z", ".xz", ".bz2", ".gz"];
/// What a build or an installer made on the author's computer.
const MADE_ELSEWHERE: [&str; 4] = ["target", "venv", ".venv", ".gradle"];

#[derive(Clone, Copy)]
struct Room {
    mib: u64,
    files: usize,
}

struct Unpacker {
    room: Room,
    bytes: u64,
    files: usize,
}

pub(super) fn stem_of_archive(name: &str) -> Option<&str> {
    ARCHIVES.iter().find_map(|ending| without_ending(name, ending))
}

pub(super) fn is_unknown_archive(name: &str) -> bool {
    stem_of_archive(name).is_none()
        && UNKNOWN_ARCHIVES.iter().any(|ending| without_ending(name, ending).is_some())
}

fn without_ending<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, found) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    found.eq_ignore_ascii_case(ending).then_some(stem)
}

/// The names at the top of a zip, or none if it is no zip.
pub(super) fn top_names(file: &Path) -> Vec<String> {
    let Some(mut archive) =
        File::open(file).ok().and_then(|file| ZipArchive::new(BufReader::new(file)).ok())
    else {
        return Vec::new();
    };
    let names = (0..archive.len().min(CLASS.files)).filter_map(|index| {
        let entry = archive.by_index_raw(index).ok()?;
        Some(entry.name().ok()?.split(['/', '\\']).next()?.to_owned())
    });
    let mut names = Vec::from_iter(names.filter(|name| !is_litter(name)));
    names.sort();
    names.dedup();
    names
}

pub(super) fn class(archive: &Path, into: &Path) -> Outcome {
    Unpacker::new(CLASS).archive(archive, &archive.to_string_lossy(), into)
}

pub(super) fn submission(parts: &[Part], into: &Path) -> Outcome {
    let mut unpacker = Unpacker::new(SUBMISSION);
    for Part { upload, own_name } in parts {
        if upload.is_dir() {
            unpacker.folder(upload, "", into)?;
        } else if stem_of_archive(own_name).is_some() && parts.len() == 1 {
            unpacker.archive(upload, own_name, into)?;
        } else {
            unpacker.file(upload, own_name, into)?;
        }
    }
    // An archive beside a bot is its data, and one in place of a bot holds the bot.
    for _ in 0..MOST_LAYERS {
        let names = sources::names_in(into)?;
        let archives = Vec::from_iter(names.iter().filter(|name| stem_of_archive(name).is_some()));
        if archives.is_empty()
            || names.iter().any(|name| Language::of(name).is_some() && !sources::is_test(name))
        {
            break;
        }
        for name in archives {
            let inner = into.join(stem_of_archive(name).unwrap_or(name));
            unpacker.archive(&into.join(name), name, &inner)?;
            fs::remove_file(into.join(name)).map_err(|error| error.to_string())?;
        }
    }
    Ok(())
}

impl Unpacker {
    fn new(room: Room) -> Self {
        Self { room, bytes: 0, files: 0 }
    }

    fn folder(&mut self, folder: &Path, prefix: &str, into: &Path) -> Outcome {
        let unreadable = |error| format!("the folder `{prefix}` cannot be read: {error}");
        for entry in fs::read_dir(folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let kind = entry.file_type().map_err(unreadable)?;
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if kind.is_dir() && destination(&format!("{name}/"), into)?.is_some() {
                self.folder(&entry.path(), &format!("{name}/"), into)?;
            } else if kind.is_file() {
                self.file(&entry.path(), &name, into)?;
            }
        }
        Ok(())
    }

    fn file(&mut self, file: &Path, name: &str, into: &Path) -> Outcome {
        let opened = open(file, name)?;
        let length = opened.metadata().map_or(0, |file| file.len());
        self.add(name, length, opened, into)
    }

    fn archive(&mut self, file: &Path, name: &str, into: &Path) -> Outcome {
        let opened = BufReader::new(open(file, name)?);
        let damaged = |error: String| {
            format!("`{name}` cannot be unpacked: {error}. Hand in a new zip, with no password")
        };
        match name.to_lowercase() {
            lower if lower.ends_with(".zip") => self.zip(opened, into, &damaged),
            lower if lower.ends_with(".tar") => self.tar(opened, into, &damaged),
            _ => self.tar(flate2::bufread::GzDecoder::new(opened), into, &damaged),
        }
    }

    fn zip(
        &mut self,
        file: BufReader<File>,
        into: &Path,
        damaged: &dyn Fn(String) -> String,
    ) -> Outcome {
        let failed = |error: zip::result::ZipError| damaged(error.to_string());
        let mut archive = ZipArchive::new(file).map_err(failed)?;
        if archive.len() > LITTER_FACTOR * self.room.files {
            return Err(self.too_large());
        }
        // What it declares is weighed first, so that a bomb is refused before anything is written.
        let mut wanted = Vec::new();
        let mut declared = Self { ..*self };
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(failed)?;
            let name = entry.name().map_err(failed)?.into_owned();
            if destination(&name, into)?.is_some()
                && !entry.is_symlink()
                && !name.ends_with(['/', '\\'])
            {
                declared.count(entry.size())?;
                wanted.push((index, name, entry.size()));
            }
        }
        wanted.into_iter().try_for_each(|(index, name, length)| {
            self.add(&name, length, archive.by_index(index).map_err(failed)?, into)
        })
    }

    fn tar(
        &mut self,
        stream: impl Read,
        into: &Path,
        damaged: &dyn Fn(String) -> String,
    ) -> Outcome {
        let failed = |error: io::Error| damaged(error.to_string());
        // What is passed over has to be inflated too.
        let mut archive = tar::Archive::new(stream.take((2 * self.room.mib) << 20));
        for entry in archive.entries().map_err(failed)? {
            let entry = entry.map_err(failed)?;
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            if entry.header().entry_type().is_file() {
                self.add(&name, entry.size(), entry, into)?;
            }
        }
        Ok(())
    }

    /// No more than the `length` that it declares is taken.
    fn add(&mut self, name: &str, length: u64, mut content: impl Read, into: &Path) -> Outcome {
        let Some(path) = destination(name, into)? else { return Ok(()) };
        self.count(length)?;
        let mut copy = || {
            fs::create_dir_all(path.parent().unwrap_or(into))?;
            io::copy(&mut content.by_ref().take(length), &mut File::create_new(&path)?)?;
            // Reading on to the end has the checksum compared.
            content.read(&mut [0])
        };
        match copy() {
            Ok(0) => Ok(()),
            Ok(_) => Err(format!("`{name}` is longer than its archive says; hand in a new zip")),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                Err(format!("there are two files named `{name}`; hand in one"))
            }
            Err(error) => Err(format!("`{name}` cannot be unpacked: {error}")),
        }
    }

    fn count(&mut self, length: u64) -> Outcome {
        self.bytes = self.bytes.saturating_add(length);
        self.files += 1;
        if self.bytes > self.room.mib << 20 || self.files > self.room.files {
            Err(self.too_large())
        } else {
            Ok(())
        }
    }

    fn too_large(&self) -> String {
        let Room { mib, files } = self.room;
        format!(
            "unpacked, it is past the limit of {mib} MiB or {files} files; hand in only what the bot needs"
        )
    }
}

fn open(file: &Path, name: &str) -> Result<File, String> {
    // A pipe would wait for ever.
    let opened =
        if file.is_file() { File::open(file) } else { Err(io::ErrorKind::NotFound.into()) };
    opened.map_err(|error| format!("`{name}` cannot be read: {error}"))
}

/// Where a file of this name goes, unless it is litter. Zips from Windows part names with backslashes.
fn destination(name: &str, into: &Path) -> Result<Option<PathBuf>, String> {
    let parts = Vec::from_iter(name.split(['/', '\\']).filter(|part| !["", "."].contains(part)));
    let has_a_drive = parts.first().is_some_and(|first| first.len() == 2 && first.ends_with(':'));
    if name.starts_with(['/', '\\']) || has_a_drive || parts.contains(&"..") {
        return Err(format!(
            "the path `{name}` leads out of its folder; hand in a plain zip of the bot's folder"
        ));
    }
    let folders = if name.ends_with(['/', '\\']) {
        &parts[..]
    } else {
        &parts[..parts.len().saturating_sub(1)]
    };
    let is_made_elsewhere = folders.iter().any(|part| MADE_ELSEWHERE.contains(part));
    if parts.is_empty() || is_made_elsewhere || parts.iter().any(|part| is_litter(part)) {
        return Ok(None);
    }
    if parts.len() > DEEPEST {
        return Err(format!(
            "its folders are over {DEEPEST} deep; hand in only what the bot needs"
        ));
    }
    // On Windows a colon would name a drive or a stream, and some names are devices.
    let path = into.join(PathBuf::from_iter(parts.iter().map(|part| part.replace(':', "_"))));
    os::check_new_path(&path).map(|()| Some(path))
}
