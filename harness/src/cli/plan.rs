//! `explorandum plan`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::{Args, ValueEnum};
use explorandum_engine::{Cost, Direction, Hour, PlanError, Planner, Position, Source};
use serde::Serialize;

use super::common::{hour_within, seat_within};
use super::{Out, common};
use crate::game::playback;
use crate::show::picture::{Pin, Scene, Screen};
use crate::util::{json, text};

const EXAMPLES: &str = "Examples:
  explorandum plan game.replay --hour 100 --seat 0 --to 20,12
  explorandum plan game.replay --hour 100 --seat 0 --to 20,12 --raid --from best --cost difficulty";

/// Find the cheapest path in a recorded position
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Plan {
    /// The replay
    file: PathBuf,
    /// The hour of the position [default: the last]
    #[arg(long, value_name = "H", value_parser = common::parse_hour)]
    hour: Option<Hour>,
    /// The player to plan for
    #[arg(long, value_name = "S")]
    seat: usize,
    /// The land cell to get to
    #[arg(long, value_name = "X,Y", value_parser = common::parse_position, allow_hyphen_values = true)]
    to: Position,
    /// The cell to start from, or `best` for the cheapest of the player's land [default: the explorer's cell]
    #[arg(long, value_name = "X,Y|best", value_parser = parse_source, allow_hyphen_values = true)]
    from: Option<Source>,
    /// The cost to minimise
    #[arg(long, default_value = "hours", ignore_case = true)]
    cost: Measure,
    /// Go from the player's cell to a rival's, entering no cell of the player's own
    #[arg(long)]
    raid: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Route {
    hour: u32,
    seat: usize,
    from: [i32; 2],
    to: [i32; 2],
    raid: bool,
    measure: Measure,
    cost: u32,
    steps: u32,
    hours: u32,
    difficulty: u32,
    path: Vec<[i32; 2]>,
    moves: Vec<&'static str>,
}

#[derive(Clone, Copy, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum Measure {
    /// 1 for each step
    Steps,
    /// 2 for a straight step and 3 for a diagonal one
    Hours,
    /// 1 for a cell that no rival holds, and 2 to 10 for a rival's: the closer its claim, the more
    Difficulty,
}

impl From<Measure> for Cost {
    fn from(measure: Measure) -> Self {
        match measure {
            Measure::Steps => Self::Steps,
            Measure::Hours => Self::Hours,
            Measure::Difficulty => Self::Difficulty,
        }
    }
}

fn suggest_flag(error: PlanError) -> anyhow::Error {
    match error {
        PlanError::SourceNotOwn(..) | PlanError::ThroughOwnLand(..) => {
            anyhow!("{error}; try --from best")
        }
        PlanError::NoLand(_) => anyhow!("{error}; give --from X,Y"),
        _ => error.into(),
    }
}

fn parse_source(text: &str) -> Result<Source, String> {
    if text.eq_ignore_ascii_case("best") {
        return Ok(Source::Best);
    }
    common::parse_position(text).map(Source::Cell).map_err(|error| format!("{error}, or `best`"))
}

impl Plan {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let replay = playback::open(&self.file)?;
        let hour = hour_within(&replay, self.hour)?;
        let game = replay.at(hour);
        let planner = Planner::new(&game, seat_within(&replay, self.seat)?);
        let planner = if self.raid { planner.raiding() } else { planner };
        let source = self.from.unwrap_or(Source::Cell(game.explorers()[self.seat].position));
        let path = planner.path(source, self.to, self.cost.into()).map_err(suggest_flag)?;
        let route = self.route(&planner, hour, &path);
        if self.json {
            return Ok(json::write_line(out, &route)?);
        }

        let kind = if self.raid { "Raid" } else { "Path" };
        let name = &playback::report(&replay).players[self.seat].name;
        let screen = Screen::of_stdout(7);
        writeln!(
            out,
            "{kind} for {} {name} at hour {hour}, from {} (+) to {} (#)",
            screen.key(self.seat),
            path[0],
            self.to
        )?;
        let mut scene = Scene::of_game(&game);
        scene.pins.extend(path.iter().map(|&cell| Pin::new(cell, '*')));
        scene.pins.extend([Pin::new(path[0], '+'), Pin::new(self.to, '#')]);
        scene.write(out, &screen)?;
        let steps = text::count(route.steps, "step");
        let hours = text::count(route.hours, "hour");
        writeln!(out, "\n{steps}, {hours}, difficulty {}", route.difficulty)?;
        Ok(writeln!(out, "{}", route.moves.join(" "))?)
    }

    fn route(&self, planner: &Planner<'_>, hour: Hour, path: &[Position]) -> Route {
        let pair = |cell: &Position| [cell.x, cell.y];
        let directions =
            path.windows(2).filter_map(|step| Direction::from_offset(step[1] - step[0]));
        Route {
            hour: hour.0,
            seat: self.seat,
            from: pair(&path[0]),
            to: pair(&self.to),
            raid: self.raid,
            measure: self.cost,
            cost: planner.total(path, self.cost.into()),
            steps: planner.total(path, Cost::Steps),
            hours: planner.total(path, Cost::Hours),
            difficulty: planner.total(path, Cost::Difficulty),
            path: path.iter().map(pair).collect(),
            moves: directions.map(Direction::name).collect(),
        }
    }
}
