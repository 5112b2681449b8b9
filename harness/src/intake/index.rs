//! Stores each author's name and folder, so that a later upload changes nobody else's.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::contents::{self, Contents, Digest};
use super::names;
use super::uploads::{self, Submission};
use crate::os;
use crate::util::{input, text};

const MAX_FOLDER_CHARS: usize = 60;
const MAX_NAME_CHARS: usize = 200;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Index {
    /// The prefix of GitHub Classroom's names, such as `hw3-`.
    pub(super) assignment: String,
    /// Everybody who ever had a folder, in this download or an earlier one.
    pub(super) entrants: Vec<Record>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// The submission's key. It is empty if version 0.1 made the folder and its roster is gone.
    key: String,
    pub(super) name: String,
    pub(super) folder: String,
    /// The folder's digest after unpacking. While it is being replaced, both versions are listed.
    pub(super) digests: Vec<Digest>,
}

impl Index {
    /// Reads either format. Version 0.1 had only each folder's hash, and the rest in its `roster`.
    pub(super) fn parse(json: &[u8], roster: &Path) -> Option<Self> {
        if let Ok(index) = serde_json::from_slice::<Self>(json) {
            return index
                .entrants
                .iter()
                .all(|record| is_folder_name(&record.folder))
                .then_some(index);
        }
        let hashes: BTreeMap<String, String> = serde_json::from_slice(json).ok()?;
        let roster = input::read_text(roster, 4).unwrap_or_default();
        let entries = BTreeMap::from_iter(roster.split("\n# From ").filter_map(old_entry));
        let record = |(folder, files): (String, String)| {
            let (key, name) = entries.get(&folder).cloned().unwrap_or_default();
            Record { key, name, folder, digests: vec![Digest { files, executables: None }] }
        };
        let entrants = hashes.into_iter().filter(|(folder, _)| is_folder_name(folder)).map(record);
        Some(Self { assignment: String::new(), entrants: entrants.collect() })
    }

    /// Returns the index of each submission's record, adding one for each new author.
    pub(super) fn assign(&mut self, all: &[(&Submission, &Contents)]) -> Vec<usize> {
        let mut found = vec![None; all.len()];
        let tests: [fn(&Record, &Submission, &Contents) -> bool; 5] = [
            |record, new, _| record.key == new.key,
            // Version 0.1 knew fewer systems, and treated their uploads as plain files.
            |record, new, _| {
                let is_old = record.digests.iter().any(|digest| digest.executables.is_none());
                (is_old || is_plain(&new.key)) && new.origin.contains(&record.key)
            },
            // `ada.zip` replaces `ada.py`.
            |record, new, _| is_plain(&record.key) && is_plain(&new.key) && record.name == new.name,
            |record, new, contents| record.old_name(new).is_some() && record.is_from(new, contents),
            |record, new, _| record.old_name(new).is_some(),
        ];
        for test in tests {
            for (at, &(submission, contents)) in all.iter().enumerate() {
                found[at] = found[at].or_else(|| {
                    let fits = |&other: &usize| test(&self.entrants[other], submission, contents);
                    (0..self.entrants.len())
                        .filter(fits)
                        .find(|&other| !found.contains(&Some(other)))
                });
            }
        }
        for (&(submission, _), &at) in all.iter().zip(&found) {
            if let Some(record) = at.map(|at| &mut self.entrants[at]) {
                record.name = record.old_name(submission).unwrap_or_else(|| record.name.clone());
                record.key = submission.key.clone();
            }
        }
        let place = |(&(new, _), at): (&(&Submission, _), Option<usize>)| {
            let namesakes = all.iter().filter(|(other, _)| other.name == new.name).count();
            at.unwrap_or_else(|| self.add(new, namesakes > 1))
        };
        all.iter().zip(found).map(place).collect()
    }

    fn add(&mut self, submission: &Submission, has_namesake: bool) -> usize {
        let is_taken = |name: &str| self.entrants.iter().any(|record| record.name == name);
        let mut name = clean_name(&submission.name);
        // Moodle calls everybody this when marking is anonymous.
        if has_namesake || is_taken(&name) || name.is_empty() || name == "Participant" {
            name = clean_name(&format!("{} {}", submission.name, submission.qualifier));
        }
        let name = first_free(&name, '#', is_taken);
        let folder = first_free(&folder_for(&name), '-', |folder| {
            self.entrants.iter().any(|record| record.folder.to_lowercase() == folder.to_lowercase())
        });
        self.entrants.push(Record { key: submission.key.clone(), name, folder, digests: vec![] });
        self.entrants.len() - 1
    }
}

impl Record {
    /// Returns whether the folder was unpacked from the upload that now gives `contents`.
    pub(super) fn is_from(&self, submission: &Submission, contents: &Contents) -> bool {
        let [digest] = &self.digests[..] else { return false };
        // Version 0.1 dropped these folders, and the names with Canvas's suffixes.
        let was_kept = |path: &String| {
            let was_dropped = |folder| ["target", "venv", ".venv", ".gradle"].contains(&folder);
            !path.rsplit('/').skip(1).any(was_dropped)
                && submission.aliases.iter().all(|(name, _)| name != path)
        };
        let mut kept = contents.hashes.clone();
        kept.retain(|path, _| was_kept(path));
        digest.matches(&contents.digest)
            || (digest.executables.is_none() && digest.files == contents::hash(&kept))
    }

    /// Returns the name under which version 0.1 would have put `new` in this unclaimed folder.
    fn old_name(&self, new: &Submission) -> Option<String> {
        let stem = uploads::file_stem(&new.key);
        let ends = stem
            .match_indices('-')
            .filter(|_| is_plain(&new.key))
            .map(|(at, _)| stem[at + 1..].into());
        let mut names =
            [format!("{} {}", new.name, new.qualifier), new.name.clone()].into_iter().chain(ends);
        names
            .find(|name| self.key.is_empty() && folder_for(name) == self.folder)
            .map(|name| clean_name(&name))
    }
}

/// Returns the folder, key and name in an entry that version 0.1 wrote, given from after `# From `.
fn old_entry(text: &str) -> Option<(String, (String, String))> {
    let (origin, rest) = text.split_once('\n')?;
    let table: toml::Table = rest.parse().ok()?;
    let field = |key| table.get("entrant")?.get(0)?.get(key)?.as_str();
    let label = [names::moodle, names::canvas].iter().find_map(|parse| parse(origin));
    let key = label.map_or(origin.trim_end().into(), |label| uploads::key(&label));
    Some((field("folder")?.split('/').nth(1)?.into(), (key, field("name")?.into())))
}

/// Returns whether a key is a plain upload's name.
fn is_plain(key: &str) -> bool {
    !key.is_empty() && !key.contains('/')
}

fn clean_name(name: &str) -> String {
    text::printable(name.trim(), MAX_NAME_CHARS).trim().into()
}

fn is_folder_name(name: &str) -> bool {
    !name.is_empty() && text::file_name(name) == name
}

/// Returns a name that is valid on any system.
fn folder_for(name: &str) -> String {
    let name = text::file_name(name);
    let name = String::from_iter(name.trim_matches(['_', '-']).chars().take(MAX_FOLDER_CHARS));
    if name.is_empty() || os::check_new_path(name.as_ref()).is_err() { name + "_bot" } else { name }
}

fn first_free(name: &str, separator: char, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names =
        [name.into()].into_iter().chain((2..).map(|number| format!("{name}{separator}{number}")));
    names.find(|name: &String| !is_taken(name)).expect("the numbers have no end")
}
