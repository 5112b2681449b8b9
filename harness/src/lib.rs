//! The Explorandum harness: it runs bots, referees their games and reports the results.
//!
//! Its interface is the command line. To embed the game in a program, use `explorandum-core`.

// From the bottom up: `os` runs processes, `player` speaks to a bot, `referee` plays one game
// between `entrant`s, `report` and `picture` show it, and `cli` has one module for each command.
mod atomic;
mod cli;
mod editor;
mod engine;
mod entrant;
mod maps;
mod os;
mod parallel;
mod picture;
mod planner;
mod playback;
mod player;
mod probe;
mod referee;
mod report;
mod standings;
mod starter;
mod text;
mod tournament;
mod viewer;
mod watch;

use std::process::ExitCode;

/// Runs the command line of this process.
///
/// It must be the first thing that the program's own `main` does, because each bot is watched by
/// another copy of the same program.
pub fn main() -> ExitCode {
    os::run_keeper_if_asked().unwrap_or_else(cli::run)
}
