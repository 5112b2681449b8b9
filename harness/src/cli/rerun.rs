//! `explorandum replay rerun`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::Out;
use super::common::{Force, LimitFlags, new_path, seat_within};
use crate::bot::LogFolder;
use crate::game::{playback, rerun};
use crate::show::scoreboard;
use crate::util::{json, text};

#[derive(Args)]
pub(super) struct Rerun {
    /// The replay
    file: PathBuf,
    /// The seat whose observations the bot gets
    #[arg(long, value_name = "S")]
    seat: usize,
    /// A folder, a zip, a file, a command in quotes, a built-in bot, or serial:PATH[@BAUD]
    bot: String,
    /// Keep the bot's stderr and the lines it was sent in this folder
    #[arg(long, value_name = "DIR", value_parser = new_path())]
    logs: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Rerun {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let replay = playback::open(&self.file)?;
        let seat = seat_within(&replay, self.seat)?;
        let entrant = self.limits.load(&self.bot, [self.file.as_path()])?;
        let outputs =
            self.force.outputs(entrant.named_files().into_iter().chain([self.file.clone()]));
        let logs = LogFolder::new(self.logs.as_deref(), &outputs)?;
        logs.iter().try_for_each(|logs| logs.begin(|_| false))?;
        let conditions =
            self.limits.limits().config(logs, std::slice::from_ref(&entrant), &[&self.file])?;
        let (name, comparison) = rerun::run(&replay, seat, &entrant, &conditions)?;
        if self.json {
            json::write_line(out, &comparison)
        } else {
            write(out, &comparison, &name)
        }?;
        if !comparison.same {
            bail!("{name} does not play as seat {seat} did");
        }
        Ok(())
    }
}

fn write(out: &mut Out, comparison: &rerun::Comparison, name: &str) -> std::io::Result<()> {
    let turns = text::count(comparison.same_turns, "turn");
    match &comparison.difference {
        None => writeln!(out, "{name} played all {turns} as recorded.")?,
        Some(rerun::Difference { hour, position: [x, y], recorded, played, turn }) => {
            writeln!(
                out,
                "{name} played {turns} as recorded, and differs at hour {hour}, on {x},{y}."
            )?;
            writeln!(out, "  Sent:     {}", text::printable(turn, 1000))?;
            writeln!(out, "  Recorded: {recorded}\n  Now:      {played}")?;
        }
    }
    if let Some(failure) = &comparison.failure {
        writeln!(out, "It failed at hour {}:", failure.hour)?;
        scoreboard::write_failure(out, failure)?;
    }
    Ok(())
}
