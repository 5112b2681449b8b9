use explorandum_core::{Action, Briefing, Direction, Mark, Observation, Offset, Range, Terrain};

use crate::memory::{Memory, Pool};
use crate::search::Slot;
use crate::{Bot, Navigator, Notes, Sought};

/// Walks to the nearest place that shows it something new.
///
/// When it has seen all it can, it goes back over the land that it saw from furthest, in ever
/// closer lanes. It retires when it has stood on every cell.
#[derive(Clone, Debug)]
pub struct Frontier<P, S> {
    pub(crate) navigator: Navigator<P, S>,
    outlook: Outlook,
}

/// What makes a place worth going to.
#[derive(Clone, Copy, Debug)]
struct Outlook {
    /// How many steps sight reaches, straight and diagonally.
    reach: [i32; 2],
    /// Land counts as done once seen from this `x² + y²` or nearer.
    near_enough: u32,
}

impl Outlook {
    fn new(range: Range) -> Self {
        let diagonal = (range.squared() / 2).isqrt();
        Self { reach: [range.radius() as i32, diagonal as i32], near_enough: range.squared() }
    }

    fn worth(self, memory: &Memory<impl Pool>, cell: Offset) -> u32 {
        let known = memory.get(cell);
        if known.is_walked() {
            return 0;
        }
        let is_far = known.nearest_squared().is_none_or(|squared| squared > self.near_enough);
        u32::from(is_far)
            + Direction::ALL.map(|to| self.unseen_along(memory, cell, to)).iter().sum::<u32>()
    }

    /// The unseen cells on one line of sight, up to the first known mountain.
    fn unseen_along(self, memory: &Memory<impl Pool>, from: Offset, direction: Direction) -> u32 {
        let step = direction.offset();
        let reach = self.reach[usize::from(step.length_squared() > 1)];
        let at = |steps: i32| memory.get(from + Offset::new(step.x * steps, step.y * steps));
        if reach == 0 || (at(reach).is_seen() && at(1).is_seen()) {
            return 0;
        }
        let mut unseen = 0;
        for known in (1..=reach).map(at) {
            unseen += u32::from(!known.is_seen());
            if known.terrain() == Some(Terrain::Mountain) {
                break;
            }
        }
        unseen
    }
}

impl<P: Pool, S: AsMut<[Slot]>> Frontier<P, S> {
    /// The bot, with tiles for its [`Memory`] and slots for its searches.
    pub fn new(pool: P, slots: S) -> Self {
        Self { navigator: Navigator::new(pool, slots), outlook: Outlook::new(Range::MAX) }
    }

    /// The move, once the navigator has taken in `observation`.
    pub(crate) fn explore(
        &mut self,
        observation: &Observation<'_>,
        notes: &mut dyn Notes,
    ) -> Action {
        while self.navigator.destination().is_none() {
            let outlook = self.outlook;
            match self.navigator.seek(u32::MAX, |memory, cell| outlook.worth(memory, cell)) {
                Sought::Found(cell) if (cell - observation.position).steps() > 2 => {
                    notes.mark(Mark::new(cell, None));
                }
                Sought::Found(_) => {}
                Sought::Nowhere | Sought::TooFar if outlook.near_enough > 0 => {
                    self.outlook.near_enough /= 4;
                    notes.note(format_args!("nothing new nearby; taking a closer look"));
                }
                Sought::Nowhere if !self.navigator.memory().has_forgotten() => {
                    return Action::Retire;
                }
                Sought::Nowhere | Sought::TooFar => {
                    self.navigator.roam();
                    break;
                }
            }
        }
        self.navigator.step(observation)
    }
}

impl<P: Pool, S: AsMut<[Slot]>> Bot for Frontier<P, S> {
    fn begin(&mut self, briefing: &Briefing) {
        self.navigator.begin(briefing);
        self.outlook = Outlook::new(briefing.range);
    }

    fn turn(&mut self, observation: &Observation<'_>, notes: &mut dyn Notes) -> Action {
        self.navigator.observe(observation);
        self.explore(observation, notes)
    }
}
