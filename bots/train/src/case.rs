//! One seat in one generated game, whose rivals' moves are recorded once and then repeated.

use explorandum_bots::*;
use explorandum_core::*;
use explorandum_model::mix;

use crate::field;
use crate::picker::Picker;
use crate::setting::Setting;

pub(crate) struct Case {
    setting: Setting,
    /// By seat. The candidate replaces seat 0.
    moves: Vec<Vec<Action>>,
}

pub(crate) struct Outcome {
    /// The candidate's part of the claimed cells, where 1 is an even split.
    pub(crate) share: f64,
    /// Its last estimate of its cells over their true number.
    pub(crate) optimism: f64,
}

/// Keeps the number in the latest note.
struct Estimate(f64);

impl Notes for Estimate {
    fn note(&mut self, text: std::fmt::Arguments<'_>) {
        self.0 = text.to_string().split(' ').find_map(|word| word.parse().ok()).unwrap_or(self.0);
    }

    fn mark(&mut self, _: Mark) {}
}

impl Case {
    pub(crate) fn new(seed: u64) -> Self {
        let mut picker = Picker(mix(seed));
        let setting = Setting::usual(&mut picker);
        let mut field: Vec<_> = (0..setting.players).map(|_| field::rival(&mut picker)).collect();
        let mut moves = vec![Vec::new(); setting.players];
        setting.play(field::seated(&mut field), &mut NoNotes, |seat, _, action| {
            moves[seat.index()].push(action)
        });
        Self { setting, moves }
    }

    pub(crate) fn play(&self, candidate: &mut dyn Bot) -> Outcome {
        let mut rivals: Vec<_> = self.moves[1..].iter().cloned().map(Script::new).collect();
        let bots = [candidate as &mut dyn Bot]
            .into_iter()
            .chain(rivals.iter_mut().map(|bot| bot as &mut dyn Bot));
        let mut estimate = Estimate(0.0);
        let game = self.setting.play(bots.collect(), &mut estimate, |_, _, _| {});
        let claimed: u32 = game.scores().iter().sum();
        let own = f64::from(game.scores()[0]);
        Outcome {
            share: own * self.moves.len() as f64 / f64::from(claimed),
            optimism: estimate.0 / own.max(1.0),
        }
    }
}
