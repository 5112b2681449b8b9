//! An Explorandum bot that walks to the nearest land that it has seen only from afar.
//!
//! Print debug output with `eprintln!`; `--logs DIR` keeps it. `cargo doc --open` describes the
//! crates.

use std::error::Error;
use std::io::{self, BufRead, Write};

use explorandum_bots::memory::Tile;
use explorandum_bots::search::Slot;
use explorandum_bots::{Navigator, Sought};
use explorandum_core::{Action, Briefing, Colour, Mark, Observation, Offset};
use explorandum_protocol::{Message, Reply};

/// Each remembers 8 × 8 cells. When all are in use, far ones are forgotten.
const TILES: usize = 65_535;
/// Room for one search, so that a move is in time on any map.
const SLOTS: usize = 50_000;
const RED: Colour = Colour([255, 0, 0]);

/// What the bot knows in one game. Cells are relative to where it landed.
struct Explorer {
    navigator: Navigator<Vec<Tile>, Vec<Slot>>,
    /// Land seen from this distance is left until there is no other.
    near: u32,
}

impl Explorer {
    fn new(briefing: &Briefing) -> Self {
        let mut navigator = Navigator::new(vec![Tile::EMPTY; TILES], vec![Slot::EMPTY; SLOTS]);
        navigator.begin(briefing);
        Self { navigator, near: (briefing.range.radius() / 2).min(3) }
    }

    /// Plans a route to the nearest land that has not been seen from within `distance`.
    fn search(&mut self, distance: u32) -> Option<Offset> {
        let sought = self.navigator.seek(u32::MAX, |memory, cell| {
            let nearest = memory.get(cell).nearest_squared();
            u32::from(nearest.is_none_or(|squared| squared > distance * distance))
        });
        match sought {
            Sought::Found(cell) => Some(cell),
            Sought::Nowhere | Sought::TooFar => None,
        }
    }

    fn turn(&mut self, observation: &Observation<'_>) -> Action {
        self.navigator.observe(observation);
        let Some(goal) = self.search(self.near).or_else(|| self.search(0)) else {
            return Action::Retire;
        };
        println!("{}", Reply::Note(&format!("heading for {},{}", goal.x, goal.y)));
        println!("{}", Reply::Mark(Mark::new(goal, Some(RED))));
        self.navigator.step(observation)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut explorer = None;
    for line in io::stdin().lock().split(b'\n') {
        match Message::parse(&line?)? {
            Some(Message::Hello(hello)) => {
                explorer = Some(Explorer::new(&hello.briefing));
                println!("{}", Reply::Ready(""));
            }
            Some(Message::Turn(turn)) => {
                let observation = turn.observation();
                let action = explorer.as_mut().ok_or("`turn` before `hello`")?.turn(&observation);
                println!("{}", Reply::Act { action, hour: Some(observation.hour) });
            }
            _ => {}
        }
        io::stdout().flush()?;
    }
    Ok(())
}
