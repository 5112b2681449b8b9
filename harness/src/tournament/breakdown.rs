//! Breaks a comparison's difference down by map and by range, and finds the pairs that differ most.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Number, Value};

use super::SettingGrid;
use crate::bot::Entrant;
use crate::os;
use crate::show::table::{self, Column};
use crate::store::schedule::{self, Pairing};
use crate::util::{json, text};

const NAMED_PAIRS: usize = 3;

/// The new bot's score and the old one's.
type Scores = [f64; 2];

#[derive(Clone, Copy, Default)]
struct Sum {
    pairs: u64,
    scores: Scores,
}

pub(super) struct BreakdownBuilder<'a> {
    grid: &'a SettingGrid,
    /// The new bot's index. The old bot's is one more.
    new: usize,
    by_map: Vec<Sum>,
    by_range: Vec<Sum>,
    widest: Vec<(Pairing, Scores)>,
}

#[derive(Serialize)]
pub(super) struct Breakdown {
    by_map: Vec<Part>,
    by_range: Vec<Part>,
    widest_pairs: Vec<Pair>,
}

#[derive(Serialize)]
struct Part {
    value: Value,
    pairs: u64,
    new: f64,
    old: f64,
    difference: f64,
}

#[derive(Serialize)]
struct Pair {
    pair: u64,
    map: String,
    range: Number,
    hours: u32,
    seed: u64,
    seat: usize,
    new: f64,
    old: f64,
    /// The commands that replay the pair's two games.
    commands: [String; 2],
}

impl<'a> BreakdownBuilder<'a> {
    pub(super) fn new(grid: &'a SettingGrid, new: usize) -> Self {
        let [by_map, by_range, _] = grid.shape().map(|length| vec![Sum::default(); length]);
        Self { grid, new, by_map, by_range, widest: Vec::new() }
    }

    /// Adds a pair of games, given the new bot's pairing.
    pub(super) fn add(&mut self, pairing: Pairing, scores: Scores) {
        let [map, range, _] = schedule::split(pairing.setting, self.grid.shape());
        for sum in [&mut self.by_map[map], &mut self.by_range[range]] {
            sum.pairs += 1;
            sum.scores = [sum.scores[0] + scores[0], sum.scores[1] + scores[1]];
        }
        let gap = |[new, old]: Scores| (new - old).abs();
        if gap(scores) > 0.0 {
            let place = self.widest.partition_point(|&(_, wider)| gap(wider) >= gap(scores));
            self.widest.insert(place, (pairing, scores));
            self.widest.truncate(NAMED_PAIRS);
        }
    }

    pub(super) fn finish(self, entrants: &[Entrant]) -> Breakdown {
        let maps = self.grid.maps.iter().map(|map| text::printable(map.name(), 80).into());
        let ranges = self.grid.ranges.iter().map(|&range| json::range(range).into());
        let pair = |(pairing, scores): &(Pairing, Scores)| self.pair(pairing, *scores, entrants);
        Breakdown {
            by_map: maps.zip(&self.by_map).filter_map(Part::new).collect(),
            by_range: ranges.zip(&self.by_range).filter_map(Part::new).collect(),
            widest_pairs: self.widest.iter().map(pair).collect(),
        }
    }

    fn pair(&self, pairing: &Pairing, [new, old]: Scores, entrants: &[Entrant]) -> Pair {
        let grid = self.grid;
        let [map, range, length] = schedule::split(pairing.setting, grid.shape());
        let command = |side: usize| {
            let bot = |&entrant: &usize| {
                let argument = entrants[if entrant == self.new { entrant + side } else { entrant }]
                    .as_argument();
                os::shell::quote(&text::printable(&argument, 1000))
            };
            format!(
                "explorandum play {} --map {} --range {} --hours {} --seed {}{} --view",
                Vec::from_iter(pairing.lineup.iter().map(bot)).join(" "),
                os::quote_path(&grid.map_arguments[map]),
                grid.ranges[range],
                grid.hours[length],
                pairing.seed,
                if grid.shared_start { " --shared-start" } else { "" },
            )
        };
        Pair {
            pair: pairing.round,
            map: text::printable(grid.maps[map].name(), 80),
            range: json::range(grid.ranges[range]),
            hours: grid.hours[length].0,
            seed: pairing.seed,
            seat: pairing
                .lineup
                .iter()
                .position(|&entrant| entrant == self.new)
                .unwrap_or_default(),
            new: json::rounded(new, 6),
            old: json::rounded(old, 6),
            commands: [command(0), command(1)],
        }
    }
}

impl Part {
    fn new((value, &Sum { pairs, scores }): (Value, &Sum)) -> Option<Self> {
        let [new, old] = scores.map(|sum| sum / pairs as f64);
        let [new, old, difference] = [new, old, new - old].map(|mean| json::rounded(mean, 6));
        (pairs > 0).then_some(Self { value, pairs, new, old, difference })
    }

    fn cells(&self) -> Vec<String> {
        vec![
            self.value.as_str().map_or_else(|| self.value.to_string(), Into::into),
            self.pairs.to_string(),
            format!("{:.1}%", 100.0 * self.new),
            format!("{:.1}%", 100.0 * self.old),
            format!("{:+.1}", 100.0 * self.difference),
        ]
    }
}

impl Breakdown {
    pub(super) fn write(&self, out: &mut impl Write, new: &str, old: &str) -> io::Result<()> {
        for (kind, parts) in [("Map", &self.by_map), ("Range", &self.by_range)] {
            if parts.len() > 1 {
                let figures = ["Pairs", new, old, "Points"].map(Column::Right);
                let columns = [&[Column::Left(kind)], &figures[..]].concat();
                writeln!(out)?;
                table::write(out, &columns, &Vec::from_iter(parts.iter().map(Part::cells)))?;
            }
        }
        if !self.widest_pairs.is_empty() {
            writeln!(out, "\nThe pairs that differ most, and how to watch each game:")?;
        }
        for Pair { pair, map, range, seat, commands, new, old, .. } in &self.widest_pairs {
            writeln!(out, "Pair {pair}, on {map} at range {range}, in seat {seat}")?;
            for (score, command) in [new, old].into_iter().zip(commands) {
                writeln!(out, "  {:>5.1}%  {command}", 100.0 * score)?;
            }
        }
        Ok(())
    }
}
