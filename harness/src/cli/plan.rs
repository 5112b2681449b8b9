//! `explorandum plan`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use explorandum_core::{Direction, Hour, Position};
use serde::Serialize;

use super::replay::{hour_within, seat_within};
use super::{Out, common};
use crate::picture::{Pin, Scene, Screen};
use crate::planner::{Cost, Planner, Source};
use crate::playback::{self, ReplayFile};
use crate::{report, text};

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
    /// The cell to start from, or the cheapest of the player's land [default: where she stands]
    #[arg(long, value_name = "X,Y|best", value_parser = parse_source, allow_hyphen_values = true)]
    from: Option<Source>,
    /// What to keep lowest
    #[arg(long, default_value = "hours")]
    cost: Cost,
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
    measure: Cost,
    cost: u32,
    steps: u32,
    hours: u32,
    difficulty: u32,
    path: Vec<[i32; 2]>,
    moves: Vec<&'static str>,
}

fn parse_source(text: &str) -> Result<Source, String> {
    if text.eq_ignore_ascii_case("best") {
        return Ok(Source::Best);
    }
    common::parse_position(text).map(Source::Cell).map_err(|error| format!("{error}, or `best`"))
}

impl Plan {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let opened = ReplayFile::read(&self.file)?;
        let (replay, result) = opened.verified()?;
        let (hour, seat) = (hour_within(&replay, self.hour)?, seat_within(&replay, self.seat)?);
        let mut storage = Vec::new();
        let game = playback::until(&replay, hour, &mut storage, |_, _, _| {});
        let (map, range) = (replay.setup().map(), replay.setup().range());
        let planner = Planner { map, claims: game.claims(), range, seat, is_raid: self.raid };
        let source = self.from.unwrap_or(Source::Cell(game.explorers()[self.seat].position));
        let path = planner.path(source, self.to, self.cost)?;
        let route = self.route(&planner, hour, &path);
        if self.json {
            return Ok(report::write_json(out, &route)?);
        }

        let (kind, name) =
            (if self.raid { "Raid" } else { "Path" }, &result.players[self.seat].name);
        let screen = Screen::of_stdout(7);
        writeln!(
            out,
            "{kind} for {} {name} at hour {hour}, from {} (+) to {} (#)",
            screen.key(self.seat),
            path[0],
            self.to
        )?;
        let mut scene = Scene::of_game(map, &game);
        scene.pins.extend(path.iter().map(|&cell| Pin::new(cell, '*')));
        scene.pins.extend([Pin::new(path[0], '+'), Pin::new(self.to, '#')]);
        scene.write(out, &screen)?;
        let (steps, hours) = (text::count(route.steps, "step"), text::count(route.hours, "hour"));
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
            cost: planner.total(path, self.cost),
            steps: planner.total(path, Cost::Steps),
            hours: planner.total(path, Cost::Hours),
            difficulty: planner.total(path, Cost::Difficulty),
            path: path.iter().map(pair).collect(),
            moves: directions.map(Direction::name).collect(),
        }
    }
}
