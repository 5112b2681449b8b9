//! The Explorandum harness: it runs bots, referees their games and reports the results.
//!
//! Its interface is the command line. To play the game in a program, use `explorandum-engine`.
//!
//! Its modules are layers, and each uses only those below it:
//!
//! ```text
//! cli         Parsing and validating the command line
//! report      Standings, the review of a tournament, and the site
//! intake      Uploads to a roster
//! tournament  Running, resuming, growing and comparing
//! store       A tournament's folder: manifest, schedule, game log and replays
//! entrant     A bot's folder: what it declares, its build, its snapshot and its version
//! show        Tables, pictures and pages
//! game        One refereed game, its map and its result
//! bot         Naming, starting, talking to, probing and diagnosing one bot
//! os          Processes, terminals and ports: all that differs between systems
//! util        Messages, safe text, files and threads
//! ```

mod bot;
mod cli;
mod entrant;
mod game;
mod intake;
mod os;
mod report;
mod show;
mod store;
mod tournament;
mod util;

use std::process::ExitCode;

/// Runs the command line of this process.
///
/// It must be the first thing that the program's own `main` does, because each bot is watched by
/// another copy of the same program.
pub fn main() -> ExitCode {
    os::run_keeper_if_asked().unwrap_or_else(cli::run)
}
