use explorandum_core::{Action, Briefing, Direction, Observation};

use crate::rng::SeededRng;
use crate::{Bot, Notes};

/// A bot that takes a random open step.
#[derive(Clone, Debug)]
pub struct Random(SeededRng);

impl Default for Random {
    fn default() -> Self {
        Self(SeededRng::new(0))
    }
}

impl Bot for Random {
    fn begin(&mut self, briefing: &Briefing) {
        self.0 = SeededRng::new(briefing.seed);
    }

    #[inline]
    fn turn(&mut self, observation: &Observation<'_>, _: &mut dyn Notes) -> Action {
        // A first guess is nearly always open, and costs less than counting the open directions.
        let guess = Direction::N.turned(self.0.below(8) as i32);
        if observation.around.is_open(guess) {
            return Action::Step(guess);
        }
        self.0.choose(observation.around.open()).map_or(Action::Retire, Action::Step)
    }
}
