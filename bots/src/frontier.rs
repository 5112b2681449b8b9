use explorandum_core::{Action, Briefing, Direction, Mark, Observation, Offset, Range, Terrain};

use crate::memory::{Memory, Pool, Tile};
use crate::navigator::band::{Band, Counts};
use crate::navigator::goal::{Goal, MAX_REACH, each_direction};
use crate::navigator::window::Window;
use crate::search::Slots;
use crate::simd::HAS_SIMD;
use crate::{Bot, Navigator, Notes, Sought};

/// A bot that walks to the nearest place that shows it something new.
///
/// When it has seen all it can, it goes back over the land that it saw from furthest, in ever
/// closer lanes. It retires when it has stood on every cell.
#[derive(Clone, Debug)]
pub struct Frontier<P, S> {
    pub(crate) navigator: Navigator<P, S>,
    goal: FrontierGoal,
}

/// The goal that [`Frontier`] searches for: cells that would show something new.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FrontierGoal {
    /// How many steps sight reaches, straight and diagonally.
    reach: [i32; 2],
    /// Land counts as done once seen from this `x² + y²` or nearer.
    near_enough: u32,
    /// Whether `near_enough` is still the whole range, so that all seen land is done.
    is_first_look: bool,
}

impl FrontierGoal {
    pub(crate) fn new(range: Range) -> Self {
        let diagonal = (range.squared() / 2).isqrt();
        let reach = [range.radius() as i32, diagonal as i32];
        Self { reach, near_enough: range.squared(), is_first_look: true }
    }

    pub(crate) fn look_closer(&mut self) {
        self.near_enough /= 4;
        self.is_first_look = false;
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

const UNSEEN: usize = 1;
const NO_MOUNTAIN: usize = 2;
const UNWALKED: usize = 3;
const FAR: usize = 4;

impl<P: Pool> Goal<P, 5> for FrontierGoal {
    fn worth(&self, memory: &Memory<P>, cell: Offset) -> u32 {
        let known = memory.get(cell);
        if known.is_walked() {
            return 0;
        }
        u32::from(!known.is_within(self.near_enough))
            + Direction::ALL.iter().map(|&to| self.unseen_along(memory, cell, to)).sum::<u32>()
    }

    fn reach(&self) -> u32 {
        self.reach[0] as u32
    }

    #[inline(always)]
    fn planes(&self, tile: &Tile) -> [u64; 5] {
        let planes = tile.planes();
        let near = if self.is_first_look { planes.seen } else { tile.within(self.near_enough) };
        [planes.land, !planes.seen, !planes.mountains, !planes.walked, !near]
    }

    #[inline]
    fn candidates(&self, tile: &Tile) -> u64 {
        !tile.planes().walked
    }

    #[inline(always)]
    fn worths<B: Band, const ROWS: usize>(
        &self,
        window: &Window<B, ROWS, 5>,
        row: usize,
    ) -> Option<Counts<B>> {
        let [straight, diagonal] = self.reach.map(|reach| reach.clamp(0, MAX_REACH as i32));
        let reach = |to: Direction| if to.hours() == 2 { straight } else { diagonal };
        let at = |plane, to: Direction, steps: i32| {
            window.band(plane, row, Offset::new(to.offset().x * steps, to.offset().y * steps))
        };
        let mut worths = Counts::new(window.band(FAR, row, Offset::ZERO));
        // For each direction, the cells whose line of sight still counts.
        let mut lines = each_direction!(to => at(UNSEEN, to, reach(to)) | at(UNSEEN, to, 1));
        for steps in 1..straight + 1 {
            if steps == diagonal + 1 {
                lines.iter_mut().skip(1).step_by(2).for_each(|line| *line = B::zeroed());
            }
            worths.add(each_direction!(to => lines[to as usize] & at(UNSEEN, to, steps)));
            lines = each_direction!(to => lines[to as usize] & at(NO_MOUNTAIN, to, steps));
        }
        Some(worths.only(window.band(UNWALKED, row, Offset::ZERO)))
    }
}

impl<P: Pool, S: Slots> Frontier<P, S> {
    /// Creates the bot, with tiles for its [`Memory`] and slots for its searches.
    pub fn new(pool: P, slots: S) -> Self {
        Self { navigator: Navigator::new(pool, slots), goal: FrontierGoal::new(Range::MAX) }
    }

    /// Chooses a move. The navigator must already have observed `observation`.
    pub(crate) fn explore(
        &mut self,
        observation: &Observation<'_>,
        notes: &mut dyn Notes,
    ) -> Action {
        while self.navigator.destination().is_none() {
            let goal = self.goal;
            let sought = match HAS_SIMD && goal.reach[0] > MAX_REACH as i32 {
                true => self.navigator.seek(u32::MAX, |memory, cell| goal.worth(memory, cell)),
                false => self.navigator.seek_goal(u32::MAX, &goal),
            };
            match sought {
                Sought::Found(cell) if (cell - observation.position).steps() > 2 => {
                    notes.mark(Mark::new(cell, None));
                }
                Sought::Found(_) => {}
                Sought::Nowhere | Sought::TooFar if goal.near_enough > 0 => {
                    self.goal.look_closer();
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

impl<P: Pool, S: Slots> Bot for Frontier<P, S> {
    fn begin(&mut self, briefing: &Briefing) {
        self.navigator.begin(briefing);
        self.goal = FrontierGoal::new(briefing.range);
    }

    fn turn(&mut self, observation: &Observation<'_>, notes: &mut dyn Notes) -> Action {
        self.navigator.observe(observation);
        self.explore(observation, notes)
    }
}
