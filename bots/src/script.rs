use explorandum_core::{Action, Briefing, Observation};

use crate::{Bot, Notes};

/// A bot that makes a fixed list of moves, open or not, and retires after the last.
#[derive(Clone, Debug)]
pub struct Script<M> {
    moves: M,
    made: usize,
}

impl<M: AsRef<[Action]>> Script<M> {
    /// A bot that makes these moves in every game.
    pub const fn new(moves: M) -> Self {
        Self { moves, made: 0 }
    }
}

impl<M: AsRef<[Action]>> Bot for Script<M> {
    fn begin(&mut self, _: &Briefing) {
        self.made = 0;
    }

    fn turn(&mut self, _: &Observation<'_>, _: &mut dyn Notes) -> Action {
        let next = self.moves.as_ref().get(self.made).copied();
        self.made += 1;
        next.unwrap_or(Action::Retire)
    }
}
