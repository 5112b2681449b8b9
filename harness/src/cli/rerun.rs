//! `explorandum replay rerun`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use explorandum_core::replay::Replay;
use explorandum_core::{Action, Seat};
use explorandum_protocol::{End, TurnLine};
use serde::Serialize;

use super::Out;
use super::common::Limits;
use super::replay::seat_within;
use crate::entrant::Entrant;
use crate::playback::ReplayFile;
use crate::referee::Place;
use crate::report::{self, FailureReport, scoreboard};
use crate::{engine, player, text};

#[derive(Args)]
pub(super) struct Rerun {
    /// The replay
    file: PathBuf,
    /// The seat whose observations the bot gets
    #[arg(long, value_name = "S")]
    seat: usize,
    /// A file, a command in quotes, a built-in bot, or serial:PATH[@BAUD]
    bot: String,
    /// Keep the bot's stderr and the lines it was sent in this folder
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Default, Serialize)]
struct Comparison {
    same: bool,
    /// The turns up to the first that went otherwise.
    same_turns: u32,
    difference: Option<Difference>,
    failure: Option<FailureReport>,
}

#[derive(Serialize)]
struct Difference {
    hour: u32,
    position: [i32; 2],
    /// A move, `retire`, or the status of a failure.
    recorded: &'static str,
    played: &'static str,
    turn: String,
}

impl Rerun {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let opened = ReplayFile::read(&self.file)?;
        let (replay, _) = opened.verified()?;
        let seat = seat_within(&replay, self.seat)?;
        let entrant = Entrant::parse(&self.bot)?;
        let conditions =
            self.limits.conditions(self.logs, std::slice::from_ref(&entrant), &[&self.file])?;
        let bot = entrant.start(&conditions.containment)?;
        let mut place =
            Place::take(&entrant, bot, replay.setup().briefing(seat), &conditions, false)?;

        let mut comparison = compare(&replay, seat, &mut place)?;
        let outcome = replay.outcome();
        if comparison.same {
            place.tell_end(End::new(outcome.seats()[self.seat].cells, outcome.available()))?;
        }
        player::dismiss([&mut place.player].into_iter());
        place.close_logs()?;
        comparison.failure = place.failure.map(Into::into);
        if self.json {
            report::write_json(out, &comparison)
        } else {
            comparison.write(out, &place.name)
        }?;
        if !comparison.same {
            bail!("{} does not play as seat {seat} did", place.name);
        }
        Ok(())
    }
}

fn compare(replay: &Replay<'_>, own_seat: Seat, place: &mut Place) -> Result<Comparison> {
    let mut storage = Vec::new();
    let mut game = engine::start(replay.setup(), &mut storage);
    let recorded_failure = replay.outcome().seats()[own_seat.index()].failure;
    let mut comparison = Comparison::default();
    for action in replay.actions() {
        if let Some((_, observation)) = game.turn().filter(|&(seat, _)| seat == own_seat) {
            let failed_now = recorded_failure.filter(|_| action == Action::Retire);
            let recorded = failed_now.map_or(action.name(), |(fault, _)| fault.name());
            let answer = place.ask(&observation)?;
            let played =
                place.failure.as_ref().map_or(answer.name(), |failure| failure.fault.name());
            if played != recorded {
                let here = game.explorers()[own_seat.index()].position;
                let (hour, turn) = (observation.hour.0, TurnLine(&observation).to_string());
                comparison.difference =
                    Some(Difference { hour, position: [here.x, here.y], recorded, played, turn });
                return Ok(comparison);
            }
            comparison.same_turns += 1;
        }
        game.submit(action)?;
    }
    Ok(Comparison { same: true, ..comparison })
}

impl Comparison {
    fn write(&self, out: &mut Out, name: &str) -> std::io::Result<()> {
        let turns = text::count(self.same_turns, "turn");
        match &self.difference {
            None => writeln!(out, "{name} played all {turns} as recorded.")?,
            Some(Difference { hour, position: [x, y], recorded, played, turn }) => {
                writeln!(
                    out,
                    "{name} played {turns} as recorded, and differs at hour {hour}, on {x},{y}."
                )?;
                writeln!(out, "  Sent:     {}", text::printable(turn, 1000))?;
                writeln!(out, "  Recorded: {recorded}\n  Now:      {played}")?;
            }
        }
        if let Some(failure) = &self.failure {
            writeln!(out, "It failed at hour {}:", failure.hour)?;
            scoreboard::write_failure(out, failure)?;
        }
        Ok(())
    }
}
