//! What `bots/train` needs to train the network. No part of the stable interface.

use explorandum_core::{Observation, Offset};

use super::bot::Pioneer;
use super::features::Features;
use super::frame::sixteenths;
pub use super::network::{
    BLOCK_FEATURES, BLOCK_UNITS, CELL_FEATURES, CELL_UNITS, GAME_FEATURES, ONE, OUTPUTS,
    WEIGHT_BITS, Weights,
};
use super::rivals::length;
pub use super::values::FADED;
use crate::memory::Pool;
use crate::search::Slots;

/// A cell that the network would be asked about. Distances are in sixteenths of a chart cell.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Query {
    pub game: [i16; GAME_FEATURES],
    pub block: [i16; BLOCK_FEATURES],
    pub cell: [i16; CELL_FEATURES],
    /// From the arrival point.
    pub place: Offset,
    /// About when the explorer could be there.
    pub hour: u32,
    /// The distances that are open to question.
    pub distances: [u8; 2],
    pub stride: u32,
}

impl Query {
    /// A distance from its square in cells, or `u8::MAX` for `u32::MAX`.
    pub fn distance(&self, squared: u32) -> u8 {
        if squared == u32::MAX { u8::MAX } else { sixteenths(squared, self.stride as i32) }
    }
}

impl<P: Pool, S: Slots, W: AsMut<[u8]>> Pioneer<P, S, W> {
    #[doc(hidden)]
    pub fn with_weights(mut self, weights: &'static Weights) -> Self {
        self.weights = weights;
        self
    }

    /// Takes in another bot's turn, and asks about `count` cells, mostly near ones.
    #[doc(hidden)]
    pub fn sample_queries(
        &mut self,
        observation: &Observation<'_>,
        count: usize,
        mut ask: impl FnMut(Query),
    ) {
        self.observe(observation);
        if count == 0 {
            return;
        }
        let mut dice = self.dice();
        self.with_chart(observation, |chart, context, _, storage| {
            let frame = chart.frame;
            let features = Features::new(chart, context, &mut &mut *storage);
            let half = frame.side as u32 / 2;
            let game = features.game();
            let queries = (0..20 * count).filter_map(|_| {
                let reach = 1 + dice.roll(half);
                let [x, y] = [(); 2].map(|()| (half - reach + dice.roll(2 * reach + 1)) as i32);
                let place = Offset::new(x, y);
                let at = frame.index(place)?;
                let site = features.distances.site(place, at)?;
                Some(Query {
                    game,
                    block: features.block(frame.block(site.stand)),
                    cell: features.cell(place, at, site),
                    place: frame.cell(place),
                    hour: context.now + 2 * length(frame.cell(site.stand) - context.here),
                    distances: [site.least, frame.farthest.min(site.beaten - 1)],
                    stride: frame.stride as u32,
                })
            });
            queries.take(count).for_each(&mut ask);
        });
    }
}
