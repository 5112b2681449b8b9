//! The opponents: the built-in bots, and the kinds of bot that people write first.

use explorandum_bots::memory::{Memory, Tile};
use explorandum_bots::search::Slot;
use explorandum_bots::space::{Cyclist, Estimator};
use explorandum_bots::*;
use explorandum_core::*;

use crate::picker::Picker;

pub(crate) type Candidate = Pioneer<Vec<Tile>, Vec<Slot>, Vec<u8>>;

pub(crate) fn pioneer(effort: Effort) -> Candidate {
    Pioneer::new(effort, tiles(), slots(), vec![0; effort.workspace_needed()]).unwrap()
}

fn tiles() -> Vec<Tile> {
    vec![Tile::EMPTY; 512]
}

fn slots() -> Vec<Slot> {
    vec![Slot::EMPTY; 16_384]
}

pub(crate) fn seated(field: &mut [Box<dyn Bot>]) -> Vec<&mut dyn Bot> {
    field.iter_mut().map(|bot| &mut **bot as &mut dyn Bot).collect()
}

pub(crate) fn rival(picker: &mut Picker) -> Box<dyn Bot> {
    let bot = sound_rival(picker);
    match picker.below(10) {
        0 => Box::new(Staller { bot, last_hour: picker.below(300) }),
        _ => bot,
    }
}

fn sound_rival(picker: &mut Picker) -> Box<dyn Bot> {
    let seeker = |habit| Box::new(Seeker { navigator: Navigator::new(tiles(), slots()), habit });
    match picker.below(13) {
        0 | 1 => Box::new(Coast::new(tiles(), slots())),
        2..=4 => Box::new(Frontier::new(tiles(), slots())),
        5 => Box::new(Cyclist::new(Estimator::Scouts { walkers: 3 }, tiles(), slots())),
        6 => Box::new(Cyclist::new(Estimator::Cardinal, tiles(), slots())),
        7 | 8 => seeker(Habit::Skirt { gap: picker.among(&[1, 2, 3]) }),
        9 => seeker(Habit::Sweep { spacing: picker.among(&[2, 3, 5, 8]) }),
        10 => Box::new(Wanderer { picker: picker.fork(), heading: Direction::N }),
        _ => Box::new(pioneer(Effort::LEAST)),
    }
}

#[derive(Clone, Copy)]
enum Habit {
    /// Follows the shore, but is content to pass about `gap` cells from it.
    Skirt { gap: i32 },
    /// Walks every `spacing`-th row.
    Sweep { spacing: i32 },
}

impl Habit {
    fn worth(self, memory: &Memory<Vec<Tile>>, cell: Offset) -> u32 {
        match self {
            _ if memory.get(cell).is_walked() => 0,
            Self::Sweep { spacing } => u32::from(cell.y % spacing == 0),
            Self::Skirt { gap } => {
                let ways = Direction::ALL.map(Direction::offset);
                let around =
                    ways.map(|way| memory.get(cell + Offset::new(way.x * gap, way.y * gap)));
                let water = around.iter().filter(|known| known.terrain() == Some(Terrain::Water));
                let near_enough = (2 * gap * gap + 2) as u32;
                water.filter(|known| known.nearest_squared() > Some(near_enough)).count() as u32
            }
        }
    }
}

/// Keeps to a habit where it can, and otherwise makes for land that it has not been near.
struct Seeker {
    navigator: Navigator<Vec<Tile>, Vec<Slot>>,
    habit: Habit,
}

impl Bot for Seeker {
    fn begin(&mut self, briefing: &Briefing) {
        self.navigator.begin(briefing);
    }

    fn turn(&mut self, observation: &Observation<'_>, _: &mut dyn Notes) -> Action {
        let Self { navigator, habit } = self;
        navigator.observe(observation);
        if navigator.destination().is_none() {
            navigator.seek(24, |memory, cell| habit.worth(memory, cell));
        }
        for near_enough in [4, 0] {
            if navigator.destination().is_none() {
                navigator.seek(200, |memory, cell| {
                    u32::from(memory.get(cell).nearest_squared().is_none_or(|at| at > near_enough))
                });
            }
        }
        navigator.destination().map_or(Action::Retire, |_| navigator.step(observation))
    }
}

/// Goes straight on, and turns at an obstacle or on a whim.
struct Wanderer {
    picker: Picker,
    heading: Direction,
}

impl Bot for Wanderer {
    fn begin(&mut self, _: &Briefing) {}

    fn turn(&mut self, observation: &Observation<'_>, _: &mut dyn Notes) -> Action {
        let open: Vec<_> = observation.around.open().collect();
        if open.is_empty() {
            return Action::Retire;
        }
        if !open.contains(&self.heading) || self.picker.below(12) == 0 {
            self.heading = self.picker.among(&open);
        }
        Action::Step(self.heading)
    }
}

/// Gets stuck at some hour, as a bot with a bug does.
struct Staller {
    bot: Box<dyn Bot>,
    last_hour: u32,
}

impl Bot for Staller {
    fn begin(&mut self, briefing: &Briefing) {
        self.bot.begin(briefing);
    }

    fn turn(&mut self, observation: &Observation<'_>, notes: &mut dyn Notes) -> Action {
        match observation.hour.0 > self.last_hour {
            true => Action::Retire,
            false => self.bot.turn(observation, notes),
        }
    }
}
