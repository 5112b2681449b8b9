//! Lists and reads the members of a folder, a zip or a tar in the same way.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;

use super::safe_path::MAX_DEPTH;
use crate::os;

/// A tar has no index, so even what is skipped has to be inflated.
const MAX_TAR_BYTES: u64 = 8 << 30;
const MAX_TAR_HEADER_BYTES: u64 = 16 << 10;
const MAX_TAR_LISTING_BYTES: usize = 128 << 20;

/// A file, folder or link in a [`Source`].
#[derive(Clone)]
pub(crate) struct Member {
    /// The path as the source has it, unchecked.
    pub(crate) path: String,
    pub(crate) kind: Kind,
    pub(crate) size: u64,
    pub(super) is_executable: bool,
    pub(crate) location: Location,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    File,
    Folder,
    /// A link, a pipe or a device. It is never read.
    Special,
}

/// Where a member's bytes are. Reading members in this order is fastest.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Location {
    Disk(PathBuf),
    ZipIndex(usize),
    TarOffset(u64),
    /// The member could not be listed, for this reason.
    Unreadable(String),
}

pub(crate) enum Source {
    Folder,
    Zip(ZipArchive<BufReader<File>>),
    Tar { file: PathBuf, stream: io::Take<Box<dyn Read>>, end: u64 },
}

impl Member {
    pub(crate) fn renamed(&self, path: &str) -> Self {
        Self { path: path.into(), location: self.location.clone(), ..*self }
    }

    fn new(path: String, kind: Kind, location: Location) -> Self {
        Self { path, kind, size: 0, is_executable: false, location }
    }
}

impl Source {
    /// Opens a folder or an archive, detecting the format from the content.
    pub(crate) fn open(path: &Path) -> io::Result<(Self, Vec<Member>)> {
        if path.is_dir() {
            let mut members = Vec::new();
            return list_folder(path, "", 0, &mut members).map(|()| (Self::Folder, members));
        }
        let mut file = BufReader::new(open_file(path)?);
        let head = file.fill_buf()?;
        if is_gzip(head) || (!head.starts_with(b"PK") && head.get(257..262) == Some(b"ustar")) {
            let tar = Self::Tar { file: path.into(), stream: inflate(path)?.take(0), end: 0 };
            return Ok((tar, list_tar(path)?));
        }
        let mut zip = ZipArchive::new(file)?;
        let members = Vec::from_iter((0..zip.len()).map(|index| zip_member(&mut zip, index)));
        Ok((Self::Zip(zip), members))
    }

    /// Returns the bytes of one of this source's files.
    pub(crate) fn read(&mut self, member: &Member) -> io::Result<Box<dyn Read + '_>> {
        match (self, &member.location) {
            (_, Location::Disk(path)) => Ok(Box::new(open_file(path)?)),
            (_, Location::Unreadable(reason)) => Err(io::Error::other(reason.clone())),
            (Self::Zip(zip), &Location::ZipIndex(index)) => Ok(Box::new(zip.by_index(index)?)),
            (Self::Tar { file, stream, end }, &Location::TarOffset(offset)) => {
                let mut position = *end - stream.limit();
                if offset < position {
                    (*stream, position) = (inflate(file)?.take(0), 0);
                }
                *end = offset + member.size;
                stream.set_limit(*end - position);
                io::copy(&mut stream.by_ref().take(offset - position), &mut io::sink())?;
                Ok(Box::new(stream))
            }
            _ => unreachable!("a member is read from the source that listed it"),
        }
    }
}

/// Opens only a regular file, since a pipe would block.
fn open_file(path: &Path) -> io::Result<File> {
    match fs::metadata(path)?.is_file() {
        true => File::open(path),
        false => Err(io::Error::other("it is not a file")),
    }
}

/// Lists a folder recursively. Links are followed only at the top, where the organiser made them.
fn list_folder(
    folder: &Path,
    prefix: &str,
    depth: usize,
    members: &mut Vec<Member>,
) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, place) = (entry.file_name(), entry.path());
        let path = format!("{prefix}{}", name.to_string_lossy());
        let mut member = Member::new(path, Kind::Special, Location::Disk(place.clone()));
        let metadata = if depth == 0 { fs::metadata(&place) } else { entry.metadata() };
        let listed = metadata.and_then(|metadata| {
            if metadata.is_file() {
                (member.kind, member.size) = (Kind::File, metadata.len());
                member.is_executable = os::is_executable(&place);
            } else if metadata.is_dir() {
                member.kind = Kind::Folder;
                if name != ".git" && depth < 2 * MAX_DEPTH {
                    list_folder(&place, &format!("{}/", member.path), depth + 1, members)?;
                }
            }
            Ok(())
        });
        match listed {
            Err(error) if super::is_machine_fault(&error) => return Err(error),
            Err(error) => member.location = Location::Unreadable(error.to_string()),
            Ok(()) => {}
        }
        members.push(member);
    }
    Ok(())
}

fn zip_member(zip: &mut ZipArchive<BufReader<File>>, index: usize) -> Member {
    let path = zip.name_for_index(index).and_then(Result::ok).unwrap_or_default().into_owned();
    let kind = if path.ends_with(['/', '\\']) { Kind::Folder } else { Kind::File };
    let mut member = Member::new(path, kind, Location::ZipIndex(index));
    // A damaged entry fails again when it is read, and then only its own submission fails.
    if let Ok(entry) = zip.by_index_raw(index) {
        if member.path.is_empty() {
            member.path = String::from_utf8_lossy(entry.name_raw()).into();
        }
        member.size = entry.size();
        member.is_executable = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
        member.kind = if entry.is_symlink() { Kind::Special } else { kind };
    }
    member
}

fn is_gzip(head: &[u8]) -> bool {
    head.starts_with(b"\x1f\x8b")
}

fn inflate(path: &Path) -> io::Result<Box<dyn Read>> {
    let mut file = BufReader::new(open_file(path)?);
    Ok(if is_gzip(file.fill_buf()?) { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) })
}

/// A reader with a byte budget that can be raised while the reader is borrowed.
struct LimitedReader<'a>(Box<dyn Read>, &'a Cell<u64>);

impl Read for LimitedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.by_ref().take(self.1.get()).read(buffer)?;
        self.1.set(self.1.get() - length as u64);
        Ok(length)
    }
}

fn list_tar(path: &Path) -> io::Result<Vec<Member>> {
    // The library holds a long name in memory, however long it is.
    let budget = Cell::new(MAX_TAR_HEADER_BYTES);
    let mut tar = tar::Archive::new(LimitedReader(inflate(path)?, &budget));
    let (mut members, mut listing_bytes) = (Vec::new(), 0);
    for entry in tar.entries()? {
        let entry = entry?;
        let (header, offset, size) = (entry.header(), entry.raw_file_position(), entry.size());
        let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        listing_bytes += size_of::<Member>() + path.len();
        if offset.saturating_add(size) > MAX_TAR_BYTES || listing_bytes > MAX_TAR_LISTING_BYTES {
            return Err(io::Error::other("it is too large"));
        }
        budget.set(size + MAX_TAR_HEADER_BYTES);
        let kind = match header.entry_type() {
            tar::EntryType::XGlobalHeader => continue,
            tar::EntryType::GNUSparse => return Err(io::Error::other("it has a sparse file")),
            tar::EntryType::Regular => Kind::File,
            tar::EntryType::Directory => Kind::Folder,
            _ => Kind::Special,
        };
        let is_executable = header.mode().is_ok_and(|mode| mode & 0o100 != 0);
        members.push(Member {
            path,
            kind,
            size,
            is_executable,
            location: Location::TarOffset(offset),
        });
    }
    // A gzip's checksum is compared only at its end.
    budget.set(1 << 20);
    io::copy(&mut tar.into_inner(), &mut io::sink())?;
    Ok(members)
}
