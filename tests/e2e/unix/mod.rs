//! Tests whose bots and steps are written for a POSIX shell.

mod authors;
mod class;
mod discovery;
pub(crate) mod docs;
mod folders;
mod programs;
mod snapshots;
mod starters;

/// The loop of a well-behaved shell bot that goes east.
pub(crate) const EAST: &str =
    "while read kind rest; do case $kind in hello) echo ready;; turn) echo move E;; esac; done";
