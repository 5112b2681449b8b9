//! Many games: who plays which, and where the results are kept.

pub(crate) mod arena;
pub(crate) mod fingerprint;
pub(crate) mod folder;
pub(crate) mod game_set;
pub(crate) mod manifest;
pub(crate) mod record;
pub(crate) mod roster;
pub(crate) mod schedule;
pub(crate) mod sequential;
