//! An Explorandum bot that walks to the nearest land that it has seen only from afar.
//!
//! Print debug output with `eprintln!`; `--logs DIR` keeps it.

use std::collections::{HashMap, HashSet, VecDeque};
use std::error::Error;
use std::io;

type Cell = (i32, i32);

/// In the order of the `around` field.
const STEPS: [(&str, Cell); 8] = [
    ("N", (0, -1)),
    ("NE", (1, -1)),
    ("E", (1, 0)),
    ("SE", (1, 1)),
    ("S", (0, 1)),
    ("SW", (-1, 1)),
    ("W", (-1, 0)),
    ("NW", (-1, -1)),
];
const STRAIGHT_FIRST: [usize; 8] = [0, 2, 4, 6, 1, 3, 5, 7];
/// Cells in one search, so that a move is in time on any map.
const SEARCH_LIMIT: usize = 20_000;

/// How well a land cell is known.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Far,
    Near,
    Walked,
}

/// What the bot knows in one game. Cells are relative to where it landed.
#[derive(Default)]
struct Explorer {
    radius: i32,
    land: HashMap<Cell, Level>,
}

impl Explorer {
    fn learn(&mut self, cell: Cell, level: Level) {
        let known = self.land.entry(cell).or_insert(level);
        *known = level.max(*known);
    }

    fn remember(&mut self, (x, y): Cell, around: &str, view: &str) {
        self.learn((x, y), Level::Walked);
        for ((_, (dx, dy)), symbol) in STEPS.into_iter().zip(around.chars()) {
            if symbol == '.' {
                self.learn((x + dx, y + dy), Level::Far);
            }
        }
        let near = (self.radius / 2).min(3);
        for (dy, row) in (-self.radius..).zip(view.split('/')) {
            for (dx, _) in (-self.radius..).zip(row.chars()).filter(|&(_, symbol)| symbol == '.') {
                let is_near = dx.abs() <= near && dy.abs() <= near;
                self.learn((x + dx, y + dy), if is_near { Level::Near } else { Level::Far });
            }
        }
    }

    /// The nearest cell of this level and the first step to it, by breadth-first search.
    fn search(&self, here: Cell, level: Level) -> Option<(Cell, &'static str)> {
        let mut queued = HashSet::from([here]);
        let mut queue = VecDeque::from([(here, None)]);
        while queued.len() < SEARCH_LIMIT {
            let ((x, y), first) = queue.pop_front()?;
            if self.land[&(x, y)] == level {
                return Some(((x, y), first?));
            }
            for (name, (dx, dy)) in STRAIGHT_FIRST.map(|index| STEPS[index]) {
                let next = (x + dx, y + dy);
                if self.land.contains_key(&next) && queued.insert(next) {
                    queue.push_back((next, first.or(Some(name))));
                }
            }
        }
        None
    }

    /// Answers a `turn` line.
    fn turn(&mut self, fields: &HashMap<&str, &str>) -> Result<(), Box<dyn Error>> {
        let here = (fields["x"].parse()?, fields["y"].parse()?);
        self.remember(here, fields["around"], fields["view"]);
        match self.search(here, Level::Far).or_else(|| self.search(here, Level::Near)) {
            Some(((x, y), step)) => {
                println!("note heading for {x},{y}");
                println!("mark {x} {y} red");
                println!("move {step} hour={}", fields["hour"]);
            }
            None => println!("retire"),
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut explorer = Explorer::default();
    for line in io::stdin().lines() {
        let line = line?;
        let mut words = line.split_whitespace();
        let keyword = words.next();
        let fields: HashMap<_, _> = words.filter_map(|word| word.split_once('=')).collect();
        match keyword {
            Some("hello") => {
                explorer = Explorer { radius: fields["radius"].parse()?, land: HashMap::new() };
                println!("ready");
            }
            Some("turn") => explorer.turn(&fields)?,
            _ => {}
        }
    }
    Ok(())
}
