//! Makes one plan: shares out the workspace, and runs the search.

use super::beam::{Beam, Path, Plan, RING};
use super::chart::Chart;
use super::context::Context;
use super::effort::Effort;
use super::evaluator::Evaluator;
use super::frame::SMALL_RADIUS;
use super::network::Weights;
use super::values::Values;
use super::views::{self, Views};
use crate::memory::{Memory, Pool};

/// Lazy evaluation must leave this many bytes for the cache of views.
const MIN_CACHE: usize = 8 * views::MAX_BYTES;

/// A plan, and how its score compares with walking over new ground, in 256ths.
pub(super) struct RatedPlan {
    pub(super) plan: Plan,
    pub(super) relative_yield: u32,
}

pub(super) struct Planner<'a, P> {
    pub(super) chart: &'a Chart<'a>,
    pub(super) context: &'a Context<'a>,
    pub(super) memory: &'a Memory<P>,
    pub(super) effort: Effort,
    pub(super) weights: &'a Weights,
    pub(super) last_path: Path,
}

impl<'a, P: Pool> Planner<'a, P> {
    pub(super) fn plan(&self, mut storage: &'a mut [u8]) -> RatedPlan {
        let Self { chart, context, weights, .. } = *self;
        let frame = &chart.frame;
        let mut values = Values::new(frame, chart.nearest, &mut storage);
        // The search looks at only some cells, so they are best evaluated as it comes to them.
        // Where both do not fit in the workspace, the evaluator has to finish first.
        let scratch_len = Evaluator::bytes_needed(frame);
        let (new_land, evaluator) =
            if storage.len() >= scratch_len + self.coverage_len() + MIN_CACHE {
                let (scratch, rest) = storage.split_at_mut(scratch_len);
                storage = rest;
                let mut evaluator = Evaluator::new(chart, context, weights, scratch);
                (evaluator.new_land(), Some(evaluator))
            } else {
                let mut evaluator = Evaluator::new(chart, context, weights, storage);
                let places = frame.places().enumerate();
                places.for_each(|(at, place)| values.set(at, evaluator.curve(place, at)));
                (evaluator.new_land(), None)
            };
        let plan = match frame.radius {
            ..=SMALL_RADIUS => self.search::<8>(values, evaluator, storage),
            4..=7 => self.search::<16>(values, evaluator, storage),
            _ => self.search::<32>(values, evaluator, storage),
        };
        // A step over new land sees one cell at each distance to either side.
        let across = (-frame.radius..=frame.radius)
            .map(|side| u32::from(new_land.worth(16 * side.unsigned_abs() as u8)));
        let fresh = across.sum::<u32>() * 16 * (frame.hours / 2) / frame.stride as u32;
        RatedPlan {
            plan,
            relative_yield: (u64::from(plan.score) * 256 / u64::from(fresh.max(1))) as u32,
        }
    }

    fn coverage_len(&self) -> usize {
        RING * self.effort.width() * self.chart.frame.layer_len()
    }

    #[inline(never)]
    fn search<const PITCH: usize>(
        &self,
        values: Values<'a>,
        evaluator: Option<Evaluator<'a>>,
        storage: &'a mut [u8],
    ) -> Plan {
        let Self { chart, context, memory, effort, last_path, .. } = *self;
        let frame = &chart.frame;
        let (coverage, cache) = storage.split_at_mut(self.coverage_len());
        let mut views =
            Views::<_, PITCH>::new(chart, memory, context.here, values, evaluator, cache);
        let plans = &mut [[Plan::default(); _]; _];
        let mut beam = Beam::new(effort.width(), plans, coverage, frame.layer_len());
        beam.search(&mut views, last_path, frame.hours, effort.horizon(frame.range))
    }
}
