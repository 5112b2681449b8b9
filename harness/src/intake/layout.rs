//! Finds the root of a download, and detects which system made it.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use yaml_rust2::{Yaml, YamlLoader};

use super::names::{self, Attempt, Label};
use crate::entrant::files::is_junk;
use crate::entrant::unpack::source::{Kind, Location, Member, Source};
use crate::entrant::unpack::{self, UnpackError, safe_path};
use crate::util::{Usage, inform, text};

const GRADESCOPE_METADATA: &str = "submission_metadata.yml";
const MAX_WRAPPERS: usize = 3;
const MAX_INNER_FILE_GIB: u64 = 1;

/// The system that a download comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Layout {
    Gradescope,
    Moodle,
    Blackboard,
    Brightspace,
    Canvas,
    /// A folder, a repository, an archive or a file for each entrant
    Folders,
}

impl Layout {
    pub(crate) fn description(self) -> String {
        match self {
            Self::Folders => "a folder, an archive or a file for each entrant".into(),
            system => format!("a {system:?} download"),
        }
    }
}

/// A file or folder at the top of a download.
pub(super) struct Upload {
    pub(super) name: String,
    pub(super) is_folder: bool,
    /// The upload's members, with paths relative to it. Its own path is empty.
    pub(super) members: Vec<Member>,
}

impl Upload {
    pub(super) fn could_hold_a_bot(&self) -> bool {
        let tests = [unpack::is_code, unpack::is_archive, unpack::is_unknown_archive];
        self.is_folder || tests.iter().any(|test| test(&self.name))
    }

    pub(super) fn is_repository(&self) -> bool {
        let is_git_entry = |part| [".git", ".github"].contains(&part);
        self.members.iter().any(|member| member.path.split('/').next().is_some_and(is_git_entry))
    }

    /// Returns whether the file's name suggests a list of grades or the like.
    pub(super) fn is_admin_file(&self) -> bool {
        let name = self.name.to_lowercase();
        let suffixes = [".csv", ".tsv", ".xls", ".xlsx", ".ods", ".log"];
        !self.is_folder
            && (["index.html", "readme", "readme.md", "readme.txt", GRADESCOPE_METADATA]
                .contains(&&*name)
                || suffixes.iter().any(|suffix| name.ends_with(suffix)))
    }

    fn as_member(&self) -> Member {
        self.members[0].renamed(&self.name)
    }
}

pub(super) struct Download {
    pub(super) source: Source,
    pub(super) layout: Layout,
    pub(super) uploads: Vec<Upload>,
    /// Whether `--from` set the layout.
    is_declared: bool,
    /// Gradescope's submitters, by the names of their folders.
    submitters: HashMap<String, Label>,
}

impl Download {
    /// Opens a folder or an archive. An archive in an archive is copied to `scratch`.
    pub(super) fn open(path: &Path, from: Option<Layout>, scratch: &Path) -> Result<Self> {
        let shown = text::path(path);
        let (source, members) =
            Source::open(path).with_context(|| format!("cannot read {shown}"))?;
        let mut top = Self::new(source, &members, from);
        for depth in 0..MAX_WRAPPERS {
            if !top.enter_wrapper(from, &scratch.join(format!("download-{depth}")))? {
                break;
            }
        }
        if top.layout == Layout::Gradescope {
            top.read_submitters(scratch).with_context(|| {
                format!("cannot read {GRADESCOPE_METADATA} in {shown}; export it again, or give --from folders")
            })?;
        }
        let fits = |upload| top.parse(top.layout, upload).is_some();
        ensure!(
            from.is_none_or(|from| from == Layout::Folders) || top.uploads.iter().any(fits),
            Usage(format!(
                "no name in {shown} is that of {}; leave out --from",
                top.layout.description()
            ))
        );
        Ok(top)
    }

    fn new(source: Source, members: &[Member], from: Option<Layout>) -> Self {
        let uploads = split(members);
        let (layout, submitters) = (from.unwrap_or_else(|| vote(&uploads)), HashMap::new());
        Self { source, layout, uploads, is_declared: from.is_some(), submitters }
    }

    /// Goes into the only folder or archive, if that holds the class and not one student's work.
    fn enter_wrapper(&mut self, from: Option<Layout>, copy: &Path) -> Result<bool> {
        let uploads = Vec::from_iter(self.uploads.iter().filter(|upload| !upload.is_admin_file()));
        let [only] = uploads[..] else { return Ok(false) };
        if vote(&self.uploads) != Layout::Folders {
            return Ok(false);
        }
        let stem = unpack::archive_stem(&only.name).unwrap_or(&only.name).to_lowercase();
        let has_class_name = stem.ends_with("submissions") || stem.ends_with("_export");
        let (source, members) = if only.is_folder {
            (None, only.members.clone())
        } else if unpack::is_archive(&only.name) {
            let file = UnpackError::split(as_file(&mut self.source, &only.as_member(), copy))?;
            match file.map_err(std::io::Error::other).and_then(|file| Source::open(&file)) {
                Ok((source, members)) => (Some(source), members),
                Err(error) if has_class_name => {
                    return Err(error).context(text::quoted(&only.name));
                }
                Err(_) => return Ok(false),
            }
        } else {
            return Ok(false);
        };
        let inside = split(&members);
        let system = vote(&inside);
        let unmatched = Vec::from_iter(
            inside
                .iter()
                .filter(|upload| upload.could_hold_a_bot() && label(system, upload).is_none()),
        );
        let is_a_download =
            system == Layout::Gradescope || (system != Layout::Folders && unmatched.is_empty());
        let is_own_work = |upload: &&Upload| unpack::is_code(&upload.name) || upload.name == "src";
        // A zip of a folder has that folder at its top.
        let is_zipped_folder = only.is_folder && !matches!(self.source, Source::Folder);
        let is_a_class = inside.iter().filter(|upload| upload.is_repository()).count() > 1
            || (inside.len() > 1
                && (has_class_name || is_zipped_folder && !unmatched.iter().any(is_own_work)));
        if !(is_a_class || is_a_download && from != Some(Layout::Folders)) {
            let name = text::quoted(&only.name);
            inform(format_args!(
                "{name} is treated as one submission; if it holds the class, give it to `roster` itself"
            ));
            return Ok(false);
        }
        let outer = std::mem::replace(&mut self.source, Source::Folder);
        *self = Self::new(source.unwrap_or(outer), &members, from);
        Ok(true)
    }

    /// Returns the system that named `upload`, and the parsed name. It tries the download's layout
    /// first and then the others, since an organiser may have added an upload by hand.
    pub(super) fn identify(&self, upload: &Upload) -> Option<(Layout, Label)> {
        let asks_others = !(self.is_declared && self.layout == Layout::Folders);
        let others = Layout::value_variants().iter().filter(|&&other| {
            // Canvas makes no folders, and its names are the easiest to match by chance.
            asks_others && !(other == Layout::Canvas && upload.is_folder)
        });
        let mut systems = [&self.layout].into_iter().chain(others);
        systems.find_map(|&system| Some((system, self.parse(system, upload)?)))
    }

    fn parse(&self, system: Layout, upload: &Upload) -> Option<Label> {
        match system {
            Layout::Gradescope => self.submitters.get(&upload.name).cloned(),
            _ => label(system, upload),
        }
    }

    fn read_submitters(&mut self, scratch: &Path) -> Result<()> {
        let upload = self.uploads.iter().find(|upload| upload.name == GRADESCOPE_METADATA);
        let member = upload.context("it is missing")?.as_member();
        let file = as_file(&mut self.source, &member, &scratch.join(GRADESCOPE_METADATA));
        let bytes = fs::read(UnpackError::split(file)?.map_err(|problem| anyhow!(problem))?)?;
        let yaml = String::from_utf8_lossy(&bytes);
        let documents = YamlLoader::load_from_str(yaml.trim_start_matches('\u{feff}'))?;
        for (folder, details) in documents.iter().filter_map(Yaml::as_hash).flatten() {
            let folder = folder.as_str().unwrap_or_default();
            self.submitters.extend(submitters(folder, details).map(|label| (folder.into(), label)));
        }
        Ok(())
    }
}

/// Returns a group's names and ids joined, in an order that does not depend on who handed it in.
fn submitters(folder: &str, details: &Yaml) -> Option<Label> {
    let field = |person: &Yaml, key: &str| match &person[key] {
        Yaml::String(text) | Yaml::Real(text) => {
            Some(text.trim().to_owned()).filter(|text| !text.is_empty())
        }
        number => number.as_i64().map(|number| number.to_string()),
    };
    let people = details[":submitters"].as_vec()?.iter().filter_map(|person| {
        Some((field(person, ":name")?, field(person, ":sid").or_else(|| field(person, ":email"))))
    });
    let mut people = Vec::from_iter(people);
    people.sort();
    let (names, ids): (Vec<_>, Vec<_>) = people.into_iter().unzip();
    let number = folder.trim_start_matches("submission_");
    // Without ids, only the submission's number tells namesakes apart.
    let id = Option::<Vec<_>>::from_iter(ids).map_or(number.into(), |ids| ids.join(", "));
    (!names.is_empty()).then(|| Label {
        author: names.join(" & "),
        id: Some(id),
        attempt: number.parse().map_or(Attempt::Only, Attempt::At),
        ..Label::default()
    })
}

fn label(system: Layout, upload: &Upload) -> Option<Label> {
    match system {
        Layout::Moodle => names::moodle(&upload.name),
        Layout::Blackboard => names::blackboard(&upload.name),
        Layout::Brightspace => names::brightspace(&upload.name),
        Layout::Canvas => names::canvas(&upload.name),
        Layout::Gradescope | Layout::Folders => None,
    }
}

/// Returns the layout that most uploads fit.
fn vote(uploads: &[Upload]) -> Layout {
    if uploads.iter().any(|upload| upload.name == GRADESCOPE_METADATA) {
        return Layout::Gradescope;
    }
    let layouts = Layout::value_variants();
    let choice = |upload: &Upload| {
        let fits = |&system: &Layout| {
            label(system, upload).is_some() && !(system == Layout::Canvas && upload.is_folder)
        };
        layouts.iter().copied().find(fits).unwrap_or(Layout::Folders)
    };
    let votes =
        Vec::from_iter(uploads.iter().filter(|upload| upload.could_hold_a_bot()).map(choice));
    let tally = |layout: &Layout| votes.iter().filter(|&vote| vote == layout).count();
    let winner = layouts.iter().rev().copied().max_by_key(tally);
    winner.filter(|_| !votes.is_empty()).unwrap_or(Layout::Folders)
}

/// Groups members by the first component of their paths, in order of name.
fn split(members: &[Member]) -> Vec<Upload> {
    let mut by_name = BTreeMap::<&str, Vec<Member>>::new();
    for member in members {
        let mut parts = safe_path::components(&member.path);
        if let Some(name) = parts.next().filter(|name| !is_junk(name) && !name.starts_with('.')) {
            by_name.entry(name).or_default().push(member.renamed(&Vec::from_iter(parts).join("/")));
        }
    }
    let upload = |(name, members): (&str, Vec<Member>)| {
        let is_folder =
            members.iter().any(|member| member.kind == Kind::Folder || !member.path.is_empty());
        Upload { name: name.into(), is_folder, members }
    };
    by_name.into_iter().map(upload).collect()
}

/// Returns a file that has the member's bytes: its own, or else the new file `copy`.
pub(super) fn as_file(
    source: &mut Source,
    member: &Member,
    copy: &Path,
) -> Result<PathBuf, UnpackError> {
    match &member.location {
        Location::Disk(file) if member.kind == Kind::File => Ok(file.clone()),
        _ if member.kind != Kind::File || member.size > MAX_INNER_FILE_GIB << 30 => {
            Err(UnpackError::Upload(format!(
                "{} is not a file of at most {MAX_INNER_FILE_GIB} GiB; hand in only what the bot needs",
                text::quoted(&member.path)
            )))
        }
        _ => unpack::copy(source, member, copy).map(|()| copy.into()),
    }
}
