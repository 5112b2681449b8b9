//! From a roster's entries to bots that can play: each is copied, built, and tried.

mod build;
pub(crate) mod checkup;
pub(crate) mod files;
pub(crate) mod fingerprint;
pub(crate) mod names;
pub(crate) mod roster;
mod snapshot;
pub(crate) mod unpack;

pub(crate) use roster::Entry;
pub(crate) use snapshot::{Snapshot, Workshop};
