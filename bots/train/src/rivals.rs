//! The kinds of bot that people write, for the league.

use explorandum_bots::memory::{Memory, Tile};
use explorandum_bots::search::Slot;
use explorandum_bots::*;
use explorandum_core::*;

use crate::rng::Rng;

pub(crate) type Walker = Navigator<Vec<Tile>, Vec<Slot>>;

#[derive(Clone, Copy)]
pub(crate) enum Strategy {
    /// Follows the shore, but is content to pass about `gap` cells from it.
    Skirt { gap: i32 },
    /// Walks every `spacing`-th row.
    Sweep { spacing: i32 },
    /// Walks to land that it has seen from no nearer than the root of this.
    Fill { squared: u32 },
}

impl Strategy {
    fn worth(self, memory: &Memory<Vec<Tile>>, cell: Offset) -> u32 {
        match self {
            _ if memory.get(cell).is_walked() => 0,
            Self::Sweep { spacing } => u32::from(cell.y % spacing == 0),
            Self::Fill { squared } => {
                u32::from(memory.get(cell).nearest_squared().is_none_or(|seen| seen > squared))
            }
            Self::Skirt { gap } => {
                let ways = Direction::ALL.map(Direction::offset);
                let around =
                    ways.map(|way| memory.get(cell + Offset::new(way.x * gap, way.y * gap)));
                let water = around.iter().filter(|known| known.terrain() == Some(Terrain::Water));
                let near_enough = (2 * (gap - 1) * (gap + 1) + 1) as u32;
                water.filter(|known| known.nearest_squared() > Some(near_enough)).count() as u32
            }
        }
    }

    /// Heads for the next cell that this strategy wants, or else for land that it has not been
    /// near.
    fn follow(self, walker: &mut Walker, observation: &Observation<'_>) -> Action {
        let strategies =
            [(self, 30), (Self::Fill { squared: 4 }, 200), (Self::Fill { squared: 0 }, 200)];
        for (strategy, hours) in strategies {
            if walker.destination().is_none() {
                walker.seek(hours, |memory, cell| strategy.worth(memory, cell));
            }
        }
        walker.destination().map_or(Action::Retire, |_| walker.step(observation))
    }
}

/// A bot that follows one strategy up to an hour, and another after it.
pub(crate) struct Seeker {
    pub(crate) walker: Walker,
    pub(crate) strategies: [Strategy; 2],
    pub(crate) switch_hour: u32,
    /// Whether meeting a rival ends the first strategy too.
    pub(crate) avoids_rivals: bool,
}

impl Bot for Seeker {
    fn begin(&mut self, briefing: &Briefing) {
        self.walker.begin(briefing);
    }

    fn turn(&mut self, observation: &Observation<'_>, _: &mut dyn Notes) -> Action {
        self.walker.observe(observation);
        let hour = observation.hour.0;
        if self.avoids_rivals && hour > 30 && observation.others.iter().next().is_some() {
            self.switch_hour = 0;
        }
        self.strategies[usize::from(hour >= self.switch_hour)].follow(&mut self.walker, observation)
    }
}

/// A bot that takes the step that shows the most cells from nearer than before.
pub(crate) struct Greedy {
    pub(crate) walker: Walker,
    /// How much more than land a cell of water counts.
    pub(crate) water_weight: u32,
    pub(crate) radius: i32,
}

impl Greedy {
    fn gain(&self, from: Offset) -> u32 {
        let limit = (self.radius * self.radius) as u32;
        let worth =
            |squared: u32| if squared > limit { 0 } else { 600 / (3 + (4 * squared).isqrt()) };
        let span = -self.radius..=self.radius;
        let ways = span.clone().flat_map(|y| span.clone().map(move |x| Offset::new(x, y)));
        let gain = |way: Offset| {
            let known = self.walker.memory().get(from + way);
            let gain = worth(way.length_squared())
                .saturating_sub(known.nearest_squared().map_or(0, worth));
            if known.terrain() == Some(Terrain::Water) { gain * self.water_weight } else { gain }
        };
        ways.map(gain).sum()
    }
}

impl Bot for Greedy {
    fn begin(&mut self, briefing: &Briefing) {
        self.walker.begin(briefing);
        self.radius = self.radius.min(briefing.range.radius() as i32);
    }

    fn turn(&mut self, observation: &Observation<'_>, _: &mut dyn Notes) -> Action {
        self.walker.observe(observation);
        let rate =
            |way: Direction| (self.gain(observation.position + way.offset()) / way.hours(), way);
        match observation.around.open().map(rate).max() {
            Some((rate, way)) if rate > 80 + 15 * self.radius as u32 => Action::Step(way),
            _ => Strategy::Fill { squared: 4 }.follow(&mut self.walker, observation),
        }
    }
}

/// A bot that goes straight on, and turns at an obstacle or at random.
pub(crate) struct Wanderer {
    pub(crate) rng: Rng,
    pub(crate) heading: Direction,
}

impl Bot for Wanderer {
    fn begin(&mut self, _: &Briefing) {}

    fn turn(&mut self, observation: &Observation<'_>, _: &mut dyn Notes) -> Action {
        let open: Vec<_> = observation.around.open().collect();
        if open.is_empty() {
            return Action::Retire;
        }
        if !open.contains(&self.heading) || self.rng.below(12) == 0 {
            self.heading = self.rng.pick(&open);
        }
        Action::Step(self.heading)
    }
}

/// A bot that gets stuck at some hour, as one with a bug does.
pub(crate) struct Staller {
    pub(crate) bot: Box<dyn Bot>,
    pub(crate) last_hour: u32,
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
