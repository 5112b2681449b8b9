//! The files that a bot plays from, as far as can be told without watching it.
//!
//! All of a folder of its own counts. In a folder that it shares, only what its files mention does.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use memchr::memmem;

use crate::bot;
use crate::bot::Entrant;
use crate::entrant::files::is_a_bots;
use crate::entrant::fingerprint::CODE;
use crate::os::Launch;

const MAX_FILES: usize = 50_000;
/// Of each file that is searched for the names of others.
const MAX_SEARCHED_BYTES: u64 = 16 << 20;

const OTHER_SYSTEMS_CODE: [&str; 6] = ["exe", "dll", "pyd", "bat", "cmd", "dylib"];

pub(super) fn is_code(file: &Path) -> bool {
    file.extension()
        .is_some_and(|ending| CODE.iter().chain(&OTHER_SYSTEMS_CODE).any(|&code| ending == code))
}

/// Where one bot's files are looked for.
pub(super) struct Belongings<'a> {
    pub(super) launch: &'a Launch,
    /// The series' own files and folders, without links.
    excluded: Vec<PathBuf>,
    owns_its_folder: bool,
}

impl<'a> Belongings<'a> {
    pub(super) fn of(launch: &'a Launch, entrants: &[Entrant], excluded: &[PathBuf]) -> Self {
        let excluded = Vec::from_iter(excluded.iter().flat_map(fs::canonicalize));
        let others = entrants
            .iter()
            .filter_map(Entrant::launch)
            .filter(|other| other.folder != launch.folder || other.words != launch.words);
        let mut foreign =
            others.flat_map(|other| fs::canonicalize(other.folder())).chain(excluded.clone());
        let folder = launch.folder.iter().flat_map(fs::canonicalize).next();
        let owns_its_folder = folder.is_some_and(|own| !foreign.any(|path| path.starts_with(&own)));
        Self { launch, excluded, owns_its_folder }
    }

    /// Relative to the folder that it runs in.
    pub(super) fn list(&self) -> BTreeSet<PathBuf> {
        let mut walk = Walk {
            bot: self,
            files: BTreeSet::new(),
            entered: HashSet::new(),
            unsearched: Vec::new(),
        };
        let base = self.launch.folder();
        let (paths, words): (Vec<_>, Vec<_>) =
            self.launch.names().partition(|name| base.join(name).exists());
        let paths = paths.into_iter().map(Path::new).filter(|path| !bot::is_interpreter(path));
        let mut shared_folders = BTreeSet::from([PathBuf::new()]);
        for path in paths {
            if self.launch.folder.is_none() && Path::new(".").starts_with(path) {
                continue;
            }
            walk.add(path.strip_prefix(".").unwrap_or(path));
            shared_folders.extend(self.folders_holding(path));
        }
        if self.owns_its_folder {
            walk.add("".as_ref());
            shared_folders.retain(|folder| folder.is_absolute() || folder.starts_with(".."));
        }
        let neighbours = shared_folders.iter().flat_map(|folder| walk.entries(folder));
        let neighbours = neighbours.collect();
        walk.add_mentioned(neighbours, words.iter().flat_map(|word| ["\"", word]).collect());
        walk.files
    }

    /// A file's folder, and that of the file which it links to.
    fn folders_holding(&self, file: &Path) -> Vec<PathBuf> {
        let folder =
            file.parent().map(|folder| folder.strip_prefix(".").unwrap_or(folder)).unwrap_or(file);
        let target =
            fs::read_link(self.launch.folder().join(file)).map(|target| folder.join(target));
        let linked = target.ok().and_then(|target| Some(target.parent()?.into()));
        [folder.into()].into_iter().chain(linked).collect()
    }
}

struct Walk<'a> {
    bot: &'a Belongings<'a>,
    files: BTreeSet<PathBuf>,
    /// Without links, so that a loop of them ends.
    entered: HashSet<PathBuf>,
    unsearched: Vec<PathBuf>,
}

impl Walk<'_> {
    fn add(&mut self, path: &Path) {
        let Ok(real) = fs::canonicalize(self.bot.launch.folder().join(path)) else { return };
        if self.bot.excluded.contains(&real) || self.files.len() >= MAX_FILES {
            return;
        }
        if real.is_file() && self.files.insert(path.into()) {
            self.unsearched.push(real);
        } else if real.is_dir() && self.entered.insert(real) {
            self.entries(path).iter().for_each(|entry| self.add(entry));
        }
    }

    fn entries(&self, folder: &Path) -> Vec<PathBuf> {
        let entries =
            fs::read_dir(self.bot.launch.folder().join(folder)).into_iter().flatten().flatten();
        let mut paths = Vec::from_iter(
            entries.take(MAX_FILES).filter(is_a_bots).map(|entry| folder.join(entry.file_name())),
        );
        paths.sort();
        paths
    }

    /// Adds the `neighbours` that the `command` or a file so far mentions, and so on from those.
    fn add_mentioned(&mut self, mut neighbours: Vec<PathBuf>, command: String) {
        let mut text = command.into_bytes();
        while !neighbours.is_empty() {
            let (mentioned, rest): (Vec<_>, _) =
                neighbours.into_iter().partition(|path| mentions(&text, path));
            mentioned.iter().for_each(|path| self.add(path));
            neighbours = rest;
            let Some(file) = self.unsearched.pop() else { break };
            text.clear();
            let _ = File::open(file)
                .and_then(|file| file.take(MAX_SEARCHED_BYTES).read_to_end(&mut text));
        }
    }
}

/// By its whole name, by a pattern such as `*.npy`, or by its stem where that reads as a path or a
/// module.
fn mentions(text: &[u8], path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = name
        .split(['.', '$'])
        .next()
        .unwrap_or_default()
        .trim_end_matches(|last: char| last.is_ascii_digit());
    let is_in_word =
        |byte: Option<&u8>| byte.is_some_and(|byte| byte.is_ascii_alphabetic() || *byte == b'_');
    // A bare word in quotes is more often a key or a message than the stem of a file of data.
    let is_data = path.extension().is_some() && !is_code(path);
    let goes_on = |byte: Option<&u8>| byte.is_some_and(|byte| b".{%$".contains(byte));
    let is_a_name = |at: usize| {
        let before = &text[..at];
        let leads = ["\"", "'", "`", "/", "\\", "import ", "from "]
            .iter()
            .any(|lead| before.ends_with(lead.as_bytes()));
        (leads || (is_code(path) && !is_in_word(before.last())))
            && if is_data {
                goes_on(text.get(at + stem.len()))
            } else {
                !is_in_word(text.get(at + stem.len()))
            }
    };
    let has = |part: &str| memmem::find(text, part.as_bytes()).is_some();
    path.extension().is_some_and(|ending| has(&name) || has(&format!("*.{}", ending.display())))
        || (!stem.is_empty() && memmem::find_iter(text, stem).any(is_a_name))
}
