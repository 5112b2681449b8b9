//! Decides which existing files an output may replace.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{self, Path, PathBuf};

use anyhow::{Result, ensure};
use explorandum_engine::files::{self, ledger};
use sha2::{Digest, Sha256};

use super::atomic::{self, AtomicFile};
use super::{Usage, input, text};

pub(crate) const EARLIER: &str = "earlier";
/// This much of a file is enough to recognise its type.
const HEAD_BYTES: u64 = 1024;

/// A kind of output file. An output replaces only a file of its own kind.
#[derive(Clone, Copy)]
pub(crate) struct OutputKind {
    /// The kind's name, which is stored in ledgers and must not change.
    pub(crate) name: &'static str,
    pub(crate) is_text: bool,
}

/// What an output may replace.
#[derive(Clone, Copy)]
pub(super) struct ReplacePolicy {
    pub(super) kind: OutputKind,
    is_forced: bool,
}

impl ReplacePolicy {
    pub(super) fn check(self, path: &Path) -> Result<(), Usage> {
        let name = self.kind.name;
        if self.is_forced || files::may_replace(path, name) || has_checksum_line(path, name) {
            return Ok(());
        }
        Err(Usage(format!(
            "the {name} would replace {}, which was edited or is not a {name} that Explorandum wrote; move it away, or add --force",
            text::path(path)
        )))
    }
}

/// Returns whether a file is an unedited roster from release 0.1, which ended in a hash of its other lines.
fn has_checksum_line(path: &Path, kind: &str) -> bool {
    let opening = format!("\n# As written by `explorandum {kind}`: ");
    let text = input::read_text(path, 4).unwrap_or_default();
    text.rsplit_once(&opening)
        .is_some_and(|(body, checksum)| checksum == format!("{:.8x}\n", Sha256::digest(body)))
}

/// The files that one command reads and writes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outputs {
    is_forced: bool,
    inputs: Vec<PathBuf>,
    files: Vec<(PathBuf, &'static str)>,
    /// The name of the output that has taken standard output.
    on_stdout: Option<&'static str>,
}

impl Outputs {
    pub(crate) fn new(is_forced: bool, inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { is_forced, inputs: inputs.into_iter().collect(), ..Self::default() }
    }

    pub(crate) fn add_inputs(&mut self, inputs: impl IntoIterator<Item = PathBuf>) {
        self.inputs.extend(inputs);
    }

    /// Reserves standard output for JSON, if `is_json`.
    pub(crate) fn with_json(self, is_json: bool) -> Self {
        Self { on_stdout: is_json.then_some("JSON"), ..self }
    }

    /// Opens an output, before the work that fills it. `-` is standard output.
    pub(crate) fn create(&mut self, path: &Path, kind: OutputKind) -> Result<AtomicFile> {
        if path != Path::new("-") {
            self.check(path, kind)?;
            self.files.push((path.into(), kind.name));
            let mut file = AtomicFile::create(path)?;
            file.policy = Some(ReplacePolicy { kind, is_forced: self.is_forced });
            return Ok(file);
        }
        let name = kind.name;
        if let Some(other) = self.on_stdout.replace(name) {
            Err(Usage(format!(
                "standard output cannot take both the {other} and the {name}; name a file"
            )))?;
        }
        ensure!(
            kind.is_text || !io::stdout().is_terminal(),
            Usage(format!("a {name} is not text; name a file, or redirect standard output"))
        );
        AtomicFile::stdout()
    }

    /// Writes one of many outputs that can be regenerated, without an fsync.
    pub(crate) fn write(&self, path: &Path, kind: OutputKind, bytes: &[u8]) -> Result<()> {
        self.check(path, kind)?;
        atomic::write_cached(path, bytes, Some(kind.name))
    }

    /// Refuses a path that an output of this kind may not take.
    pub(crate) fn check(&self, path: &Path, kind: OutputKind) -> Result<(), Usage> {
        let refuse = |why| {
            Err(Usage(format!("the {} would replace {}, {why}", kind.name, text::path(path))))
        };
        if files::is_device(path) {
            Ok(())
        } else if self.inputs.iter().any(|input| is_same(path, input)) {
            refuse("which this command reads; give it another name".into())
        } else if let Some((_, other)) = self.files.iter().find(|(file, _)| is_same(path, file)) {
            refuse(format!("where the {other} goes; give it another name"))
        } else {
            ReplacePolicy { kind, is_forced: self.is_forced }.check(path)
        }
    }
}

/// Moves a file into the folder `earlier` beside it, numbering it if it would replace an edited file.
pub(crate) fn set_aside(file: &Path, kind: OutputKind) -> io::Result<PathBuf> {
    let earlier = file.with_file_name(EARLIER);
    fs::create_dir_all(&earlier)?;
    let plain = earlier.join(file.file_name().unwrap_or_default());
    let suffix = file.extension().unwrap_or_default();
    let mut place = plain.clone();
    for number in 2.. {
        if !place.is_dir() && files::may_replace(&place, kind.name) {
            break;
        }
        place = plain.with_extension(number.to_string()).with_added_extension(suffix);
    }
    if files::is_unedited(file, kind.name) {
        ledger::add(&place, kind.name, &File::open(file)?)?;
    }
    fs::rename(file, &place).map(|()| place)
}

/// Removes the unedited outputs in `folder` that are not `current`, and returns the remaining extra files.
pub(crate) fn remove_stale(folder: &Path, kind: OutputKind, current: &[PathBuf]) -> Vec<PathBuf> {
    files::remove_temporaries(folder);
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let current = HashSet::<PathBuf>::from_iter(current.iter().map(|file| files::resolve(file)));
    let mut others = Vec::from_iter(visible.map(|entry| entry.path()));
    others.retain(|file| {
        let is_stale = || !file.is_symlink() && files::is_unedited(file, kind.name);
        !(current.contains(&files::resolve(file)) || (is_stale() && fs::remove_file(file).is_ok()))
    });
    let _ = ledger::prune(folder);
    others.sort();
    others
}

pub(crate) fn head(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head).map(|_| head)
}

/// Returns whether two paths name the same file, through any links. The file need not exist.
fn is_same(one: &Path, other: &Path) -> bool {
    if one.is_file() && other.is_file() {
        return same_file::is_same_file(one, other).unwrap_or(false);
    }
    let place = |file: &Path| {
        let file = path::absolute(file).ok()?;
        Some(fs::canonicalize(file.parent()?).ok()?.join(file.file_name()?))
    };
    place(one).is_some_and(|one| Some(one) == place(other))
}
