//! `pioneer` with some of its numbers changed, or with something kept from it.

use explorandum_bots::lesson::{CELL_CLUES, CELL_UNITS, OUTPUTS, Tuning, WEIGHT_BITS};
use explorandum_bots::{Bot, Effort, Notes};
use explorandum_core::*;

use crate::field::{Candidate, pioneer};
use crate::{EFFORT, twin};

/// Weights by which every sighting is kept for sure.
static CAREFREE: [i16; twin::WEIGHTS] = {
    let (mut weights, outputs) = ([0; _], twin::WEIGHTS - CELL_UNITS * OUTPUTS);
    weights[outputs - CELL_CLUES * CELL_UNITS] = 8 << WEIGHT_BITS;
    let one = 1 << WEIGHT_BITS;
    (weights[outputs], weights[outputs + 1], weights[outputs + 2]) = (one, one, one);
    weights
};

pub(crate) struct Variant {
    bot: Candidate,
    sees_rivals: bool,
    /// How many it is told there are, whatever the truth.
    players: Option<usize>,
    /// And how long it is told the game is.
    hours: Option<Hour>,
}

impl Variant {
    /// From a list such as `boredom=0,effort=3`.
    pub(crate) fn new(changes: &str) -> Self {
        let mut effort = EFFORT;
        let mut tuning = Tuning::TUNED;
        let mut sees_rivals = true;
        let mut players = None;
        let mut hours = None;
        for change in changes.split_terminator(',') {
            let (key, value) = change.split_once('=').expect("NAME=VALUE");
            match (key, value.parse().expect("a whole number")) {
                ("effort", level) => effort = Effort::new(level).expect("an effort from 1 to 5"),
                ("odds", 0) => tuning.weights = &CAREFREE,
                ("rivals", 0) => sees_rivals = false,
                ("players", count) => players = Some(count as usize),
                ("hours", count) => hours = Some(Hour(count)),
                (_, value) => {
                    let knob = tuning.knobs().find(|(name, _)| *name == key);
                    *knob.unwrap_or_else(|| panic!("there is no number called {key}")).1 = value;
                }
            }
        }
        let mut bot = pioneer(effort);
        bot.retune(tuning);
        Self { bot, sees_rivals, players, hours }
    }
}

impl Bot for Variant {
    fn begin(&mut self, briefing: &Briefing) {
        let mut briefing = *briefing;
        briefing.players = self.players.unwrap_or(briefing.players);
        briefing.hours = self.hours.unwrap_or(briefing.hours);
        self.bot.begin(&briefing);
    }

    fn turn(&mut self, observation: &Observation<'_>, notes: &mut dyn Notes) -> Action {
        let Observation { hour, position, around, view, others, .. } = *observation;
        let others = if self.sees_rivals { others } else { Others::from_slice(&[]) };
        self.bot.turn(&Observation::new(hour, position, around, view, others), notes)
    }
}
