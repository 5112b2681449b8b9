//! A hidden file in each folder that lists the outputs there, with their checksums.
//!
//! Each line is `NAME<tab>KIND<tab>LENGTH<tab>CRC-32`. A lost or damaged line can only make a file
//! count as edited.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::folder;

/// The ledger's file name.
pub const FILE: &str = ".explorandum-outputs";

pub(super) struct Checksum {
    length: u64,
    pub(super) crc: u32,
}

impl Checksum {
    pub(super) fn of(content: impl Read) -> io::Result<Self> {
        let mut reader = BufReader::with_capacity(1 << 16, content);
        let (mut length, mut hasher) = (0, crc32fast::Hasher::new());
        while let count @ 1.. = reader.fill_buf()?.len() {
            hasher.update(reader.buffer());
            reader.consume(count);
            length += count as u64;
        }
        Ok(Self { length, crc: hasher.finalize() })
    }
}

/// The prefix of each line about `file`.
fn key(file: &Path) -> String {
    format!("{}\t", file.file_name().unwrap_or_default().as_encoded_bytes().escape_ascii())
}

fn entry(file: &Path, kind: &str, mut content: &File) -> io::Result<String> {
    content.rewind()?;
    let Checksum { length, crc } = Checksum::of(content)?;
    Ok(format!("{}{kind}\t{length}\t{crc:08x}", key(file)))
}

pub(super) fn lists(file: &Path, kind: &str) -> bool {
    let look_up = || {
        let entry = entry(file, kind, &File::open(file)?)?;
        let ledger = open(folder(file), File::options().read(true))?;
        let _ = ledger.lock_shared();
        io::Result::Ok(read(&ledger)?.lines().any(|line| line == entry))
    };
    file.is_file() && look_up().unwrap_or(false)
}

/// Lists `content` as an output at `file`, and keeps the entry of what is there now.
///
/// # Errors
/// If `content` cannot be read, or the disk is full.
pub fn add(file: &Path, kind: &str, content: &File) -> io::Result<()> {
    let (key, new) = (key(file), entry(file, kind, content)?);
    let current = File::open(file).and_then(|current| entry(file, kind, &current)).ok();
    let is_kept =
        |line: &str| line != new && (!line.starts_with(&key) || current.as_deref() == Some(line));
    match update(folder(file), is_kept, Some(&new)) {
        // In a shared folder the ledger may be another user's. The output is written anyway.
        Err(error) if error.kind() == ErrorKind::PermissionDenied => Ok(()),
        outcome => outcome,
    }
}

/// Removes the entries of files that no longer exist, and the ledger itself if none is left.
///
/// # Errors
/// If the ledger cannot be written.
pub fn prune(folder: &Path) -> io::Result<()> {
    let files = fs::read_dir(folder)?.flatten().map(|entry| key(&entry.path()));
    let keys = std::collections::HashSet::<String>::from_iter(files);
    let exists =
        |line: &str| line.split_inclusive('\t').next().is_some_and(|key| keys.contains(key));
    update(folder, exists, None)?;
    match fs::metadata(folder.join(FILE))?.len() {
        0 => fs::remove_file(folder.join(FILE)),
        _ => Ok(()),
    }
}

fn update(folder: &Path, is_kept: impl Fn(&str) -> bool, added: Option<&str>) -> io::Result<()> {
    let mut ledger = open(folder, File::options().read(true).write(true).create(true))?;
    // Some network file systems have no locks.
    let _ = ledger.lock();
    let old = read(&ledger)?;
    let lines = old.lines().filter(|line| is_kept(line)).chain(added);
    let new = String::from_iter(lines.flat_map(|line| [line, "\n"]));
    let unchanged = if new.starts_with(&old) { old.len() } else { 0 };
    ledger.seek(SeekFrom::Start(unchanged as u64))?;
    ledger.write_all(&new.as_bytes()[unchanged..])?;
    ledger.set_len(new.len() as u64)
}

/// Opens the ledger, unless it is a symlink, a pipe or another special file.
fn open(folder: &Path, options: &fs::OpenOptions) -> io::Result<File> {
    let path = folder.join(FILE);
    match path.symlink_metadata() {
        Ok(metadata) if !metadata.is_file() => Err(ErrorKind::PermissionDenied.into()),
        _ => options.open(path),
    }
}

/// A ledger that is not text counts as empty.
fn read(mut ledger: &File) -> io::Result<String> {
    let mut bytes = Vec::new();
    ledger.read_to_end(&mut bytes)?;
    Ok(String::from_utf8(bytes).unwrap_or_default())
}
