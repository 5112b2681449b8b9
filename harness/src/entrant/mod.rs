//! Everything about a bot's folder: `bot.toml`, discovery, builds, snapshots and versions.
//!
//! An [`Entry`] names a folder. Its `declaration`, or else `discovery`, gives the commands. A
//! [`Builder`] runs them: in a [`Snapshot`] for a tournament, and through [`load`] for a single
//! game.

mod builder;
pub(crate) mod check;
mod declaration;
pub(crate) mod discovery;
mod entry;
pub(crate) mod files;
pub(crate) mod fingerprint;
mod local;
pub(crate) mod names;
pub(crate) mod roster;
mod snapshot;
mod stale;
pub(crate) mod unpack;
pub(crate) mod version;
mod workspace;

pub(crate) use builder::Builder;
pub(crate) use entry::Entry;
pub(crate) use local::load;
pub(crate) use snapshot::Snapshot;
