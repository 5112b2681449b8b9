//! The command line: one module for each command.

mod bot;
mod check;
mod common;
mod compare;
mod edit;
mod embed;
mod generate;
mod lists;
mod map;
mod new;
mod plan;
mod play;
mod png;
mod receive;
mod replay;
mod repro;
mod rerun;
mod resume;
mod review;
mod roster;
mod saving;
mod series;
mod setting;
mod standings;
mod tournament;
mod view;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::util::Usage;

/// Explorers land on an unknown island, and claim its cells by seeing them from closest
#[derive(Parser)]
#[command(name = "explorandum", version, max_term_width = 100, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "Examples:
  explorandum play                              A game between built-in bots
  explorandum play bot.py random --replay game  Your bot against one, recorded
  explorandum review game                       Why it lost
  explorandum replay show game --hour 100       The position at hour 100";

#[derive(Subcommand)]
enum Command {
    New(new::New),
    Play(play::Play),
    Review(review::Review),
    Roster(roster::Roster),
    Tournament(tournament::Tournament),
    Standings(standings::Report),
    Compare(compare::Compare),
    /// Verify, export, show or rerun a recorded game
    #[command(subcommand)]
    Replay(replay::ReplayCommand),
    View(view::View),
    Plan(plan::Plan),
    /// List, show, check or convert maps
    #[command(subcommand)]
    Map(map::MapCommand),
    Check(check::Check),
    Bot(bot::Serve),
    /// Print completions for a shell
    #[command(after_help = "Example:\n  source <(explorandum completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Standard output, which strips colours where they are not wanted.
type Out = BufWriter<Box<dyn Write>>;

pub(crate) fn run() -> ExitCode {
    // Windows shells do not expand `bots\*.py`.
    let command = Arguments::parse_from(wild::args_os()).command;
    // `bot` starts once per game, and creates no temporary folders.
    if !matches!(command, Command::Bot(_)) {
        crate::os::remove_abandoned();
    }
    let mut out = Out::new(Box::new(anstream::stdout()));
    let outcome = command.run(&mut out);
    let flushed = out.flush().map_err(Into::into);
    match outcome.and(flushed) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            crate::util::print_error(format_args!("{error:#}"));
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}

impl Command {
    fn run(self, out: &mut Out) -> Result<()> {
        match self {
            Self::New(command) => command.run(out),
            Self::Play(command) => command.run(out),
            Self::Review(command) => command.run(out),
            Self::Roster(command) => command.run(out),
            Self::Tournament(command) => command.run(out),
            Self::Standings(command) => command.run(out),
            Self::Compare(command) => command.run(out),
            Self::Replay(command) => command.run(out),
            Self::View(command) => command.run(out),
            Self::Plan(command) => command.run(out),
            Self::Map(command) => command.run(out),
            Self::Check(command) => command.run(out),
            Self::Bot(command) => command.run(out),
            Self::Completions { shell } => {
                // The generator panics if it cannot write, so it gets a buffer.
                let mut script = Vec::new();
                clap_complete::generate(
                    shell,
                    &mut Arguments::command(),
                    "explorandum",
                    &mut script,
                );
                Ok(out.write_all(&script)?)
            }
        }
    }
}

/// Returns whether stdout's reader has gone, as `head` does. Errors on files have a context, and do
/// not match.
fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let outermost = error.chain().next().and_then(|cause| cause.downcast_ref::<io::Error>());
    outermost.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
