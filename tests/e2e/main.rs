//! Drives the real binary as its users do.
//!
//! Tests that need more than Rust and a POSIX shell are ignored by default, and run in `.ci/run`.

mod authors;
mod builtins;
mod compare;
mod course;
mod descendants;
mod docs;
mod editor;
mod generated;
mod layers;
mod maps;
mod pictures;
mod plan;
mod play;
mod released;
mod replays;
mod resuming;
mod sandbox;
mod serial;
mod starters;
mod statuses;
mod support;
mod tournaments;
mod unruly;
mod view;
mod watch;
