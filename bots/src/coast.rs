use explorandum_core::{Action, Briefing, Direction, Observation, Offset, Terrain};

use crate::memory::{Memory, Pool};
use crate::search::Slot;
use crate::{Bot, Frontier, Notes, Sought};

/// The longest walk to a stretch of shore that it has not yet followed.
const DETOUR_HOURS: u32 = 16;

/// Follows the shore, where the sea goes for good to whoever passes first. Where no new shore is
/// near, it works inland as [`Frontier`] does.
#[derive(Clone, Debug)]
pub struct Coast<P, S> {
    inland: Frontier<P, S>,
    is_on_shore: bool,
}

impl<P: Pool, S: AsMut<[Slot]>> Coast<P, S> {
    /// The bot, with tiles for its [`Memory`] and slots for its searches.
    pub fn new(pool: P, slots: S) -> Self {
        Self { inland: Frontier::new(pool, slots), is_on_shore: false }
    }
}

/// The water beside a cell that she has not been next to. A diagonal neighbour counts as next to,
/// so that she cuts corners.
fn new_shore(memory: &Memory<impl Pool>, cell: Offset) -> u32 {
    if memory.get(cell).is_walked() {
        return 0;
    }
    let beside = Direction::ALL.iter().map(|to| memory.get(cell + to.offset()));
    let water = beside.filter(|known| known.terrain() == Some(Terrain::Water));
    water.filter(|known| known.nearest_squared().is_none_or(|squared| squared > 2)).count() as u32
}

impl<P: Pool, S: AsMut<[Slot]>> Bot for Coast<P, S> {
    fn begin(&mut self, briefing: &Briefing) {
        self.inland.begin(briefing);
        self.is_on_shore = false;
    }

    fn turn(&mut self, observation: &Observation<'_>, notes: &mut dyn Notes) -> Action {
        let navigator = &mut self.inland.navigator;
        navigator.observe(observation);
        if navigator.destination().is_none() {
            let is_on_shore = matches!(navigator.seek(DETOUR_HOURS, new_shore), Sought::Found(_));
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
