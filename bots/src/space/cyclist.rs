use explorandum_core::{Action, Briefing, Direction, Mark, Observation, Offset, Position};

use super::{Board, Cycle, Estimator};
use crate::memory::{Memory, Pool};
use crate::rng::SeededRng;
use crate::search::Slots;
use crate::{Bot, Navigator, Notes, Sought};

/// How far the window reaches each way: the most that a board holds with the explorer in the
/// middle.
const REACH: i32 = (Board::SIDE - 1) / 2;
const CENTRE: Position = Position::new(REACH, REACH);

/// A bot that explores as a light cycle, going left, forward or right as an [`Estimator`] chooses.
///
/// Its board is the 31 × 31 cells around the explorer. Water, mountains and its own trail are
/// walls, and unknown cells are free. The nearest rival in sight is the opponent. When boxed in, it
/// goes to the nearest land that it has not walked, and it retires when there is none.
#[derive(Clone, Debug)]
pub struct Cyclist<P, S> {
    estimator: Estimator,
    navigator: Navigator<P, S>,
    rng: SeededRng,
    heading: Direction,
}

impl<P: Pool, S: Slots> Cyclist<P, S> {
    /// Creates the bot, with tiles for its [`Memory`] and slots for its searches.
    pub fn new(estimator: Estimator, pool: P, slots: S) -> Self {
        let navigator = Navigator::new(pool, slots);
        Self { estimator, navigator, rng: SeededRng::new(0), heading: Direction::N }
    }

    /// The estimator's step, unless the explorer is boxed in.
    fn ride(&mut self, observation: &Observation<'_>) -> Option<Direction> {
        let board = window(self.navigator.memory(), observation);
        let cycle = Cycle::new(CENTRE, self.heading);
        let opponent = nearest_rival(observation).map(|way| CENTRE + way);
        let estimates = self.estimator.estimate(&board, cycle, opponent, self.rng.below(u32::MAX));
        Some(cycle.after(estimates.choice()?).heading())
    }

    fn escape(&mut self, observation: &Observation<'_>, notes: &mut dyn Notes) -> Action {
        if self.navigator.destination().is_none() {
            let unwalked = |memory: &Memory<P>, cell| u32::from(!memory.get(cell).is_walked());
            match self.navigator.seek(u32::MAX, unwalked) {
                Sought::Found(cell) => {
                    notes.note(format_args!("boxed in; making for new land"));
                    notes.mark(Mark::new(cell, None));
                }
                Sought::Nowhere if !self.navigator.memory().has_forgotten() => {
                    return Action::Retire;
                }
                Sought::Nowhere | Sought::TooFar => self.navigator.roam(),
            }
        }
        self.navigator.step(observation)
    }
}

fn window(memory: &Memory<impl Pool>, observation: &Observation<'_>) -> Board {
    let mut board = Board::from_fn(|cell| {
        let way = cell - CENTRE;
        let known = memory.get(observation.position + way);
        let is_new_land = known.is_land() && !known.is_walked();
        way.steps() <= REACH as u32 && (is_new_land || known.terrain().is_none())
    });
    // A small memory may have had no room even for the neighbouring cells.
    for closed in Direction::ALL.into_iter().filter(|&to| !observation.around.is_open(to)) {
        board.add_wall(CENTRE + closed.offset());
    }
    board
}

fn nearest_rival(observation: &Observation<'_>) -> Option<Offset> {
    let ways = observation.others.iter().map(|rival| rival.position - observation.position);
    ways.min_by_key(|way| way.length_squared())
}

impl<P: Pool, S: Slots> Bot for Cyclist<P, S> {
    fn begin(&mut self, briefing: &Briefing) {
        self.navigator.begin(briefing);
        self.rng = SeededRng::new(briefing.seed);
        self.heading = Direction::ORTHOGONAL[self.rng.below(4) as usize];
    }

    fn turn(&mut self, observation: &Observation<'_>, notes: &mut dyn Notes) -> Action {
        self.navigator.observe(observation);
        let ridden = self.ride(observation).map(Action::Step);
        let action = ridden.unwrap_or_else(|| self.escape(observation, notes));
        if let Action::Step(step) = action {
            self.heading = step;
        }
        action
    }
}
