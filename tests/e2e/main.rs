//! Drives the real binary as its users do.
//!
//! Tests that need more than Rust and a POSIX shell are ignored by default, and run in `.ci/run`.

mod authors;
mod builtins;
mod course;
mod descendants;
mod docs;
mod maps;
mod plan;
mod play;
mod replays;
mod sandbox;
mod starters;
mod statuses;
mod support;
mod unruly;
mod view;
