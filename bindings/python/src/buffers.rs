//! One explorer's latest observation, as numbers. It is made from what the protocol carries, and
//! so is the same in a game here and over a pipe.

use explorandum_engine::{Briefing, Direction, Observation, Size};

use crate::MOVES;
use crate::memory::Memory;
use crate::sight::Sight;

/// The maximum distance of an explorer from where it landed.
pub const REACH: u32 = Size::MAX_SIDE;

#[derive(Clone)]
pub struct ObservationBuffers {
    hours: u32,
    pub sight: Sight,
    pub action_mask: [i8; MOVES.len()],
    pub position: [i32; 2],
    pub time_left: [f32; 1],
    pub memory: Option<Memory>,
}

impl ObservationBuffers {
    pub fn new(radius: u32, memory_radius: u32) -> Self {
        Self {
            hours: 1,
            sight: Sight::new(radius),
            action_mask: [1; _],
            position: [0; 2],
            time_left: [1.0],
            memory: (memory_radius > 0).then(|| Memory::new(memory_radius, radius)),
        }
    }

    pub fn begin(&mut self, briefing: &Briefing) {
        self.hours = briefing.hours.0.max(1);
        self.memory.iter_mut().for_each(Memory::forget);
    }

    /// Records an observation, whose view must not be wider than the buffers' radius.
    #[inline]
    pub fn observe(&mut self, observation: &Observation<'_>) {
        let &Observation { hour, position, around, view, .. } = observation;
        self.position = [position.x, position.y];
        self.time_left = [self.hours.saturating_sub(hour.0) as f32 / self.hours as f32];
        for (open, direction) in self.action_mask.iter_mut().zip(Direction::ALL) {
            *open = around.is_open(direction).into();
        }

        self.sight.look(observation);
        if let Some(memory) = &mut self.memory {
            memory.add(position, view.cells());
        }
    }

    /// Sets the time left to 0. The protocol sends no new observation when the game ends.
    pub fn end(&mut self) {
        self.time_left = [0.0];
    }
}
