//! Tests that read `/proc`, or use the tools that come with Linux.

mod advice;
mod board_starters;
mod boot_loader;
mod descendants;
mod emulated;
mod human;
mod machine;
mod misbehaving;
mod own_time;
mod receive;
mod sandbox;
mod serial;
mod troubleshooting;
mod versions;
mod watch;

use std::process::Command;

/// Resets SIGINT, which a shell's background job ignores. `exec` resets a handled signal to its default.
fn with_default_signals(command: &mut Command) -> &mut Command {
    let always = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(true));
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
    command
}

/// Returns a shell bot that runs `code` on each turn, with the turn's first field in `$hour`.
fn each_turn(code: &str) -> String {
    format!(
        "while read kind hour rest; do case $kind in hello) echo ready;; turn) {code};; esac; done"
    )
}
