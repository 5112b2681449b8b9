//! Drives the real binary as its users do.
//!
//! Tests that need more than Rust and a POSIX shell are ignored by default, and run in `.ci/run`.

mod builtins;
mod course;
mod docs;
mod maps;
mod plan;
mod play;
mod replays;
mod statuses;
mod support;
