//! `explorandum replay rerun`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use explorandum_engine::Hour;

use super::Out;
use super::common::{self, Force, LimitFlags, new_path, seat_within};
use crate::bot::{FailureReport, LogFolder};
use crate::game::takeover::{Takeover, TakeoverReport};
use crate::game::{playback, rerun};
use crate::show::scoreboard;
use crate::show::table::{self, Column};
use crate::util::atomic::AtomicFile;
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
    /// Hand the seat to the bot at this hour, and play on while the rivals repeat their moves
    #[arg(long, value_name = "HOUR", value_parser = common::parse_hour, allow_negative_numbers = true)]
    from: Option<Hour>,
    /// With --from, record the new game in this file, or - for standard output
    #[arg(long, value_name = "FILE", value_parser = new_path(), requires = "from")]
    replay: Option<PathBuf>,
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
        let takeover = self.from.map(|from| Takeover { replay: &replay, seat, from });
        takeover.iter().try_for_each(Takeover::check)?;
        let entrant = self.limits.load(&self.bot, [self.file.as_path()])?;
        let inputs = entrant.named_files().into_iter().chain([self.file.clone()]);
        let mut outputs = self.force.outputs(inputs).with_json(self.json);
        let logs = LogFolder::new(self.logs.as_deref(), &outputs)?;
        let saved = self.replay.as_ref().map(|file| outputs.create(file, playback::REPLAY));
        let mut saved = saved.transpose()?;
        common::redirect_if_stdout(saved.as_ref(), out);
        logs.iter().try_for_each(|logs| logs.begin(|_| false))?;
        let secrets = Vec::from_iter(self.replay.as_deref().into_iter().chain([&*self.file]));
        let config = self.limits.limits().config(logs, std::slice::from_ref(&entrant), &secrets)?;
        if let Some(takeover) = takeover {
            let mut nowhere = io::sink();
            let recording = saved.as_mut().map_or(&mut nowhere as &mut dyn Write, |file| file);
            let report = takeover.run(&entrant, &config, recording)?;
            if self.json { json::write_line(out, &report) } else { write_takeover(out, &report) }?;
            if report.players.is_empty() {
                bail!(
                    "{} failed before hour {}, so it never had the seat",
                    report.name,
                    report.from
                );
            }
            return saved.map_or(Ok(()), AtomicFile::commit);
        }
        let (name, comparison) = rerun::run(&replay, seat, &entrant, &config)?;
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

fn write(out: &mut Out, comparison: &rerun::Comparison, name: &str) -> io::Result<()> {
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
    comparison.failure.iter().try_for_each(|failure| write_failure(out, failure))
}

fn write_takeover(out: &mut Out, report: &TakeoverReport) -> io::Result<()> {
    let TakeoverReport { name, seat, from, players, .. } = report;
    if let Some(own) = players.get(*seat) {
        let (cells, recorded) = (text::count(own.cells, "cell"), own.recorded);
        writeln!(
            out,
            "With {name} from hour {from}, seat {seat} ends with {cells}, against {recorded} \
             recorded.\nThe rivals repeated their moves, and so did not react."
        )?;
        let rows = players.iter().enumerate().map(|(seat, player)| {
            let change = format!("{:+}", i64::from(player.cells) - i64::from(player.recorded));
            let [recorded, cells] = [player.recorded, player.cells].map(|count| count.to_string());
            vec![seat.to_string(), player.name.clone(), recorded, cells, change]
        });
        let [recorded, now, change] = ["Recorded", "Now", "Change"].map(Column::Right);
        let columns = [Column::Right("Seat"), Column::Left("Name"), recorded, now, change];
        table::write(out, &columns, &Vec::from_iter(rows))?;
    }
    report.retired.iter().try_for_each(|hour| writeln!(out, "{name} retired at hour {hour}."))?;
    report.failure.iter().try_for_each(|failure| write_failure(out, failure))
}

fn write_failure(out: &mut Out, failure: &FailureReport) -> io::Result<()> {
    writeln!(out, "It failed at hour {}:", failure.hour)?;
    scoreboard::write_failure(out, failure)
}
