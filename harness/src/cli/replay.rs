//! `explorandum replay`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Subcommand;
use explorandum_engine::{Hour, Replay};

use super::{Out, common};
use crate::game::{GameReport, export, playback};
use crate::show::picture::{Scene, Screen};
use crate::show::scoreboard;
use crate::util::text;

/// How many of a turn's notes `show` prints for each bot.
const SHOWN_NOTES: usize = 5;

const EXAMPLES: &str = "Examples:
  explorandum replay show game.replay --hour 100
  explorandum replay export game.replay > game.json
  explorandum replay rerun game.replay --seat 0 bot.py --logs logs
  explorandum replay rerun game.replay --seat 0 --from 120 pioneer --replay new.replay";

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
    /// Show a bot what one seat saw: report the first move that differs, or let it take over
    Rerun(super::rerun::Rerun),
    /// Save the replay that a board sends over its serial port
    Receive(super::receive::Receive),
}

impl ReplayCommand {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        match self {
            Self::Verify { file } => verify(out, &file),
            Self::Export { file } => Ok(export::write(out, &playback::open(&file)?)?),
            Self::Show { file, hour, png } if png.is_wanted() => png.draw_game(out, &file, hour),
            Self::Show { file, hour, .. } => show(out, &playback::open(&file)?, hour),
            Self::Rerun(command) => command.run(out),
            Self::Receive(command) => command.run(out),
        }
    }
}

fn verify(out: &mut Out, file: &Path) -> Result<()> {
    let (end, outcome) = playback::verify(file)?;
    let file = text::path(file);
    let moves = text::count(
        end.explorers().iter().map(|explorer| u64::from(explorer.moves)).sum::<u64>(),
        "move",
    );
    Ok(writeln!(
        out,
        "{file}: ok. Playing its {moves} again gives the recorded result, digest {}.",
        outcome.digest()
    )?)
}

fn show(out: &mut Out, replay: &Replay, hour: Option<Hour>) -> Result<()> {
    let hour = common::hour_within(replay, hour)?;
    let (game, notes) = playback::with_notes(replay, hour);
    let report = GameReport::new(&game, replay.names(), replay.outcome());

    write!(out, "Hour {hour} on ")?;
    let screen = Screen::of_stdout(2 * notes.len() + 6);
    scoreboard::write_with_picture(out, &report, &Scene::of_game(&game), &screen)?;
    for (player, notes) in report.players.iter().zip(notes) {
        for note in notes.iter().take(SHOWN_NOTES) {
            writeln!(out, "{}: {}", player.name, text::printable(note, 200))?;
        }
    }
    Ok(())
}
