//! Tests whose bots and steps are written for a POSIX shell.

mod authors;
pub(crate) mod docs;
mod programs;
mod starters;

/// The loop of a well-behaved shell bot that goes east.
pub(crate) const EAST: &str =
    "while read kind rest; do case $kind in hello) echo ready;; turn) echo move E;; esac; done";

/// A shell bot that runs `code` on each turn, with the turn's first field in `$hour`.
pub(crate) fn each_turn(code: &str) -> String {
    format!(
        "while read kind hour rest; do case $kind in hello) echo ready;; turn) {code};; esac; done"
    )
}
