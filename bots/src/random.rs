use explorandum_core::{Action, Briefing, Direction, Observation};

use crate::dice::Dice;
use crate::{Bot, Notes};

/// Takes any open step, each as likely as the others.
#[derive(Clone, Debug)]
pub struct Random(Dice);

impl Default for Random {
    fn default() -> Self {
        Self(Dice::new(0))
    }
}

impl Bot for Random {
    fn begin(&mut self, briefing: &Briefing) {
        self.0 = Dice::new(briefing.seed);
    }

    #[inline]
    fn turn(&mut self, observation: &Observation<'_>, _: &mut dyn Notes) -> Action {
        // A first guess is nearly always open, and costs less than counting the ways.
        let guess = Direction::N.turned(self.0.roll(8) as i32);
        if observation.around.is_open(guess) {
            return Action::Step(guess);
        }
        self.0.choose(observation.around.open()).map_or(Action::Retire, Action::Step)
    }
}
