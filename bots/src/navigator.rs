//! Memory and search, put together to walk somewhere.

use explorandum_core::{Action, Briefing, Direction, Observation, Offset};

use crate::dice::Dice;
use crate::memory::{Memory, Pool};
use crate::search::{Grid, Reached, Search, Slot, hours};

/// A longer way is planned again when this much of it has been walked.
const ROUTE_STEPS: usize = 128;

/// Once a place is worth going to, those up to this many hours further are weighed against it.
const SLACK_HOURS: u32 = 2;

/// Remembers the island, finds the nearest place worth going to, and walks there.
///
/// It plans only over land that it knows, so it never makes a blocked move. A search meets no more
/// cells than its slots hold, which bounds the work of a move.
#[derive(Clone, Debug)]
pub struct Navigator<P, S> {
    memory: Memory<P>,
    slots: S,
    dice: Dice,
    here: Offset,
    heading: Direction,
    /// The steps to come, the next one last.
    route: heapless::Vec<Direction, ROUTE_STEPS>,
    destination: Offset,
}

/// How a look for a destination ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sought {
    /// There is a route to this cell.
    Found(Offset),
    /// No known land that can be reached is worth going to.
    Nowhere,
    /// There is nothing within the hours allowed, or within what the slots hold.
    TooFar,
}

impl<P: Pool, S: AsMut<[Slot]>> Navigator<P, S> {
    /// A navigator with tiles for its [`Memory`] and slots for its [`Search`].
    pub fn new(pool: P, slots: S) -> Self {
        Self {
            memory: Memory::new(pool),
            slots,
            dice: Dice::new(0),
            here: Offset::ZERO,
            heading: Direction::N,
            route: heapless::Vec::new(),
            destination: Offset::ZERO,
        }
    }

    /// Forgets everything, for a new game.
    pub fn begin(&mut self, briefing: &Briefing) {
        self.memory.clear();
        self.route.clear();
        self.dice = Dice::new(briefing.seed);
        self.here = Offset::ZERO;
        self.heading = Direction::N.turned(self.dice.roll(8) as i32);
    }

    /// Takes in a turn. The route is dropped if she is not where its last step led.
    pub fn observe(&mut self, observation: &Observation<'_>) {
        if self.here != observation.position {
            self.route.clear();
        }
        self.here = observation.position;
        self.memory.observe(observation);
    }

    /// What she knows.
    pub fn memory(&self) -> &Memory<P> {
        &self.memory
    }

    /// Where the route leads, while any of it is left.
    pub fn destination(&self) -> Option<Offset> {
        (!self.route.is_empty()).then_some(self.destination)
    }

    /// Plans a route to the nearest other cell whose `worth` is above zero, within `max_hours`.
    /// Among about equally near cells it takes the most worth for each hour, and then the least
    /// turn. If there is none, the old route stands.
    pub fn seek(&mut self, max_hours: u32, worth: impl Fn(&Memory<P>, Offset) -> u32) -> Sought {
        let Self { memory, slots, here, heading, .. } = self;
        let land = Grid::new(|cell| memory.get(cell).is_land());
        let mut search = Search::new(land, hours, slots.as_mut());
        search.add_source(*here);
        let mut horizon = max_hours;
        let mut best = None;
        let mut is_cut_short = false;
        for Reached { node: cell, cost } in search.by_ref().skip(1) {
            is_cut_short = cost > horizon;
            if is_cut_short {
                break;
            }
            let worth = worth(memory, cell);
            if worth > 0 {
                horizon = horizon.min(cost + SLACK_HOURS);
                let way = cell - *here;
                let ahead = heading.offset();
                let merit = (worth.saturating_mul(60) / cost, way.x * ahead.x + way.y * ahead.y);
                best = best.filter(|&(other, _)| other >= merit).or(Some((merit, cell)));
            }
        }
        let Some((_, cell)) = best else {
            return if is_cut_short || search.ran_out() { Sought::TooFar } else { Sought::Nowhere };
        };
        (self.route, self.destination) = (first_steps(search.path_back(cell)), cell);
        Sought::Found(cell)
    }

    /// Plans a route to one of the furthest cells that a search can get to, for when nothing near
    /// is worth going to.
    pub fn roam(&mut self) {
        let Self { memory, slots, here, heading, dice, .. } = self;
        let land = Grid::new(|cell| memory.get(cell).is_land());
        let mut search = Search::new(land, hours, slots.as_mut());
        search.add_source(*here);
        let ahead = heading.turned(dice.roll(5) as i32 - 2).offset();
        let remoteness = |&Reached { node, cost }: &Reached<Offset>| {
            let way = node - *here;
            i64::from(cost) + i64::from(way.x * ahead.x + way.y * ahead.y) / 2
        };
        if let Some(far) = search.by_ref().max_by_key(remoteness) {
            (self.route, self.destination) = (first_steps(search.path_back(far.node)), far.node);
        }
    }

    /// The next step of the route. With no route it takes any open step, or retires if there is
    /// none.
    pub fn step(&mut self, observation: &Observation<'_>) -> Action {
        let planned = self.route.pop().filter(|&step| observation.around.is_open(step));
        if planned.is_none() {
            self.route.clear();
        }
        let Some(step) = planned.or_else(|| self.dice.choose(observation.around.open())) else {
            return Action::Retire;
        };
        (self.here, self.heading) = (self.here + step.offset(), step);
        Action::Step(step)
    }
}

/// The start of a path as steps, the first one last.
fn first_steps(
    path_back: impl Iterator<Item = Offset> + Clone,
) -> heapless::Vec<Direction, ROUTE_STEPS> {
    let beyond = path_back.clone().count().saturating_sub(ROUTE_STEPS + 1);
    let cells = path_back.skip(beyond);
    let steps = cells.clone().zip(cells.skip(1));
    steps.filter_map(|(to, from)| Direction::from_offset(to - from)).collect()
}
