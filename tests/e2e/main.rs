//! Drives the real binary as its users do.
//!
//! Tests that need more than Rust and a POSIX shell are ignored by default, and run in `.ci/run`.

mod advice;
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
mod outputs;
mod own_time;
mod pictures;
mod plan;
mod play;
mod programs;
mod released;
mod replays;
mod resuming;
mod sandbox;
mod serial;
mod starters;
mod statuses;
mod support;
mod tournaments;
mod typed;
mod unruly;
mod versions;
mod view;
mod watch;
