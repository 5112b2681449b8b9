//! Computes a cell's curve: the network's chance of keeping the cell, times how much it counts.

use bytemuck::must_cast;
use explorandum_core::{Offset, Terrain};

use super::chart::Chart;
use super::context::Context;
use super::features::{self, Features};
use super::frame::{self, Frame};
use super::network::{CELL_FEATURES, Network, ONE, OUTPUTS, Summary, Weights};
use super::rivals::length;
use super::values::Curve;

// How much a cell counts, in 256ths. The biases favour what cannot wait.
const LAND: u32 = 145;
const WATER: u32 = 190;
const MOUNTAIN: u32 = 140;
const GUESSED_LAND: u32 = 120;
const GUESSED_WATER: u32 = 200;
/// The weight of a cell that the explorer is sure to lose, relative to one that it is sure to keep.
const CONTESTED: u32 = 420;
/// Sea far from land counts up to this much more on a crowded island, and as much less on a roomy one.
const FAR_SEA: i32 = 130;
/// With short sight and a shared start, how much more a cell counts for each step further out.
const OUTWARD_BONUS: i32 = 9;

/// An explorer without rivals keeps every cell from any distance.
const ALONE: [u8; OUTPUTS] = [128, 255, 255, 0];

pub(super) struct Evaluator<'a> {
    chart: &'a Chart<'a>,
    context: &'a Context<'a>,
    features: Features<'a>,
    network: Network<'a>,
    far_sea: i32,
    /// A block's summary is computed when one of its cells first needs it.
    summaries: &'a mut [[u8; size_of::<Summary>()]],
    is_summarised: &'a mut [[u8; 1]],
}

impl<'a> Evaluator<'a> {
    pub(super) fn bytes_needed(frame: &Frame) -> usize {
        Features::bytes_needed(frame) + frame.blocks() * (size_of::<Summary>() + 1)
    }

    pub(super) fn new(
        chart: &'a Chart<'a>,
        context: &'a Context<'a>,
        weights: &'a Weights,
        mut storage: &'a mut [u8],
    ) -> Self {
        let storage = &mut storage;
        let features = Features::new(chart, context, storage);
        let network = Network::new(weights, &features.game());
        let far_sea = FAR_SEA * i32::from(features::crowding(context)) / 256;
        let summaries = frame::take(storage, chart.frame.blocks());
        let is_summarised = frame::take(storage, chart.frame.blocks());
        is_summarised.fill([0]);
        Self { chart, context, features, network, far_sea, summaries, is_summarised }
    }

    /// What a new sighting of the cell at this place and index would add.
    pub(super) fn curve(&mut self, place: Offset, at: usize) -> Curve {
        let Some(site) = self.features.distances.site(place, at) else {
            return Curve::default();
        };
        let outputs = self.predict(site.stand, |features| features.cell(place, at, site));
        let bias = (256 + self.far_sea * i32::from(features::remoteness(site.least)) / 256) as u32;
        let weight = weight(self.chart, self.context, place, at) * bias / 256;
        Curve { least: site.least, limit: site.beaten, ..weighted_curve(outputs, weight) }
            .gain_over(self.chart.nearest[at])
    }

    /// The curve of land that is yet to be found.
    pub(super) fn new_land(&mut self) -> Curve {
        let mut unknown = [0; CELL_FEATURES];
        (unknown[0], unknown[4]) = (ONE, ONE * 3 / 4);
        let outputs = self.predict(self.chart.frame.locate(self.context.here), |_| unknown);
        weighted_curve(outputs, GUESSED_LAND)
    }

    #[inline(always)]
    fn predict(
        &mut self,
        stand: Offset,
        cell: impl FnOnce(&Features<'_>) -> [i16; CELL_FEATURES],
    ) -> [u8; OUTPUTS] {
        if self.context.briefing.players == 1 {
            return ALONE;
        }
        let block = self.chart.frame.block(stand);
        if self.is_summarised[block] == [0] {
            self.summarise(block);
        }
        self.network.predict(must_cast(self.summaries[block]), &cell(&self.features))
    }

    #[inline(never)]
    fn summarise(&mut self, block: usize) {
        self.summaries[block] = must_cast(self.network.summarise(&self.features.block(block)));
        self.is_summarised[block] = [1];
    }
}

#[inline]
fn weighted_curve(outputs: [u8; OUTPUTS], weight: u32) -> Curve {
    let [chance, if_later, lasting, slope] = outputs.map(u32::from);
    let weight = weight * (chance * 256 + (255 - chance) * CONTESTED) / (255 * 256);
    let best = (chance * weight / 256).min(255);
    let next = (best * if_later + 127) / 255;
    let floor = (next * lasting + 127) / 255;
    let [best, floor, fading, slope] = [best, floor, next - floor, slope].map(|byte| byte as u8);
    Curve { least: 0, best, floor, fading, slope, limit: u8::MAX }
}

/// How much a cell counts, in 256ths.
#[inline]
fn weight(chart: &Chart<'_>, context: &Context<'_>, place: Offset, at: usize) -> u32 {
    let Context { here, side_bias, rivals, .. } = *context;
    let kind = match (chart.terrain(at), chart.depth(at)) {
        (Terrain::Land, 0) => LAND,
        (Terrain::Water, 0) => WATER,
        (Terrain::Mountain, 0) => MOUNTAIN,
        (Terrain::Water, _) => GUESSED_WATER,
        _ => GUESSED_LAND,
    };
    // After a shared start nobody is ahead on the shore yet, so the race for it comes first.
    let can_wait = rivals.stats.at_start && chart.terrain(at) != Terrain::Water;
    let kind = if can_wait { kind / 2 } else { kind };
    let kind = kind * outward_weight(context, chart.frame.cell(place)) / 256;
    if side_bias == Offset::ZERO {
        return kind;
    }
    let way = place - chart.frame.locate(here);
    let favour = (way.x * side_bias.x + way.y * side_bias.y) / (chart.frame.side as i32 / 2);
    kind * (256 + favour).max(0) as u32 / 256
}

/// A weight, in 256ths, that favours cells further from a shared start. Explorers that land
/// together race outward, and at short range cannot see that they have fallen behind.
#[inline]
fn outward_weight(context: &Context<'_>, cell: Offset) -> u32 {
    let Context { briefing, here, rivals, .. } = *context;
    if !rivals.stats.at_start || briefing.range.radius() > 1 {
        return 256;
    }
    let further = length(cell) as i32 - length(here) as i32;
    (256 + further * OUTWARD_BONUS).clamp(64, 448) as u32
}

#[cfg(test)]
mod tests {
    use explorandum_core::{Briefing, Hour, Range, Seat};

    use super::*;
    use crate::pioneer::island::IslandStats;
    use crate::pioneer::rivals::Rivals;

    #[test]
    fn only_a_shared_start_at_short_range_favours_what_is_further_out() {
        let behind_beside_ahead = |range, is_shared| {
            let mut rivals = Rivals::default();
            rivals.stats.at_start = is_shared;
            let context = Context {
                briefing: &Briefing::new(Seat::FIRST, 2, Range::whole(range).unwrap(), Hour(99), 0),
                here: Offset::new(10, 0),
                now: 20,
                island: &IslandStats::default(),
                rivals: &rivals,
                side_bias: Offset::ZERO,
            };
            [(5, 0), (10, 1), (15, 0)].map(|(x, y)| outward_weight(&context, Offset::new(x, y)))
        };
        let [behind, beside, ahead] = behind_beside_ahead(1, true);
        assert!(behind < beside && beside < ahead, "{behind}, {beside}, {ahead}");
        assert_eq!(behind_beside_ahead(1, false), [256; 3]);
        assert_eq!(behind_beside_ahead(2, true), [256; 3]);
    }
}
