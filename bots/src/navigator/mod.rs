//! Memory and search, put together to walk somewhere.

pub(crate) mod band;
pub(crate) mod goal;
#[cfg(test)]
mod tests;
mod wave;
pub(crate) mod window;

use explorandum_core::{Action, Briefing, Direction, Observation, Offset};
use goal::{Function, Goal, SLACK_HOURS, merit};
use wave::Query;

use crate::dice::Dice;
use crate::host::IS_HOST;
use crate::memory::{Memory, Pool};
use crate::search::{self, Grid, Reached, Search, Slot, Slots, hours};

/// A longer way is planned again when this much of it has been walked, while credit is plentiful.
const ROUTE_STEPS: usize = 128;

/// The steps to come, the next one last.
type Route = heapless::Vec<Direction, ROUTE_STEPS>;

/// Large searches are paid for from a credit of cells. No ordinary game spends the first of it.
const FIRST_CREDIT: i32 = 1_500_000;
const CREDIT_A_TURN: i32 = 10;
/// A search of up to this many cells is free.
const FREE_CELLS: usize = 128;
/// Without credit it only glances around, and then roams on a little.
const GLANCE_SLOTS: usize = 48;
const SHORT_ROAM_SLOTS: usize = Slot::needed(FREE_CELLS);

/// Remembers the island, finds the nearest place worth going to, and walks there.
///
/// It plans only over land that it knows, so it never makes a blocked move. A search meets no more
/// cells than its slots hold, which bounds the work of a move. So that the mean work does not grow
/// either, in a very long game it follows far routes to their end, and saves up between large searches.
#[derive(Clone, Debug)]
pub struct Navigator<P, S> {
    memory: Memory<P>,
    slots: S,
    dice: Dice,
    here: Offset,
    heading: Direction,
    route: Route,
    destination: Offset,
    credit: i32,
    /// The destination's slot, while the slots still hold the whole way there.
    end_of_way: Option<usize>,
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

impl<P: Pool, S: Slots> Navigator<P, S> {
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
            credit: FIRST_CREDIT,
            end_of_way: None,
        }
    }

    /// Forgets everything, for a new game.
    pub fn begin(&mut self, briefing: &Briefing) {
        self.memory.clear();
        self.route.clear();
        self.dice = Dice::new(briefing.seed);
        self.credit = FIRST_CREDIT;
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
        self.credit = FIRST_CREDIT.min(self.credit + CREDIT_A_TURN);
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
        self.seek_goal(max_hours, &Function(worth))
    }

    /// As [`seek`](Self::seek), for a goal that can also be valued many cells at a time.
    #[inline]
    pub(crate) fn seek_goal<const PLANES: usize>(
        &mut self,
        max_hours: u32,
        goal: &impl Goal<P, PLANES>,
    ) -> Sought {
        self.end_of_way = None;
        let mut barren_hours = 0;
        if IS_HOST {
            let capacity =
                Slot::capacity(affordable(self.slots.final_len(), self.credit, GLANCE_SLOTS));
            let Self { memory, here, heading, .. } = self;
            let (here, heading) = (*here, *heading);
            let mut query =
                Query { memory, goal, here, heading, max_hours, capacity, barren_hours };
            if let Some((sought, cells_met)) = query.answer(&mut self.route) {
                self.credit -= price(cells_met);
                if let Sought::Found(cell) = sought {
                    self.destination = cell;
                }
                return sought;
            }
            barren_hours = query.barren_hours;
        }
        self.seek_by_cell(max_hours, barren_hours, |memory, cell| goal.worth(memory, cell))
    }

    /// The plain search. No cell within `barren_hours` is worth anything.
    fn seek_by_cell(
        &mut self,
        max_hours: u32,
        barren_hours: u32,
        worth: impl Fn(&Memory<P>, Offset) -> u32,
    ) -> Sought {
        let Self { memory, slots, here, heading, credit, .. } = self;
        let land = Grid::new(|cell| memory.get(cell).is_land());
        let usable = affordable(slots.final_len(), *credit, GLANCE_SLOTS);
        let (found, is_cut_short) = loop {
            let (lent, is_final) = lend(slots, usable);
            let mut search = Search::new(&land, hours, lent);
            search.add_source(*here);
            let mut horizon = max_hours;
            let mut best = None;
            let mut is_cut_short = false;
            for Reached { node: cell, cost } in search.by_ref() {
                is_cut_short = cost > horizon;
                if is_cut_short {
                    break;
                }
                let worth = if cost > barren_hours { worth(memory, cell) } else { 0 };
                if worth > 0 {
                    horizon = horizon.min(cost + SLACK_HOURS);
                    let merit = merit(worth, cost, cell - *here, *heading);
                    best = best.filter(|&(other, _)| other >= merit).or(Some((merit, cell)));
                }
            }
            if is_final || !search.ran_out() {
                *credit -= price(search.nodes_met());
                self.end_of_way = best.and_then(|(_, cell)| search.slot_of(cell));
                break (best.map(|(_, cell)| cell), is_cut_short || search.ran_out());
            }
            drop(search);
            slots.grow();
        };
        let Some(cell) = found else {
            return if is_cut_short { Sought::TooFar } else { Sought::Nowhere };
        };
        self.destination = cell;
        self.extend_route();
        Sought::Found(cell)
    }

    /// Plans a route to one of the furthest cells that a search can get to, for when nothing near
    /// is worth going to.
    pub fn roam(&mut self) {
        let Self { memory, slots, here, heading, dice, credit, .. } = self;
        let land = Grid::new(|cell| memory.get(cell).is_land());
        let usable = affordable(slots.final_len(), *credit, SHORT_ROAM_SLOTS);
        // This search goes on until it runs out, so it takes all that it may.
        while slots.slots().len() < usable && slots.grow() {}
        let mut search = Search::new(land, hours, lend(slots, usable).0);
        search.add_source(*here);
        let ahead = heading.turned(dice.roll(5) as i32 - 2).offset();
        let remoteness = |&Reached { node, cost }: &Reached<Offset>| {
            let way = node - *here;
            i64::from(cost) + i64::from(way.x * ahead.x + way.y * ahead.y) / 2
        };
        let far = search.by_ref().max_by_key(remoteness);
        *credit -= price(search.nodes_met());
        self.end_of_way = far.and_then(|far| search.slot_of(far.node));
        drop(search);
        self.destination = far.map_or(self.destination, |far| far.node);
        self.extend_route();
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
        if planned.is_some() && self.route.is_empty() && self.credit < FIRST_CREDIT / 4 {
            self.extend_route();
        }
        Action::Step(step)
    }

    /// Takes the next steps of the way from the slots, the first one last.
    fn extend_route(&mut self) {
        let Some(end) = self.end_of_way else { return };
        let way_back = search::path_left_in::<Offset>(self.slots.slots(), end);
        let steps_left = way_back.clone().take_while(|&cell| cell != self.here).count();
        let mut later = self.here;
        self.route.clear();
        for (steps_to_end, cell) in way_back.take(steps_left + 1).enumerate() {
            if steps_to_end > steps_left.saturating_sub(ROUTE_STEPS) {
                let _ = Direction::from_offset(later - cell).map(|step| self.route.push(step));
            }
            later = cell;
        }
    }
}

/// How many of so many slots a search may use.
fn affordable(slots: usize, credit: i32, without_credit: usize) -> usize {
    if credit > 0 { slots } else { slots.min(without_credit) }
}

/// Up to `usable` slots, and whether growing would give no more.
fn lend(slots: &mut impl Slots, usable: usize) -> (&mut [Slot], bool) {
    let is_full_grown = slots.slots().len() >= slots.final_len();
    let slots = slots.slots();
    let lent = slots.len().min(usable);
    (&mut slots[..lent], is_full_grown || lent == usable)
}

fn price(cells: usize) -> i32 {
    cells.saturating_sub(FREE_CELLS) as i32
}
