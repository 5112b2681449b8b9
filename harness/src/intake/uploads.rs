//! Groups a download's uploads into submissions, and unpacks each.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

use anyhow::Context;

use super::layout::{self, Download, Layout, Upload};
use super::names::{self, Attempt, Label};
use crate::entrant::unpack::source::{Member, Source};
use crate::entrant::unpack::{self, UnpackError, Unpacker, safe_path};
use crate::util::{inform, text};

/// All that one student or group handed in.
#[derive(Default)]
pub(super) struct Submission {
    /// The key that identifies the author from one run to the next.
    pub(super) key: String,
    pub(super) name: String,
    /// The text that is appended to the name if another entrant has the same one.
    pub(super) qualifier: String,
    pub(super) id: Option<String>,
    pub(super) late: bool,
    /// The names of the uploads that count.
    pub(super) origin: Vec<String>,
    /// Pairs of a file's name and a second name to copy it to.
    pub(super) aliases: Vec<(String, String)>,
    members: Vec<Member>,
    is_one_archive: bool,
    /// Whether one upload is an archive, which may then hold the bot even if there is code beside it.
    has_own_archive: bool,
    problem: Option<String>,
}

type Part<'a> = (&'a Upload, Label);

/// Groups uploads by author. `assignment` is GitHub Classroom's name prefix, and is detected if empty.
pub(super) fn group(download: &Download, assignment: &mut String) -> Vec<Submission> {
    let mut by_author = BTreeMap::<String, (Layout, Vec<Part>)>::new();
    let mut plain = Vec::new();
    let mut keys_by_id = HashMap::new();
    for upload in &download.uploads {
        match download.identify(upload) {
            Some((system, label)) => {
                // A student whose name changed between attempts is matched by id.
                let id = label.id.clone().filter(|_| system != Layout::Blackboard);
                let key = id.map_or(key(&label), |id| {
                    keys_by_id.entry((system as u8, id)).or_insert(key(&label)).clone()
                });
                by_author.entry(key).or_insert((system, vec![])).1.push((upload, label))
            }
            None if !upload.is_admin_file() => plain.push(upload),
            None if matches!(download.layout, Layout::Brightspace | Layout::Gradescope) => {}
            None => {
                inform(format_args!("skipped {}: not a submission", text::quoted(&upload.name)))
            }
        }
    }
    if assignment.is_empty() {
        *assignment = assignment_prefix(&plain).into();
        if !assignment.is_empty() {
            inform(format_args!(
                "removed the assignment's prefix {} from the names",
                text::quoted(assignment)
            ));
        }
    }
    for &upload in &plain {
        // A report or a header goes with the bot of the same name.
        let is_owner = |other: &&&Upload| other.could_hold_a_bot() && stem(other) == stem(upload);
        let owner = plain.iter().find(is_owner).filter(|_| !upload.could_hold_a_bot());
        let name = stem(upload).strip_prefix(&**assignment).unwrap_or(stem(upload));
        // GitHub adds the branch to the name of a zip.
        let name = name.strip_suffix("-main").or(name.strip_suffix("-master")).unwrap_or(name);
        let label = Label { author: name.into(), file: upload.name.clone(), ..Label::default() };
        let key = owner.unwrap_or(&upload).name.clone();
        by_author.entry(key).or_insert((Layout::Folders, vec![])).1.push((upload, label));
    }
    let on_blackboard = by_author.values().filter(|(system, _)| *system == Layout::Blackboard);
    let authors = Vec::from_iter(on_blackboard.map(|(_, parts)| &*parts[0].1.author));
    let title = names::shared_prefix(&authors, '_').to_owned();
    by_author
        .into_iter()
        .map(|(key, (system, parts))| submission(key, system, parts, &title))
        .collect()
}

/// Returns the key of an author whom a system named. It has a slash, unlike a plain upload's name.
pub(super) fn key(label: &Label) -> String {
    format!("{}/{}", label.author, label.id.as_deref().unwrap_or_default())
}

fn stem(upload: &Upload) -> &str {
    if upload.is_folder { &upload.name } else { file_stem(&upload.name) }
}

pub(super) fn file_stem(name: &str) -> &str {
    unpack::archive_stem(name).or(name.rsplit_once('.').map(|(stem, _)| stem)).unwrap_or(name)
}

/// Returns the `ASSIGNMENT-` of GitHub Classroom's `ASSIGNMENT-USER` names, or an empty string.
fn assignment_prefix<'a>(uploads: &[&'a Upload]) -> &'a str {
    let has_repositories = uploads.iter().any(|upload| upload.is_repository());
    let candidates = uploads.iter().filter(|upload| match has_repositories {
        true => upload.is_repository(),
        false => upload.is_folder || unpack::is_archive(&upload.name),
    });
    let names = Vec::from_iter(candidates.map(|upload| stem(upload).trim_end_matches("-main")));
    let mut prefix = names::shared_prefix(&names, '-');
    // Bare numbers would be poor names, as in `hw3-team-1`.
    while !prefix.is_empty()
        && !names.iter().any(|name| name[prefix.len()..].starts_with(char::is_alphabetic))
    {
        prefix = &prefix[..prefix[..prefix.len() - 1].rfind('-').map_or(0, |at| at + 1)];
    }
    if names.len() > 1 { prefix } else { "" }
}

fn submission(key: String, system: Layout, mut parts: Vec<Part>, title: &str) -> Submission {
    parts.sort_by(|(_, one), (_, other)| one.attempt.cmp(&other.attempt));
    let all = Vec::from_iter(parts.iter().map(|&(upload, _)| upload));
    let Label { author: mut name, mut id, late, attempt, .. } = parts[parts.len() - 1].1.clone();
    if system == Layout::Blackboard {
        let user = name.strip_prefix(title).filter(|_| !title.is_empty());
        name = user.or(name.rsplit('_').next()).unwrap_or_default().into();
        id = Some(name.clone());
    }
    let suffix = key.rsplit_once('.').filter(|_| !all.iter().any(|upload| upload.is_folder));
    let qualifier =
        id.clone().unwrap_or_else(|| format!("({})", suffix.map_or("folder", |end| end.1)));
    let mut submission = Submission { key, name, qualifier, id, late, ..Submission::default() };
    if system == Layout::Canvas {
        // All the files of one attempt are late, or none.
        parts.retain(|(_, label)| label.late == late);
        submission.aliases = resolve_canvas_names(&mut parts);
    } else if matches!(attempt, Attempt::Unreadable(_)) && parts[0].1.attempt != attempt {
        let problem = "the dates of its attempts are not in a known form; keep only the latest in the download";
        submission.problem = Some(problem.into());
    } else {
        parts.retain(|(_, label)| label.attempt == attempt);
    }
    submission.origin = parts.iter().map(|(upload, _)| upload.name.clone()).collect();
    for upload in all.iter().filter(|upload| !submission.origin.contains(&upload.name)) {
        inform(format_args!("skipped {}: a later attempt replaces it", text::quoted(&upload.name)));
    }
    // A file with no name of its own is a receipt.
    parts.retain(|(upload, label)| upload.is_folder || !label.file.is_empty());
    submission.is_one_archive = matches!(&parts[..], [(upload, label)] if !upload.is_folder && unpack::is_archive(&label.file));
    let archives =
        parts.iter().filter(|(upload, label)| !upload.is_folder && unpack::is_archive(&label.file));
    submission.has_own_archive = archives.count() > 0;
    for (upload, label) in parts {
        submission.members.extend(upload.members.iter().map(|member| match upload.is_folder {
            true => member.clone(),
            false => member.renamed(&label.file),
        }));
    }
    submission
}

/// Drops the files that later ones replace, and returns the second names that the others need.
///
/// `bot-1.py` is a second `bot.py`, but `level-1.txt` may sit beside `level-2.txt`. So later code
/// replaces earlier code, and data is replaced only if code was: every attempt has some code.
fn resolve_canvas_names(parts: &mut Vec<Part>) -> Vec<(String, String)> {
    let files = Vec::from_iter(parts.iter().map(|(_, label)| label.file.clone()));
    let bare = Vec::from_iter(files.iter().map(|file| names::without_canvas_suffix(file)));
    let has_code = bare.iter().any(|name| unpack::is_code(name));
    let holds_the_bot =
        |name: &str| if has_code { unpack::is_code(name) } else { unpack::is_archive(name) };
    let is_file = Vec::from_iter(parts.iter().map(|(upload, _)| !upload.is_folder));
    let later = |index: usize| (index + 1..files.len()).filter(|&other| is_file[other]);
    let has_successor = |index: usize| later(index).any(|other| bare[other] == bare[index]);
    let is_old_code = |index: usize| holds_the_bot(&bare[index]) && has_successor(index);
    let is_resubmitted = (0..files.len()).any(is_old_code);
    let is_replaced = |index: usize| {
        let takes_its_name = |other: usize| {
            files[other] == files[index] || (is_resubmitted && bare[other] == files[index])
        };
        is_old_code(index) || later(index).any(takes_its_name)
    };
    let kept =
        Vec::from_iter((0..files.len()).filter(|&index| !is_file[index] || !is_replaced(index)));
    let mut aliases = Vec::new();
    for &index in kept.iter().filter(|&&index| is_file[index] && !has_successor(index)) {
        if kept.iter().any(|&other| is_file[other] && files[other] == bare[index]) {
            continue;
        } else if !has_code && holds_the_bot(&bare[index]) {
            parts[index].1.file = bare[index].clone();
        } else {
            aliases.push((files[index].clone(), bare[index].clone()));
        }
    }
    *parts = kept.iter().map(|&index| parts[index].clone()).collect();
    aliases
}

impl Submission {
    /// Returns the member that is stored first. Submissions are read fastest in that order.
    pub(super) fn first_member(&self) -> Option<&Member> {
        self.members.iter().min_by_key(|member| &member.location)
    }

    /// Unpacks the submission into the new folder `into`. A nested archive is copied to `temp_file` first.
    pub(super) fn unpack(
        &self,
        source: &mut Source,
        into: &Path,
        temp_file: &Path,
    ) -> Result<(), UnpackError> {
        let mut unpacker = Unpacker::new(into).map_err(UnpackError::Machine)?;
        if let Some(problem) = &self.problem {
            return Err(UnpackError::Upload(problem.clone()));
        }
        if self.is_one_archive {
            let file = layout::as_file(source, &self.members[0], temp_file)?;
            unpacker.add_archive(&file, &self.members[0].path, "")?;
        } else {
            unpacker.add(source, &self.members, "")?;
            if self.has_own_archive {
                unpacker.unpack_archives()?;
            }
        }
        unpacker.finish()?;
        for (name, alias) in &self.aliases {
            let place = |name| safe_path::join("", name).ok().map(|path| into.join(path));
            let Some((file, alias)) = place(name).zip(place(alias)) else { continue };
            if file.is_file() && !alias.exists() && crate::os::check_new_path(&alias).is_ok() {
                let copied = fs::copy(file, alias);
                copied
                    .with_context(|| format!("cannot write in {}", text::path(into)))
                    .map_err(UnpackError::Machine)?;
            }
        }
        Ok(())
    }
}
