//! Tells whose each upload is, from the names that Canvas, Moodle and GitHub Classroom give.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};
use regex_lite::Regex;

use super::sources::Language;
use super::unpack;
use crate::entrant::files::is_litter;
use crate::util::{inform, text};

/// `lovelaceada_LATE_4711_99_bot-1.py`, or for a text entry `lovelaceada_4711_text.html`.
static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:(?:LATE_)?(anon_[^_]+)|([^ .]+?)(?:_(?:LATE|late))?_(\d+))_(?:\d+_(.+)|((?:text|link)\.html))$",
    )
});
/// `Ada Lovelace_4711_assignsubmission_file_`, as a folder or before a file's own name.
static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+?)_+(\d+)_assignsubmission_(?:file|onlinetext)_?(.*)$"));
/// What Canvas adds to the name of a file that is handed in again.
static AGAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"-\d{1,2}(\.[^.]+)$"));

pub(super) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

pub(super) struct Submission {
    pub(super) name: String,
    pub(super) parts: Vec<Part>,
}

/// A file or a folder.
pub(super) struct Part {
    pub(super) upload: PathBuf,
    /// What its author called it. For a folder whose content is the submission, it is empty.
    pub(super) own_name: String,
}

/// A name, and the number that tells two of that name apart.
type Author = (String, String);

/// In order of name. A zip of the whole class is unpacked in `scratch`.
pub(super) fn gather(uploads: &Path, scratch: &Path) -> Result<Vec<Submission>> {
    fs::metadata(uploads).with_context(|| format!("cannot read {}", text::path(uploads)))?;
    ensure!(
        uploads.is_dir() || unpack::stem_of_archive(&name_of(uploads)).is_some(),
        "{} is neither a folder nor a zip; give the one that holds all the submissions",
        text::path(uploads)
    );
    let mut by_author = BTreeMap::<Author, Vec<Part>>::new();
    sort_batch(uploads, scratch, 0, &mut by_author)?;
    let namesakes = |name: &str| by_author.keys().filter(|(other, _)| other == name).count();
    let full_name = |(name, number): &Author| match namesakes(name) > 1 || name == "Participant" {
        true => format!("{name} {number}"),
        false => name.clone(),
    };
    let names = text::distinguish(&Vec::from_iter(by_author.keys().map(full_name)));
    let mut all = Vec::from_iter(
        names
            .into_iter()
            .zip(by_author.into_values())
            .map(|(name, parts)| Submission { name, parts }),
    );
    all.sort_by_key(|submission| submission.name.to_lowercase());
    Ok(all)
}

fn sort_batch(
    batch: &Path,
    scratch: &Path,
    depth: u32,
    by_author: &mut BTreeMap<Author, Vec<Part>>,
) -> Result<()> {
    const DEEPEST: u32 = 3;
    let mut folder = batch.to_owned();
    if batch.is_file() {
        folder = tempfile::tempdir_in(scratch)?.keep();
        unpack::class(batch, &folder).map_err(|problem| {
            anyhow!("{}: {}", text::path(batch), text::printable(&problem, 600))
        })?;
    }
    let uploads =
        entries(&folder).with_context(|| format!("cannot read {}", text::path(&folder)))?;
    let assignment = assignment_prefix(&uploads);
    for upload in &uploads {
        let name = name_of(upload);
        let (author, own_name) = match by_platform(&name, upload.is_dir()) {
            Some(known) => known,
            None if depth < DEEPEST && is_batch(upload, uploads.len()) => {
                sort_batch(upload, scratch, depth + 1, by_author)?;
                continue;
            }
            None if upload.is_dir() => {
                ((plain_name(&name, &assignment), "(folder)".into()), String::new())
            }
            None => match stem_of_a_submission(&name) {
                Some(stem) => (
                    (plain_name(stem, &assignment), format!("({})", &name[stem.len() + 1..])),
                    name,
                ),
                None => {
                    inform(format_args!(
                        "passed over {}, which is no bot and no archive",
                        text::quoted(&name)
                    ));
                    continue;
                }
            },
        };
        by_author.entry(author).or_default().push(Part { upload: upload.clone(), own_name });
    }
    Ok(())
}

fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let is_upload = |path: &PathBuf| !is_litter(&name_of(path)) && !name_of(path).starts_with('.');
    let all = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    let mut uploads = Vec::from_iter(all.into_iter().filter(is_upload));
    uploads.sort();
    Ok(uploads)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn by_platform(name: &str, is_folder: bool) -> Option<(Author, String)> {
    if let Some(found) = MOODLE.captures(name) {
        let own_name = if is_folder { "" } else { &found[3] };
        return Some(((found[1].trim().into(), found[2].into()), own_name.into()));
    }
    let found = CANVAS.captures(name)?;
    let group = |one, other| found.get(one).or(found.get(other)).map_or("", |part| part.as_str());
    let own_name = if is_folder { "".into() } else { AGAIN.replace(group(4, 5), "$1") };
    Some(((group(1, 2).into(), group(3, 3).into()), own_name.into()))
}

/// Whether it is a platform's download of many submissions, and not one of them.
fn is_batch(upload: &Path, neighbours: usize) -> bool {
    let name = name_of(upload);
    let inside = match upload.is_dir() {
        true => entries(upload).unwrap_or_default().iter().map(|path| name_of(path)).collect(),
        false => unpack::top_names(upload),
    };
    let stem = unpack::stem_of_archive(&name).unwrap_or(&name);
    let is_own_work = |name: &String| {
        Language::of(name).is_some() || ["src", "Cargo.toml"].contains(&name.as_str())
    };
    let from_a_platform = inside.iter().filter(|name| by_platform(name, false).is_some()).count();
    2 * from_a_platform > inside.len()
        || (stem.to_lowercase().ends_with("submissions") && inside.len() > 1)
        || (neighbours == 1 && inside.len() > 1 && !inside.iter().any(is_own_work))
}

fn stem_of_a_submission(name: &str) -> Option<&str> {
    let is_a_bot = Language::of(name).is_some() || unpack::is_unknown_archive(name);
    unpack::stem_of_archive(name)
        .or(name.rsplit_once('.').filter(|_| is_a_bot).map(|(stem, _)| stem))
}

/// GitHub Classroom names each repository `ASSIGNMENT-USER`.
fn assignment_prefix(uploads: &[PathBuf]) -> String {
    let plain = uploads.iter().filter(|upload| by_platform(&name_of(upload), false).is_none());
    let is_repository =
        |upload: &&PathBuf| [".git", ".github"].iter().any(|sign| upload.join(sign).exists());
    let repositories = Vec::from_iter(plain.clone().filter(is_repository));
    let candidates = match repositories.len() {
        0 => plain
            .filter(|upload| upload.is_dir() || unpack::stem_of_archive(&name_of(upload)).is_some())
            .collect(),
        _ => repositories,
    };
    let names = Vec::from_iter(candidates.iter().map(|upload| name_of(upload)));
    let Some(first) = names.first().filter(|_| names.len() > 1) else { return String::new() };
    let mut prefixes = first.rmatch_indices('-').map(|(at, _)| &first[..=at]);
    // Bare numbers would be poor names, and a prefix before them is no assignment's.
    let leaves_names = |prefix: &&str| {
        names.iter().all(|name| {
            name.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
        }) && names.iter().any(|name| name[prefix.len()..].starts_with(char::is_alphabetic))
    };
    prefixes.find(leaves_names).unwrap_or_default().into()
}

/// GitHub adds the branch to the name of a zip.
fn plain_name(name: &str, assignment: &str) -> String {
    let name = name.strip_prefix(assignment).unwrap_or(name);
    ["-main", "-master"]
        .iter()
        .find_map(|branch| name.strip_suffix(branch))
        .unwrap_or(name)
        .trim()
        .into()
}
