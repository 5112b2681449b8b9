//! The folder of unpacked submissions, which changes completely or not at all.
//!
//! Everything is unpacked in a work folder and then renamed into place. An error undoes the
//! renames. After a kill, the index knows both versions of each folder, and the work folder holds
//! nothing that the uploads do not.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::contents::{Contents, Digest};
use super::index::Index;
use super::uploads::Submission;
use crate::os;
use crate::util::{Usage, inform, text};

const INDEX: &str = ".unpacked.json";
const WORK: &str = ".unpacking";
const LOCK: &str = "lock";
/// The staged copies of the index: before, during and after the renames.
const STAGES: [&str; 3] = ["index-before", "index-during", "index-after"];

pub(super) struct SubmissionStore {
    root: PathBuf,
    pub(super) work: PathBuf,
    pub(super) index: Index,
    lock: Option<File>,
    /// The renames that undo this run, in reverse order. It is emptied on success.
    undo: Vec<(PathBuf, PathBuf)>,
    /// The folders that were edited, and have been moved aside.
    edited: Vec<PathBuf>,
}

impl SubmissionStore {
    /// Opens or creates `root`, and clears what a killed run left there.
    pub(super) fn open(root: &Path, roster: &Path) -> Result<Self> {
        let (shown, work) = (text::path(root), root.join(WORK));
        let is_unused = fs::read_dir(root).map_or(!root.exists(), |entries| {
            entries.flatten().all(|entry| entry.file_name() == WORK)
        });
        ensure!(
            is_unused || root.join(INDEX).is_file(),
            Usage(format!(
                "the bots would be unpacked in {shown}, which has other files; give -o another name"
            ))
        );
        let lock =
            match fs::create_dir_all(&work).and_then(|()| os::lock_for_writing(&work.join(LOCK))) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    bail!("another `roster` is writing in {shown}; wait for it to end")
                }
                lock => Some(lock.with_context(|| format!("cannot write in {shown}"))?),
            };
        let index = Index::default();
        let mut store = Self { root: root.into(), work, index, lock, undo: vec![], edited: vec![] };
        store.clear_work().with_context(|| format!("cannot clear {}", text::path(&store.work)))?;
        if !is_unused {
            let json = fs::read(root.join(INDEX))
                .with_context(|| format!("cannot read {INDEX} in {shown}"))?;
            store.index = Index::parse(&json, roster).unwrap_or_default();
        }
        Ok(store)
    }

    /// Moves each submission from its fresh folder into place, and returns its name and folder.
    /// A folder that was edited stays if the upload is unchanged, and is otherwise moved aside.
    pub(super) fn put(
        &mut self,
        all: &[(&Submission, &Contents)],
        fresh: &[PathBuf],
    ) -> Result<Vec<(String, String)>> {
        let positions = self.index.assign(all);
        let mut renames = Vec::new();
        for ((&(submission, contents), fresh), &at) in all.iter().zip(fresh).zip(&positions) {
            let record = &mut self.index.entrants[at];
            let place = self.root.join(&record.folder);
            let present = place.exists().then(|| Contents::read(&place)).transpose()?;
            let is_unedited =
                |present: &Contents| record.digests.iter().any(|old| old.matches(&present.digest));
            let aside = match present {
                None => None,
                Some(present) if present.digest == contents.digest => {
                    record.digests = vec![present.digest];
                    continue;
                }
                Some(present) if is_unedited(&present) => Some(fresh.with_added_extension("old")),
                Some(_) if record.is_from(submission, contents) => continue,
                Some(_) => {
                    let mut names =
                        (1..).map(|number| place.with_added_extension(format!("edited-{number}")));
                    self.edited.extend(names.find(|name| !name.exists()));
                    self.edited.last().cloned()
                }
            };
            record.digests.push(contents.digest.clone());
            renames.extend(aside.map(|aside| (place.clone(), aside)));
            renames.push((fresh.clone(), place));
        }
        let digests =
            positions.iter().zip(all).map(|(&at, (_, contents))| (at, contents.digest.clone()));
        self.apply(digests.collect(), renames)
            .with_context(|| format!("cannot write in {}", text::path(&self.root)))?;
        let records = positions.iter().map(|&at| &self.index.entrants[at]);
        Ok(records.map(|record| (record.name.clone(), record.folder.clone())).collect())
    }

    /// Writes the staged indexes first and then only renames, so that a full disk changes nothing.
    fn apply(
        &mut self,
        digests: Vec<(usize, Digest)>,
        renames: Vec<(PathBuf, PathBuf)>,
    ) -> io::Result<()> {
        let [before, during, after] = STAGES.map(|stage| self.work.join(stage));
        let index = self.root.join(INDEX);
        self.stage_index(&during)?;
        for (at, digest) in digests {
            self.index.entrants[at].digests = vec![digest];
        }
        self.stage_index(&after)?;
        let undo = match index.exists() {
            true => fs::copy(&index, &before).map(|_| (before, index.clone()))?,
            false => (index.clone(), before),
        };
        fs::rename(during, index)?;
        self.undo.push(undo);
        for (from, to) in renames {
            fs::rename(&from, &to)?;
            self.undo.push((to, from));
        }
        Ok(())
    }

    fn stage_index(&self, path: &Path) -> io::Result<()> {
        let mut file = File::create(path)?;
        file.write_all(&serde_json::to_vec(&self.index)?)?;
        file.sync_all()
    }

    /// Keeps the changes. Dropping the store without this call undoes them.
    pub(super) fn commit(mut self) {
        self.undo.clear();
        // If this fails, the next run goes on as it does after a kill.
        let _ = fs::rename(self.work.join(STAGES[2]), self.root.join(INDEX));
        for folder in &self.edited {
            let folder = text::path(folder);
            inform(format_args!(
                "a new upload replaces a folder that was edited, which is now {folder}"
            ));
        }
    }

    fn clear_work(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.work)? {
            match entry? {
                entry if entry.file_name() == LOCK => {}
                entry if entry.file_type()?.is_dir() => fs::remove_dir_all(entry.path())?,
                entry => fs::remove_file(entry.path())?,
            }
        }
        Ok(())
    }
}

impl Drop for SubmissionStore {
    fn drop(&mut self) {
        // The index is restored last, so stopping early leaves what a kill would.
        let _ = self.undo.iter().rev().try_for_each(|(from, to)| fs::rename(from, to));
        let _ = self.clear_work();
        drop(self.lock.take());
        let _ = fs::remove_file(self.work.join(LOCK));
        // These succeed only on empty folders.
        let _ = fs::remove_dir(&self.work).and_then(|()| fs::remove_dir(&self.root));
    }
}
