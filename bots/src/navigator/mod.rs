//! Memory and search, put together to walk somewhere.

pub(crate) mod band;
mod flood;
pub(crate) mod goal;
#[cfg(test)]
mod tests;
mod wave;
pub(crate) mod window;

use explorandum_core::{Action, Briefing, Direction, Observation, Offset};
use flood::Flood;
use goal::{Candidate, Function, Goal, SLACK_HOURS, merit, wanted_in_tile};
use wave::{Answer, Query};

use crate::memory::{Memory, Pool};
use crate::rng::SeededRng;
use crate::search::{self, Graph, Grid, Node, Reached, Search, Slot, Slots, hours};
use crate::simd::HAS_SIMD;

/// A longer path is planned again after this many steps, while credit is plentiful.
const ROUTE_STEPS: usize = 128;

/// The steps to come, the next one last.
type Route = heapless::Vec<Direction, ROUTE_STEPS>;

/// Large searches spend a budget of cells, the credit. No ordinary game uses up this initial
/// amount.
const INITIAL_CREDIT: i32 = 1_500_000;
const CREDIT_PER_TURN: i32 = 10;
/// A search of up to this many cells is free.
const FREE_CELLS: usize = 128;
/// With no credit left, a search uses only these few slots, and then the explorer roams a short
/// way.
const SHORT_SEEK_SLOTS: usize = 48;
const SHORT_ROAM_SLOTS: usize = Slot::needed(FREE_CELLS);

/// A path planner that remembers the island, finds the nearest place worth going to, and walks
/// there.
///
/// It plans only over land that it knows, so it never makes a blocked move. A search discovers no
/// more cells than its slots hold, which bounds the work of a move. So that the mean work does not
/// grow either, in a very long game it follows far routes to their end, and saves up between large
/// searches.
#[derive(Clone, Debug)]
pub struct Navigator<P, S> {
    memory: Memory<P>,
    slots: S,
    rng: SeededRng,
    here: Offset,
    heading: Direction,
    route: Route,
    destination: Offset,
    credit: i32,
    /// The destination's slot, while the slots still hold the whole path there.
    path_end: Option<usize>,
}

/// The result of a search for a destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sought {
    /// There is a route to this cell.
    Found(Offset),
    /// No known land that can be reached is worth going to.
    Nowhere,
    /// There is nothing within the hours allowed, or within what the slots hold.
    TooFar,
}

impl Sought {
    fn new(best: Option<Offset>, is_cut_short: bool) -> Self {
        best.map_or(if is_cut_short { Self::TooFar } else { Self::Nowhere }, Self::Found)
    }
}

impl<P: Pool, S: Slots> Navigator<P, S> {
    /// A navigator with tiles for its [`Memory`] and slots for its [`Search`].
    pub fn new(pool: P, slots: S) -> Self {
        Self {
            memory: Memory::new(pool),
            slots,
            rng: SeededRng::new(0),
            here: Offset::ZERO,
            heading: Direction::N,
            route: heapless::Vec::new(),
            destination: Offset::ZERO,
            credit: INITIAL_CREDIT,
            path_end: None,
        }
    }

    /// Forgets everything, for a new game.
    pub fn begin(&mut self, briefing: &Briefing) {
        self.memory.clear();
        self.route.clear();
        self.rng = SeededRng::new(briefing.seed);
        self.credit = INITIAL_CREDIT;
        self.here = Offset::ZERO;
        self.heading = Direction::N.turned(self.rng.below(8) as i32);
    }

    /// Records a turn. The route is dropped if the explorer is not where its last step led.
    pub fn observe(&mut self, observation: &Observation<'_>) {
        if self.here != observation.position {
            self.route.clear();
        }
        self.here = observation.position;
        self.memory.observe(observation);
        self.credit = INITIAL_CREDIT.min(self.credit + CREDIT_PER_TURN);
    }

    /// What the explorer has seen so far.
    pub fn memory(&self) -> &Memory<P> {
        &self.memory
    }

    /// Where the route leads, while any of it is left.
    pub fn destination(&self) -> Option<Offset> {
        (!self.route.is_empty()).then_some(self.destination)
    }

    /// Plans a route to the nearest other cell whose `worth` is above zero, within `max_hours`.
    /// Among cells about equally near, it prefers the highest worth per hour, and then the smallest
    /// turn. If there is no such cell, the old route is kept.
    pub fn seek(&mut self, max_hours: u32, worth: impl Fn(&Memory<P>, Offset) -> u32) -> Sought {
        self.seek_goal(max_hours, &Function(worth))
    }

    /// Does what [`seek`](Self::seek) does, for a goal that can also evaluate many cells at a time.
    #[inline]
    pub(crate) fn seek_goal<const PLANES: usize>(
        &mut self,
        max_hours: u32,
        goal: &impl Goal<P, PLANES>,
    ) -> Sought {
        self.path_end = None;
        let usable = affordable(self.slots.final_len(), self.credit, SHORT_SEEK_SLOTS);
        let quick = HAS_SIMD.then(|| self.seek_by_planes(max_hours, goal, Slot::capacity(usable)));
        let worth = |memory: &Memory<P>, cell| goal.worth(memory, cell);
        let (sought, cells_discovered) =
            quick.flatten().unwrap_or_else(|| self.seek_by_cell(max_hours, &worth, usable));
        self.credit -= price(cells_discovered);
        if let Sought::Found(cell) = sought {
            self.destination = cell;
            // A search by bands has written the route itself.
            if self.path_end.is_some() {
                self.extend_route();
            }
        }
        sought
    }

    /// Searches near by bands, and then far by tiles. It returns `None` if the memory lacks the
    /// explorer's own tile.
    #[inline]
    fn seek_by_planes<const PLANES: usize>(
        &mut self,
        max_hours: u32,
        goal: &impl Goal<P, PLANES>,
        capacity: usize,
    ) -> Option<Answer> {
        let Self { ref memory, here, heading, .. } = *self;
        let mut query = Query { memory, goal, here, heading, max_hours, capacity, empty_hours: 0 };
        let near = query.answer(&mut self.route);
        let empty_hours = query.empty_hours;
        near.or_else(|| self.seek_by_tile(empty_hours, max_hours, goal, capacity))
    }

    /// Searches by tiles. The caller knows that no cell within `empty_hours` is worth anything.
    #[inline(never)]
    fn seek_by_tile<const PLANES: usize>(
        &mut self,
        empty_hours: u32,
        max_hours: u32,
        goal: &impl Goal<P, PLANES>,
        capacity: usize,
    ) -> Option<Answer> {
        let Self { here, heading, .. } = *self;
        let mut flood = Flood::new(&mut self.memory, here, capacity)?;
        let wanted = |memory: &mut Memory<P>, tile, front: u64| {
            let corner = memory.corner(tile);
            if !memory.visit_mut(tile).is_valued
                && front & goal.candidates(memory.tile_at(tile)) != 0
            {
                let wanted = wanted_in_tile(goal, memory, corner);
                let visit = memory.visit_mut(tile);
                (visit.wanted, visit.is_valued) = (wanted, true);
            }
            memory.visit_mut(tile).wanted
        };
        let mut horizon = max_hours;
        let mut best = None;
        let mut is_cut_short = false;
        while let Some(hour) = flood.next_hour() {
            is_cut_short = hour > horizon;
            if is_cut_short {
                break;
            }
            flood.expand();
            if hour > empty_hours {
                flood.for_each_cell(wanted, |memory, cell| {
                    let worth = goal.worth(memory, cell);
                    if worth > 0 {
                        horizon = horizon.min(hour + SLACK_HOURS);
                        let merit = merit(worth, hour, cell - here, heading);
                        best = best.max(Some(Candidate::new(merit, hour, cell)));
                    }
                });
            }
        }
        let path_back = best.map(|best| flood.path_back(best.cell(), best.hours()));
        self.path_end = path_back.map(|way| search::store_path(&mut self.slots, way));
        let sought = Sought::new(best.map(Candidate::cell), is_cut_short || flood.ran_out());
        Some((sought, flood.cells_discovered()))
    }

    /// The plain search. Its `worth` is `dyn` so that a chip's flash holds one copy of it.
    fn seek_by_cell(
        &mut self,
        max_hours: u32,
        worth: &dyn Fn(&Memory<P>, Offset) -> u32,
        usable: usize,
    ) -> Answer {
        let Self { memory, slots, here, heading, .. } = self;
        let mut search = search_land(memory, *here, slots, usable);
        let mut horizon = max_hours;
        let mut best = None;
        let mut is_cut_short = false;
        for Reached { node: cell, cost } in search.by_ref() {
            is_cut_short = cost > horizon;
            if is_cut_short {
                break;
            }
            let worth = if cost > 0 { worth(memory, cell) } else { 0 };
            if worth > 0 {
                horizon = horizon.min(cost + SLACK_HOURS);
                let merit = merit(worth, cost, cell - *here, *heading);
                best = best.filter(|&(other, _)| other >= merit).or(Some((merit, cell)));
            }
        }
        let best = best.map(|(_, cell)| cell);
        self.path_end = best.and_then(|cell| search.slot_of(cell));
        (Sought::new(best, is_cut_short || search.ran_out()), search.nodes_discovered())
    }

    /// Plans a route to one of the furthest cells that a search can get to, for when nothing near
    /// is worth going to.
    pub fn roam(&mut self) {
        let usable = affordable(self.slots.final_len(), self.credit, SHORT_ROAM_SLOTS);
        let ahead = self.heading.turned(self.rng.below(5) as i32 - 2).offset();
        let quick = HAS_SIMD.then(|| self.roam_by_tile(ahead, Slot::capacity(usable)));
        let (far, cells_discovered) =
            quick.flatten().unwrap_or_else(|| self.roam_by_cell(ahead, usable));
        self.credit -= price(cells_discovered);
        self.destination = far;
        self.extend_route();
    }

    /// Returns the destination, and how many cells the search discovered.
    fn roam_by_tile(&mut self, ahead: Offset, capacity: usize) -> Option<(Offset, usize)> {
        let here = self.here;
        let mut flood = Flood::new(&mut self.memory, here, capacity)?;
        let mut far = (0, 0, here.key());
        while let Some(hour) = flood.next_hour() {
            flood.expand();
            flood.for_each_cell(
                |_, _, front| front,
                |_, cell| far = far.max((remoteness(hour, cell - here, ahead), hour, cell.key())),
            );
        }
        let (hour, cell) = (far.1, Offset::from_key(far.2));
        self.path_end = Some(search::store_path(&mut self.slots, flood.path_back(cell, hour)));
        Some((cell, flood.cells_discovered()))
    }

    fn roam_by_cell(&mut self, ahead: Offset, usable: usize) -> (Offset, usize) {
        let Self { memory, slots, here, .. } = self;
        let mut search = search_land(memory, *here, slots, usable);
        let far = search.by_ref().max_by_key(|far| remoteness(far.cost, far.node - *here, ahead));
        self.path_end = far.and_then(|far| search.slot_of(far.node));
        (far.map_or(self.destination, |far| far.node), search.nodes_discovered())
    }

    /// The next step of the route. With no route it takes any open step, or retires if there is
    /// none.
    pub fn step(&mut self, observation: &Observation<'_>) -> Action {
        let planned = self.route.pop().filter(|&step| observation.around.is_open(step));
        if planned.is_none() {
            self.route.clear();
        }
        let Some(step) = planned.or_else(|| self.rng.choose(observation.around.open())) else {
            return Action::Retire;
        };
        (self.here, self.heading) = (self.here + step.offset(), step);
        if planned.is_some() && self.route.is_empty() && self.credit < INITIAL_CREDIT / 4 {
            self.extend_route();
        }
        Action::Step(step)
    }

    /// Copies the path's next steps from the slots into the route, the first one last.
    fn extend_route(&mut self) {
        let Some(end) = self.path_end else { return };
        let path_back = search::stored_path::<Offset>(self.slots.slots(), end);
        let steps_left = path_back.clone().take_while(|&cell| cell != self.here).count();
        let mut later = self.here;
        self.route.clear();
        for (steps_to_end, cell) in path_back.take(steps_left + 1).enumerate() {
            if steps_to_end > steps_left.saturating_sub(ROUTE_STEPS) {
                let _ = Direction::from_offset(later - cell).map(|step| self.route.push(step));
            }
            later = cell;
        }
    }
}

/// How many of the `slots` a search may use with this much credit.
fn affordable(slots: usize, credit: i32, without_credit: usize) -> usize {
    if credit > 0 { slots } else { slots.min(without_credit) }
}

/// A plain search of the known land, in `usable` slots.
fn search_land<'a, P: Pool>(
    memory: &'a Memory<P>,
    source: Offset,
    storage: &'a mut impl Slots,
    usable: usize,
) -> Search<'a, impl Graph<Node = Offset>, impl FnMut(Offset, Offset) -> u32> {
    while storage.slots().len() < usable && storage.grow() {}
    let slots = storage.slots();
    let usable = usable.min(slots.len());
    let land = Grid::new(|cell| memory.get(cell).is_land());
    let mut search = Search::new(land, hours, &mut slots[..usable]);
    search.add_source(source);
    search
}

fn remoteness(hours: u32, way: Offset, ahead: Offset) -> i32 {
    hours as i32 + (way.x * ahead.x + way.y * ahead.y) / 2
}

fn price(cells: usize) -> i32 {
    cells.saturating_sub(FREE_CELLS) as i32
}
