//! Samples of the inputs to [`Pioneer`]'s neural network, and a way to give it other weights.
//! `bots/train` trains the network with these. The sizes and meanings of the features belong to one
//! release's network, so retrain your weights after an upgrade.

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
pub struct Query {
    /// The features of the whole game.
    pub game: [i16; GAME_FEATURES],
    /// The features of the block from which the cell can best be seen.
    pub block: [i16; BLOCK_FEATURES],
    /// The features of the cell.
    pub cell: [i16; CELL_FEATURES],
    /// The cell, relative to the arrival point.
    pub place: Offset,
    /// The approximate hour at which the explorer could be there.
    pub hour: u32,
    /// The least and greatest distances from which the cell could still be won.
    pub distances: [u8; 2],
    /// The side of a chart cell, in cells.
    pub stride: u32,
}

impl Query {
    /// Converts a squared distance in cells to this query's units. `u32::MAX` becomes `u8::MAX`.
    pub fn distance(&self, squared: u32) -> u8 {
        if squared == u32::MAX { u8::MAX } else { sixteenths(squared, self.stride as i32) }
    }
}

impl<P: Pool, S: Slots, W: AsMut<[u8]>> Pioneer<P, S, W> {
    /// Replaces the network's built-in weights.
    #[must_use]
    pub fn with_weights(mut self, weights: &'static Weights) -> Self {
        self.weights = weights;
        self
    }

    /// Observes another bot's turn, and calls `ask` for up to `count` random cells, mostly near
    /// ones.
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
        let mut rng = self.rng();
        self.with_chart(observation, |chart, context, _, storage| {
            let frame = chart.frame;
            let features = Features::new(chart, context, &mut &mut *storage);
            let half = frame.side as u32 / 2;
            let game = features.game();
            let queries = (0..20 * count).filter_map(|_| {
                let reach = 1 + rng.below(half);
                let [x, y] = [(); 2].map(|()| (half - reach + rng.below(2 * reach + 1)) as i32);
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
