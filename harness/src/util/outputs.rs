//! The one rule for what an output may replace.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{self, Path, PathBuf};

use anyhow::{Result, ensure};

use super::atomic::AtomicFile;
use super::{Usage, text};

/// Enough of a file's start to tell what it is.
const HEAD_BYTES: u64 = 1024;

/// A sort of output.
#[derive(Clone, Copy)]
pub(crate) struct OutputKind {
    pub(crate) name: &'static str,
    pub(crate) is_text: bool,
    /// Whether a file with this path and start is an earlier one.
    pub(crate) recognises: fn(&Path, &[u8]) -> bool,
}

/// What one command reads and writes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outputs {
    is_forced: bool,
    inputs: Vec<PathBuf>,
    files: Vec<(PathBuf, &'static str)>,
    /// What goes to standard output, if nothing else may.
    on_stdout: Option<&'static str>,
}

impl Outputs {
    pub(crate) fn new(is_forced: bool, inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { is_forced, inputs: inputs.into_iter().collect(), ..Self::default() }
    }

    pub(crate) fn add_inputs(&mut self, inputs: impl IntoIterator<Item = PathBuf>) {
        self.inputs.extend(inputs);
    }

    /// Keeps standard output for JSON, if `is_json`.
    pub(crate) fn with_json(self, is_json: bool) -> Self {
        Self { on_stdout: is_json.then_some("JSON"), ..self }
    }

    /// Opens an output, before the work that fills it. `-` is standard output.
    pub(crate) fn create(&mut self, path: &Path, kind: OutputKind) -> Result<AtomicFile> {
        if path != Path::new("-") {
            self.check(path, kind)?;
            self.files.push((path.into(), kind.name));
            return AtomicFile::create(path);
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

    /// Refuses a path that an output of this kind may not take.
    pub(crate) fn check(&self, path: &Path, kind: OutputKind) -> Result<(), Usage> {
        let refuse = |why| {
            Err(Usage(format!("the {} would replace {}, {why}", kind.name, text::path(path))))
        };
        let metadata = fs::metadata(path).ok();
        if metadata.as_ref().is_some_and(|file| !file.is_file()) {
            Ok(())
        } else if self.inputs.iter().any(|input| is_same(path, input)) {
            refuse("which this command reads; give it another name".into())
        } else if let Some((_, other)) = self.files.iter().find(|(file, _)| is_same(path, file)) {
            refuse(format!("where the {other} goes; give it another name"))
        } else if self.is_forced
            || metadata.is_none_or(|file| file.len() == 0)
            || head(path).is_ok_and(|head| (kind.recognises)(path, &head))
        {
            Ok(())
        } else {
            refuse(format!(
                "which is not known for an earlier {}; give it another name, or --force",
                kind.name
            ))
        }
    }
}

pub(crate) fn head(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head).map(|_| head)
}

/// By any links, and also for files that are yet to be made.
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
