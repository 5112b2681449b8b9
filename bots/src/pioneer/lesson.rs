//! What `bots/train` needs to train the network. No part of the stable interface.

use explorandum_core::{Observation, Offset};

use super::Pioneer;
use super::clues::Clues;
use super::frame::sixteenths;
pub use super::network::{
    BLOCK_CLUES, BLOCK_UNITS, CELL_CLUES, CELL_UNITS, GAME_CLUES, ONE, OUTPUTS, WEIGHT_BITS,
};
pub use super::odds::FADED;
use super::rivals::length;
use crate::memory::Pool;
use crate::search::Slots;

/// A cell that the network would be asked about. Distances are in sixteenths of a chart cell.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Question {
    pub game: [i16; GAME_CLUES],
    pub block: [i16; BLOCK_CLUES],
    pub cell: [i16; CELL_CLUES],
    /// From her arrival point.
    pub place: Offset,
    /// About when she could be there.
    pub hour: u32,
    /// The distances that are open to question.
    pub distances: [u8; 2],
    pub stride: u32,
}

impl Question {
    /// A distance from its square in cells, or `u8::MAX` for `u32::MAX`.
    pub fn distance(&self, squared: u32) -> u8 {
        if squared == u32::MAX { u8::MAX } else { sixteenths(squared, self.stride as i32) }
    }
}

impl<P: Pool, S: Slots, W: AsMut<[u8]>> Pioneer<P, S, W> {
    #[doc(hidden)]
    pub fn with_weights(self, weights: &'static [i16]) -> Self {
        Self { weights, ..self }
    }

    /// Takes in another bot's turn, and asks about `count` cells, mostly near ones.
    #[doc(hidden)]
    pub fn look_on(
        &mut self,
        observation: &Observation<'_>,
        count: usize,
        mut ask: impl FnMut(Question),
    ) {
        self.take_in(observation);
        if count == 0 {
            return;
        }
        let Self { navigator, workspace, effort, weights, game } = self;
        let mut dice = game.dice.clone();
        let storage = &mut workspace.as_mut();
        let chart = game.chart(observation, navigator.memory(), *effort, storage);
        let frame = chart.frame;
        let situation = game.situation(observation, weights);
        let [beaten] = frame.layers(storage);
        let clues = Clues::new(&chart, &situation, beaten, storage);
        let half = frame.side as u32 / 2;
        let game = clues.game();
        let questions = (0..20 * count).filter_map(|_| {
            let reach = 1 + dice.roll(half);
            let [x, y] = [(); 2].map(|()| (half - reach + dice.roll(2 * reach + 1)) as i32);
            let place = Offset::new(x, y);
            let at = frame.index(place).filter(|_| frame.is_in_reach(place))?;
            let (stand, least) = clues.survey.stand(place, at)?;
            (least < clues.beaten(at).min(chart.nearest[at])).then(|| Question {
                game,
                block: clues.block(frame.block(stand)),
                cell: clues.cell(place, at, stand, least),
                place: frame.cell(place),
                hour: situation.now + 2 * length(frame.cell(stand) - situation.here),
                distances: [least, frame.farthest.min(clues.beaten(at) - 1)],
                stride: frame.stride as u32,
            })
        });
        questions.take(count).for_each(&mut ask);
    }
}
