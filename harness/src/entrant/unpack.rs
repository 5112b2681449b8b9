//! Copies an upload into a folder, within limits and never outside it.
//!
//! Links are left out, since they could lead anywhere.

pub(crate) mod safe_path;
pub(crate) mod source;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::files::is_junk;
use crate::os;
use crate::util::text;
use source::{Kind, Location, Member, Source};

const MAX_MIB: u64 = 256;
const MAX_FILES: usize = 5000;
/// The deepest nesting of archives that is unpacked.
const MAX_LAYERS: usize = 3;

const ARCHIVES: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];
const UNKNOWN_ARCHIVES: [&str; 5] = [".rar", ".7z", ".xz", ".bz2", ".gz"];
const SOURCE_EXTENSIONS: &str =
    "c cc cjs cpp cs cxx go hs jar java jl js kt lua mjs php pl py rb rs scala sh swift ts zig";
/// What `venv` and `pip` make beside `pyvenv.cfg`. Anything else there is the author's.
const VENV_ENTRIES: [&str; 8] =
    ["bin", "etc", "include", "lib", "lib64", "pyvenv.cfg", "scripts", "share"];

/// Why an upload could not be unpacked.
pub(crate) enum UnpackError {
    /// The upload is at fault, and this is the message for its author.
    Upload(String),
    /// The machine is at fault, as with a full disk or an unwritable folder.
    Machine(anyhow::Error),
}

impl UnpackError {
    /// Moves the machine's faults to the outer error.
    pub(crate) fn split<T>(result: Result<T, Self>) -> Result<Result<T, String>> {
        match result {
            Ok(value) => Ok(Ok(value)),
            Err(Self::Upload(message)) => Ok(Err(message)),
            Err(Self::Machine(error)) => Err(error),
        }
    }

    fn reading(name: &str, error: io::Error) -> Self {
        let name = text::quoted(name);
        if is_machine_fault(&error) {
            Self::Machine(anyhow::Error::new(error).context(format!("cannot read {name}")))
        } else if error.raw_os_error().is_some() && error.kind() != ErrorKind::InvalidInput {
            Self::Upload(format!("{name} cannot be read: {error}"))
        } else {
            Self::Upload(format!(
                "{name} cannot be unpacked: {error}. Hand in a new zip, with no password"
            ))
        }
    }

    fn writing(name: &str, folder: &Path, error: io::Error) -> Self {
        let name = text::quoted(name);
        match error.kind() {
            ErrorKind::AlreadyExists | ErrorKind::NotADirectory => {
                Self::Upload(format!("two files or folders have the path {name}; hand in one"))
            }
            ErrorKind::InvalidFilename | ErrorKind::InvalidInput => {
                Self::Upload(format!("{name} is not a valid file name here; rename it"))
            }
            _ => Self::Machine(
                anyhow::Error::new(error)
                    .context(format!("cannot write in {}", text::path(folder))),
            ),
        }
    }
}

/// Returns whether a failed read is one that no upload's content, name or mode could cause.
fn is_machine_fault(error: &io::Error) -> bool {
    use ErrorKind::{InvalidFilename, InvalidInput, NotFound, PermissionDenied};
    error.raw_os_error().is_some()
        && !matches!(error.kind(), InvalidFilename | InvalidInput | NotFound | PermissionDenied)
}

/// Returns whether `name` has the extension of an archive that [`archive`] can unpack.
pub(crate) fn is_archive(name: &str) -> bool {
    archive_stem(name).is_some()
}

pub(crate) fn archive_stem(name: &str) -> Option<&str> {
    ARCHIVES.iter().find_map(|suffix| without_suffix(name, suffix))
}

pub(crate) fn is_unknown_archive(name: &str) -> bool {
    !is_archive(name) && UNKNOWN_ARCHIVES.iter().any(|end| without_suffix(name, end).is_some())
}

fn without_suffix<'a>(name: &'a str, suffix: &str) -> Option<&'a str> {
    let (stem, found) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
    found.eq_ignore_ascii_case(suffix).then_some(stem)
}

/// Returns whether a file of this name is source code or a `bot.toml`.
pub(crate) fn is_code(name: &str) -> bool {
    let suffix = name.rsplit_once('.').map_or("", |(_, suffix)| suffix);
    name == "bot.toml" || SOURCE_EXTENSIONS.split(' ').any(|code| code.eq_ignore_ascii_case(suffix))
}

/// Unpacks one student's archive in the new or empty folder `into`. The outer error is the
/// machine's fault, and the inner is a message for the author. Either may leave files in `into`.
pub(crate) fn archive(file: &Path, into: &Path) -> Result<Result<(), String>> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let mut unpacker = Unpacker::new(into)?;
    UnpackError::split(unpacker.add_archive(file, &name, "").and_then(|()| unpacker.finish()))
}

/// Writes one submission's files, with size and count limits on their total.
pub(crate) struct Unpacker<'a> {
    into: &'a Path,
    bytes: u64,
    file_count: usize,
    folder_count: usize,
    /// The archives that were written and have not been unpacked.
    archives: Vec<String>,
    has_code: bool,
}

impl<'a> Unpacker<'a> {
    pub(crate) fn new(into: &'a Path) -> Result<Self> {
        fs::create_dir_all(into).with_context(|| format!("cannot create {}", text::path(into)))?;
        Ok(Self {
            into,
            bytes: 0,
            file_count: 0,
            folder_count: 0,
            archives: vec![],
            has_code: false,
        })
    }

    /// Adds the content of the archive `file`, which its author calls `name`, under `folder`.
    pub(crate) fn add_archive(
        &mut self,
        file: &Path,
        name: &str,
        folder: &str,
    ) -> Result<(), UnpackError> {
        let (mut source, members) =
            Source::open(file).map_err(|error| UnpackError::reading(name, error))?;
        self.add(&mut source, &members, folder)
    }

    /// Adds `members` under `folder`. All are checked first, so that a bomb writes nothing.
    pub(crate) fn add(
        &mut self,
        source: &mut Source,
        members: &[Member],
        folder: &str,
    ) -> Result<(), UnpackError> {
        let mut checked = Vec::new();
        for member in without_caches(members) {
            let path = safe_path::join(folder, &member.path).map_err(UnpackError::Upload)?;
            os::check_new_path(path.as_ref()).map_err(UnpackError::Upload)?;
            self.count(member)?;
            checked.push((member, path));
        }
        checked.sort_by_key(|(member, _)| &member.location);
        for (member, path) in checked {
            let place = self.into.join(&path);
            let cannot_write = |error| UnpackError::writing(&path, self.into, error);
            match (&member.location, member.kind) {
                (Location::Unreadable(reason), _) => {
                    return Err(UnpackError::Upload(format!(
                        "`./{path}` cannot be read: {reason}"
                    )));
                }
                (_, Kind::Special) => {}
                (_, Kind::Folder) => fs::create_dir_all(&place).map_err(cannot_write)?,
                (_, Kind::File) => {
                    copy(source, member, &place)?;
                    self.note(path);
                }
            }
        }
        Ok(())
    }

    /// Unpacks inner archives beside themselves, unless there is code: then they are its data.
    pub(crate) fn finish(mut self) -> Result<(), UnpackError> {
        for _ in 0..MAX_LAYERS {
            if self.has_code {
                break;
            }
            self.unpack_archives()?;
        }
        Ok(())
    }

    /// Unpacks each archive that has been added beside itself.
    pub(crate) fn unpack_archives(&mut self) -> Result<(), UnpackError> {
        for path in std::mem::take(&mut self.archives) {
            let stem = archive_stem(&path).and_then(|stem| safe_path::join("", stem).ok());
            let folder = match stem.filter(|stem| !self.into.join(stem).exists()) {
                Some(stem) => stem,
                None => format!("{path}.unpacked"),
            };
            self.add_archive(&self.into.join(&path), &path, &folder)?;
        }
        Ok(())
    }

    fn note(&mut self, path: String) {
        if !path.split('/').any(is_junk) {
            self.has_code |= path.rsplit('/').next().is_some_and(is_code);
            self.archives.extend(is_archive(&path).then_some(path));
        }
    }

    fn count(&mut self, member: &Member) -> Result<(), UnpackError> {
        self.bytes = self.bytes.saturating_add(member.size);
        self.file_count += usize::from(member.kind == Kind::File);
        self.folder_count += usize::from(member.kind == Kind::Folder);
        if self.bytes > MAX_MIB << 20 || self.file_count.max(self.folder_count) > MAX_FILES {
            return Err(UnpackError::Upload(format!(
                "unpacked, it is past the limit of {MAX_MIB} MiB or {MAX_FILES} files; hand in only what the bot needs"
            )));
        }
        Ok(())
    }
}

/// Writes a member to the new file `place`, and fails if it is not of its declared size.
pub(crate) fn copy(source: &mut Source, member: &Member, place: &Path) -> Result<(), UnpackError> {
    let folder = place.parent().unwrap_or(place);
    let cannot_read = |error| UnpackError::reading(&member.path, error);
    let cannot_write = |error| UnpackError::writing(&member.path, folder, error);
    let mut content = source.read(member).map_err(cannot_read)?;
    fs::create_dir_all(folder).map_err(cannot_write)?;
    // Systems return different errors for a file with a folder's name, such as `.`.
    let file =
        if place.is_dir() { Err(ErrorKind::AlreadyExists.into()) } else { File::create_new(place) };
    let mut file = file.map_err(cannot_write)?;
    // `io::copy` would not say which side failed. Reading to the end compares the checksum.
    let (mut buffer, mut left) = ([0; 1 << 15], member.size);
    loop {
        let length = content.read(&mut buffer).map_err(cannot_read)?;
        if length as u64 > left || (length == 0 && left > 0) {
            return Err(cannot_read(io::Error::other("its size is not the declared one")));
        } else if length == 0 {
            break;
        }
        left -= length as u64;
        file.write_all(&buffer[..length]).map_err(cannot_write)?;
    }
    if member.is_executable {
        os::make_executable(&file);
    }
    Ok(())
}

/// Filters out `.git`, `__MACOSX`, tagged caches and virtual environments.
fn without_caches(members: &[Member]) -> impl Iterator<Item = &Member> {
    fn parts(member: &Member) -> Vec<&str> {
        safe_path::components(&member.path).take(safe_path::MAX_DEPTH + 1).collect()
    }
    let folders_with = |marker: &str| -> HashSet<Vec<&str>> {
        let paths = members.iter().filter(|member| member.path.ends_with(marker)).map(parts);
        paths.filter_map(|mut path| (path.pop()? == marker).then_some(path)).collect()
    };
    let (caches, environments) = (folders_with("CACHEDIR.TAG"), folders_with("pyvenv.cfg"));
    members.iter().filter(move |member| {
        let path = parts(member);
        let is_any =
            |part: &str, names: &[&str]| names.iter().any(|n| n.eq_ignore_ascii_case(part));
        !path.iter().enumerate().any(|(depth, part)| {
            is_any(part, &[".git", "__MACOSX"])
                || caches.contains(&path[..=depth])
                || (is_any(part, &VENV_ENTRIES) && environments.contains(&path[..depth]))
        })
    })
}
