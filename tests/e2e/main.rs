//! Drives the real binary as its users do.
//!
//! Tests that need more than Rust and the system's own tools are ignored by default, and run in
//! `.ci/run`. Many need the example `puppet`, which `cargo test` builds unless it is given `--test`.

mod builtins;
mod compare;
mod course;
mod editor;
mod gauntlet;
mod generated;
mod intake;
mod layers;
#[cfg(target_os = "linux")]
mod linux;
mod maps;
mod outputs;
mod pictures;
mod plan;
mod play;
mod promises;
mod released;
mod replays;
mod resuming;
mod review;
mod site;
mod standings;
mod statuses;
mod support;
mod takeover;
mod tournaments;
mod typed;
#[cfg(unix)]
mod unix;
mod view;
#[cfg(windows)]
mod windows;
