//! `explorandum replay`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Subcommand;
use explorandum_core::replay::{Outcome, Replay};
use explorandum_core::{Hour, Seat};

use super::{Out, Usage, common};
use crate::picture::{Scene, Screen};
use crate::playback::{self, ReplayFile};
use crate::report::{GameReport, export, scoreboard};
use crate::{engine, text};

/// How many of a turn's notes `show` prints for each bot.
const SHOWN_NOTES: usize = 5;

const EXAMPLES: &str = "Examples:
  explorandum replay show game.replay --hour 100
  explorandum replay export game.replay > game.json
  explorandum replay rerun game.replay --seat 0 bot.py --logs logs";

#[derive(Subcommand)]
#[command(after_help = EXAMPLES)]
pub(super) enum ReplayCommand {
    /// Play the recorded moves again, and check that they give the recorded result
    Verify {
        /// The replay
        file: PathBuf,
    },
    /// Print the game as JSON, with every path and claim
    Export {
        /// The replay
        file: PathBuf,
    },
    /// Draw the island, the scores and the bots' notes
    Show {
        /// The replay
        file: PathBuf,
        /// The hour to show [default: the last]
        #[arg(long, value_name = "H", value_parser = common::parse_hour, allow_negative_numbers = true)]
        hour: Option<Hour>,
        #[command(flatten)]
        png: super::png::PngOptions,
    },
    /// Feed one seat's observations to a bot, and report the first move that differs
    Rerun(super::rerun::Rerun),
}

impl ReplayCommand {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        match self {
            Self::Verify { file } => {
                opened(&file, |replay, report| verify(out, &file, replay, &report))
            }
            Self::Export { file } => {
                opened(&file, |replay, report| Ok(export::write(out, replay, report)?))
            }
            Self::Show { file, hour, png } if png.is_wanted() => {
                opened(&file, |replay, _| png.draw_game(out, &file, replay, hour))
            }
            Self::Show { file, hour, .. } => opened(&file, |replay, _| show(out, replay, hour)),
            Self::Rerun(command) => command.run(out),
        }
    }
}

fn opened(file: &Path, then: impl FnOnce(&Replay<'_>, GameReport) -> Result<()>) -> Result<()> {
    let bytes = ReplayFile::read(file)?;
    let (replay, report) = bytes.verified()?;
    then(&replay, report)
}

fn verify(out: &mut Out, file: &Path, replay: &Replay<'_>, report: &GameReport) -> Result<()> {
    let (file, recorded) = (text::path(file), report.available);
    let available = engine::available(replay.setup().map(), replay.setup().range());
    ensure!(
        available == recorded,
        "{file}: the replay does not verify: it records {recorded} available cells, and its map has {available}"
    );
    let moves = text::count(
        report.players.iter().map(|player| u64::from(player.moves)).sum::<u64>(),
        "move",
    );
    Ok(writeln!(
        out,
        "{file}: ok. Playing its {moves} again gives the recorded result, digest {}.",
        report.digest
    )?)
}

/// The hour that `--hour` means in this replay.
pub(super) fn hour_within(replay: &Replay<'_>, hour: Option<Hour>) -> Result<Hour> {
    let last = replay.setup().hours();
    match hour {
        Some(hour) if hour > last => {
            Err(Usage(format!("the game ends at hour {last}; give --hour 0 to {last}")))?
        }
        _ => Ok(hour.unwrap_or(last)),
    }
}

pub(super) fn seat_within(replay: &Replay<'_>, seat: usize) -> Result<Seat> {
    let last = replay.setup().starts().len() - 1;
    let known = Seat::new(seat).filter(|_| seat <= last);
    Ok(known
        .ok_or_else(|| Usage(format!("the game has no seat {seat}; give --seat 0 to {last}")))?)
}

fn show(out: &mut Out, replay: &Replay<'_>, hour: Option<Hour>) -> Result<()> {
    let (setup, hour) = (replay.setup(), hour_within(replay, hour)?);
    let notes = playback::notes_at(replay, hour);
    let mut storage = Vec::new();
    let game = playback::until(replay, hour, &mut storage, |_, _, _| {});
    let mut so_far =
        Outcome::new(&game.claims().tally(), notes.len(), replay.outcome().available());
    for (now, at_end) in so_far.seats_mut().iter_mut().zip(replay.outcome().seats()) {
        (now.failure, now.dropped_notes) = (at_end.failure, at_end.dropped_notes);
    }
    let names = replay.names().map(Into::into).collect();
    let report = GameReport::new(setup, replay.map_name(), names, &game, &so_far);

    write!(out, "Hour {hour} on ")?;
    let screen = Screen::of_stdout(2 * notes.len() + 6);
    scoreboard::write_with_picture(out, &report, &Scene::of_game(setup.map(), &game), &screen)?;
    for (player, notes) in report.players.iter().zip(notes) {
        for note in notes.iter().take(SHOWN_NOTES) {
            writeln!(out, "{}: {}", player.name, text::printable(note, 200))?;
        }
    }
    Ok(())
}
