//! Each explorer's moves: the steps onto new cells, and a sum of the rest.

use super::grid::Numbering;
use super::pace::{ByPeriod, Periods};
use super::sightings::Sightings;
use super::stretch::Densest;
use crate::{Action, Game, Position, Range, Replay, Seat, Starts};

/// A step to a cell where the explorer has not stood before. Only these can claim anything. The
/// first is the landing, which takes no hours.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) position: Position,
    /// How many of the cells that it saw best from here it kept.
    pub(super) kept: u32,
    /// How many it kept from this step and all the earlier ones.
    pub(super) kept_so_far: u32,
    /// The nearest of the cells that it saw best from here and lost.
    pub(super) loss: Option<Loss>,
}

/// A cell that an explorer saw and a rival owns.
#[derive(Clone, Copy)]
pub(super) struct Loss {
    pub(super) cell: Position,
    pub(super) squared_distance: u32,
    pub(super) owner: Seat,
    /// The hour of the owner's winning claim.
    pub(super) hour: u32,
}

impl Step {
    fn new(from: u32, to: u32, position: Position) -> Self {
        Self { from, to, position, kept: 0, kept_so_far: 0, loss: None }
    }

    pub(super) fn hours(&self) -> u32 {
        self.to - self.from
    }
}

/// Moves of one kind that show nothing new.
#[derive(Clone, Default)]
pub(super) struct Idling {
    pub(super) hours: ByPeriod<u32>,
    pub(super) densest: Densest,
}

impl Idling {
    pub(super) fn total(&self) -> u32 {
        self.hours.iter().sum()
    }
}

pub(super) struct Walk {
    pub(super) steps: Vec<Step>,
    pub(super) blocked: Idling,
    pub(super) waiting: Idling,
    pub(super) known_ground: Idling,
    /// When the last move ended, and where.
    pub(super) last_hour: u32,
    pub(super) position: Position,
    pub(super) has_retired: bool,
    stood_on: Vec<u64>,
}

pub(super) fn follow(replay: &Replay) -> (Vec<Walk>, Sightings) {
    let end = replay.end();
    let map = end.map().packed();
    let cells = Numbering::new(map.size(), 1);
    let periods = Periods::of(end.hours());
    let starts = Vec::from_iter(end.explorers().iter().map(|explorer| explorer.start));
    let mut sightings = Sightings::new(end);
    let mut walks = Vec::from_iter(starts.iter().map(|&start| Walk::landing_on(start, cells)));

    // Turns and positions do not depend on the range, so the cheapest one will do.
    let blind = Range::whole(0).expect("0 is a range");
    let mut game = Game::new(end.map(), blind, end.hours(), end.seed(), Starts::Given(&starts))
        .expect("the replay has this setup");
    for action in replay.actions() {
        let Some(seat) = game.state.next_seat() else { break };
        let walk = &mut walks[seat.index()];
        let from = game.hour().0;
        sightings.record(end, seat, from, game.explorers());
        game.submit(action).expect("it is someone's turn");
        let (to, goal) = match action {
            Action::Step(way) => (from + way.hours(), Some(walk.position + way.offset())),
            Action::Wait => (from + 1, None),
            Action::Retire => {
                walk.has_retired = true;
                continue;
            }
        };
        if to > end.hours().0 {
            continue;
        }
        walk.last_hour = to;
        let place = walk.position;
        let idling = match goal {
            None => &mut walk.waiting,
            Some(goal) if !map.is_land(goal) => &mut walk.blocked,
            Some(goal) if walk.stand_on(goal, cells) => {
                walk.steps.push(Step::new(from, to, goal));
                continue;
            }
            Some(_) => &mut walk.known_ground,
        };
        idling.hours[periods.index(from)] += to - from;
        idling.densest.add(from, to, place);
    }
    (walks, sightings)
}

impl Walk {
    /// How many cells the explorer kept from steps that ended after `hour`.
    pub(super) fn kept_after(&self, hour: u32) -> u32 {
        let earlier = &self.steps[..self.steps.partition_point(|step| step.to <= hour)];
        let [all, earlier] =
            [&self.steps[..], earlier].map(|steps| steps[steps.len() - 1].kept_so_far);
        all - earlier
    }

    fn landing_on(start: Position, cells: Numbering) -> Self {
        let mut walk = Self {
            steps: vec![Step::new(0, 0, start)],
            blocked: Idling::default(),
            waiting: Idling::default(),
            known_ground: Idling::default(),
            last_hour: 0,
            position: start,
            has_retired: false,
            stood_on: vec![0; cells.area.div_ceil(64)],
        };
        walk.stand_on(start, cells);
        walk
    }

    /// Returns whether the cell is new to the explorer.
    #[inline]
    fn stand_on(&mut self, cell: Position, cells: Numbering) -> bool {
        self.position = cell;
        let index = cells.index(cell);
        let word = &mut self.stood_on[index / 64];
        let before = *word;
        *word |= 1 << (index % 64);
        *word != before
    }
}
