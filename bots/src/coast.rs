use explorandum_core::{Action, Briefing, Direction, Observation, Offset, Terrain};

use crate::memory::{BESIDE, Memory, Pool, Tile};
use crate::navigator::band::{Band, Counts};
use crate::navigator::goal::{Goal, each_direction};
use crate::navigator::window::Window;
use crate::search::Slots;
use crate::{Bot, Frontier, Notes, Sought};

/// The longest walk to a stretch of shore that it has not yet followed.
const DETOUR_HOURS: u32 = 16;

/// A bot that follows the shore, where whoever passes first keeps the sea for good. Where no new
/// shore is near, it explores inland as [`Frontier`] does.
#[derive(Clone, Debug)]
pub struct Coast<P, S> {
    inland: Frontier<P, S>,
    is_on_shore: bool,
}

impl<P: Pool, S: Slots> Coast<P, S> {
    /// Creates the bot, with tiles for its [`Memory`] and slots for its searches.
    pub fn new(pool: P, slots: S) -> Self {
        Self { inland: Frontier::new(pool, slots), is_on_shore: false }
    }
}

/// A goal that counts the water beside a cell that the explorer has not been next to. A diagonal
/// neighbour counts as next to it, so that the explorer cuts corners.
pub(crate) struct NewShore;

const NEW_WATER: usize = 1;
const UNWALKED: usize = 2;

impl<P: Pool> Goal<P, 3> for NewShore {
    fn worth(&self, memory: &Memory<P>, cell: Offset) -> u32 {
        if memory.get(cell).is_walked() {
            return 0;
        }
        let beside = Direction::ALL.iter().map(|to| memory.get(cell + to.offset()));
        let water = beside.filter(|known| known.terrain() == Some(Terrain::Water));
        water.filter(|known| !known.is_within(BESIDE)).count() as u32
    }

    fn reach(&self) -> u32 {
        1
    }

    #[inline(always)]
    fn planes(&self, tile: &Tile) -> [u64; 3] {
        let planes = tile.planes();
        [planes.land, planes.water & !planes.beside, !planes.walked]
    }

    #[inline]
    fn candidates(&self, tile: &Tile) -> u64 {
        !tile.planes().walked
    }

    #[inline(always)]
    fn worths<B: Band, const ROWS: usize>(
        &self,
        window: &Window<B, ROWS, 3>,
        row: usize,
    ) -> Option<Counts<B>> {
        let mut worths = Counts::new(B::zeroed());
        worths.add(each_direction!(to => window.band(NEW_WATER, row, to.offset())));
        Some(worths.only(window.band(UNWALKED, row, Offset::ZERO)))
    }
}

impl<P: Pool, S: Slots> Bot for Coast<P, S> {
    fn begin(&mut self, briefing: &Briefing) {
        self.inland.begin(briefing);
        self.is_on_shore = false;
    }

    fn turn(&mut self, observation: &Observation<'_>, notes: &mut dyn Notes) -> Action {
        let navigator = &mut self.inland.navigator;
        navigator.observe(observation);
        if navigator.destination().is_none() {
            let is_on_shore =
                matches!(navigator.seek_goal(DETOUR_HOURS, &NewShore), Sought::Found(_));
            if core::mem::replace(&mut self.is_on_shore, is_on_shore) != is_on_shore {
                // Formatting a `str` would take 700 bytes of a chip's flash.
                notes.note(match is_on_shore {
                    true => format_args!("following the shore"),
                    false => format_args!("turning inland"),
                });
            }
        }
        self.inland.explore(observation, notes)
    }
}
