//! Hashes a submission's files, to detect edits and copies.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::entrant::files::{Listing, Walk};
use crate::entrant::{fingerprint, unpack};
use crate::os;
use crate::util::text;

/// One version of a folder.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Digest {
    pub(super) files: String,
    /// The files with the executable bit, which version 0.1 did not keep.
    pub(super) executables: Option<Vec<String>>,
}

impl Digest {
    /// Returns whether this stored digest matches a folder's `actual` one.
    pub(super) fn matches(&self, actual: &Self) -> bool {
        self == actual || (self.executables.is_none() && self.files == actual.files)
    }
}

pub(super) struct Contents {
    pub(super) digest: Digest,
    /// Each file's hash by its path, without the archives that were unpacked beside themselves.
    pub(super) hashes: BTreeMap<String, String>,
}

impl Contents {
    pub(super) fn read(folder: &Path) -> Result<Self> {
        let mut hashes = Listing::of(folder, Walk::StayInside, &[], usize::MAX)
            .and_then(|listing| listing.hashes())
            .with_context(|| format!("cannot read {}", text::path(folder)))?;
        let executables = hashes.keys().filter(|path| os::is_executable(&folder.join(path)));
        let digest =
            Digest { files: hash(&hashes), executables: Some(executables.cloned().collect()) };
        hashes.retain(|path, _| {
            !unpack::archive_stem(path).is_some_and(|stem| folder.join(stem).is_dir())
        });
        Ok(Self { digest, hashes })
    }

    /// Returns the set of file hashes, which renaming files does not change.
    pub(super) fn distinct_hashes(&self) -> BTreeSet<&String> {
        self.hashes.values().collect()
    }
}

pub(super) fn hash(hashes: &BTreeMap<String, String>) -> String {
    fingerprint::of_bytes(&serde_json::to_vec(hashes).expect("strings can be written as JSON"))
}
