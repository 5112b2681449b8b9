//! How far each cell of the chart is from land, and from where rivals have been or are predicted.

use explorandum_core::Offset;

use super::chart::Chart;
use super::context::Context;
use super::extrapolate::predicted_steps;
use super::frame::{self, Frame, sixteenths};
use super::transform::{self, FAR, SOURCE, Way};

/// Added to a predicted step's number if it is still to be taken.
pub(super) const IN_FUTURE: u8 = 128;

pub(super) struct Distances<'a> {
    chart: &'a Chart<'a>,
    to_land: &'a [Way],
    to_footprint: &'a [Way],
    to_predicted: &'a [Way],
    /// For a predicted step, how many came before it.
    steps: &'a [[u8; 1]],
}

/// How a cell could still be won.
#[derive(Clone, Copy)]
pub(super) struct Site {
    /// The nearest place to see it from.
    pub(super) stand: Offset,
    /// The distance from there.
    pub(super) least: u8,
    /// The nearest that a rival was seen to come to the cell.
    pub(super) beaten: u8,
}

impl<'a> Distances<'a> {
    pub(super) fn bytes_needed(frame: &Frame) -> usize {
        (3 * size_of::<Way>() + 1) * frame.area()
    }

    pub(super) fn new(
        chart: &'a Chart<'a>,
        context: &Context<'_>,
        storage: &mut &'a mut [u8],
    ) -> Self {
        let frame = chart.frame;
        let reach = frame.radius + 1;
        let [to_land, to_footprint, to_predicted] =
            [(); 3].map(|()| frame::take(storage, frame.area()));
        let steps = frame::take(storage, frame.area());
        for (way, is_land) in to_land.iter_mut().zip(chart.land()) {
            *way = if is_land { SOURCE } else { FAR };
        }
        transform::spread_ways(to_land, frame.side, reach);

        to_footprint.as_flattened_mut().fill(FAR[0]);
        let footprints = context.rivals.footprints();
        footprints
            .filter_map(|cell| frame.index(frame.locate(cell)))
            .for_each(|at| to_footprint[at] = SOURCE);

        to_predicted.as_flattened_mut().fill(FAR[0]);
        for trail in context.rivals.trails() {
            let future_flag = if trail.is_future { IN_FUTURE } else { 0 };
            for (at, step) in predicted_steps(chart, trail, context) {
                let at = usize::from(at);
                if to_predicted[at] == FAR || [step + future_flag] < steps[at] {
                    (to_predicted[at], steps[at]) = (SOURCE, [step + future_flag]);
                }
            }
        }
        if context.rivals.stats.sightings > 0 {
            for ways in [&mut *to_footprint, &mut *to_predicted] {
                transform::spread_ways(ways, frame.side, reach);
            }
        }
        Self { chart, to_land, to_footprint, to_predicted, steps }
    }

    /// Returns `None` if no plan can see the cell from nearer than it has been seen.
    #[inline(always)]
    pub(super) fn site(&self, place: Offset, at: usize) -> Option<Site> {
        let frame = &self.chart.frame;
        let way = Some(self.to_land[at]).filter(|&way| way != FAR && frame.is_in_reach(place))?;
        // On a coarse chart the true shore is somewhere short of the nearest charted land.
        let least = length(way).saturating_sub(if frame.stride > 1 { 8 } else { 0 });
        let beaten = length(self.to_footprint[at]);
        (least <= frame.farthest && least < beaten.min(self.chart.nearest[at])).then(|| Site {
            stand: place + transform::offset(way),
            least,
            beaten,
        })
    }

    /// The distance to the nearest predicted step, and its number.
    #[inline]
    pub(super) fn predicted(&self, place: Offset, at: usize) -> Option<(u8, u8)> {
        let way = Some(self.to_predicted[at]).filter(|&way| way != FAR)?;
        let [step] = self.steps[self.chart.frame.index(place + transform::offset(way))?];
        Some((length(way), step))
    }
}

#[inline]
fn length(way: Way) -> u8 {
    match way {
        FAR => u8::MAX,
        SOURCE => 0,
        _ => sixteenths(transform::squared(way), 1),
    }
}
