//! Extrapolates a rival's track: straight ahead inland, and round the bends of a shore that it
//! follows.

use explorandum_core::{Direction, Offset};

use super::chart::Chart;
use super::context::Context;
use super::rivals::{Trail, length};

const INLAND_STEPS: u32 = 16;
const SHORE_STEPS: u32 = 60;

/// The chart cells that a rival has probably walked, or will before the explorer can get there,
/// each with the number of its step.
pub(super) fn predicted_steps(
    chart: &Chart<'_>,
    trail: Trail,
    context: &Context<'_>,
) -> heapless::Vec<(u16, u8), { SHORE_STEPS as usize }> {
    let frame = chart.frame;
    let land = |place: Offset| frame.index(place).filter(|&at| chart.may_be_land(at));
    let is_on_shore = |place| land(place).is_some() && chart.is_on_shore(place);
    let mut place = frame.locate(trail.end);
    let mut steps = heapless::Vec::new();
    let Some(mut heading) =
        heading(trail.end - trail.from).filter(|_| frame.index(place).is_some())
    else {
        return steps;
    };
    let follows_shore = is_on_shore(place) && is_on_shore(frame.locate(trail.from));
    let had_time = if trail.is_future { u32::MAX } else { trail.hour / 2 };
    let predicted = had_time.min(if follows_shore { SHORE_STEPS } else { INLAND_STEPS });
    let mut hour = trail.hour;
    for step in 0..predicted / frame.stride as u32 {
        let mut ways = [0, 1, -1, 2, -2].map(|turn| heading.turned(turn)).into_iter();
        let Some(way) = ways.find(|way| match follows_shore {
            true => is_on_shore(place + way.offset()),
            false => land(place + way.offset()).is_some(),
        }) else {
            break;
        };
        (place, heading) = (place + way.offset(), way);
        hour = hour.saturating_add(way.hours() * frame.stride as u32);
        let own_arrival = context.now.saturating_add(2 * length(frame.cell(place) - context.here));
        if !trail.is_future || hour < own_arrival {
            steps.extend(frame.index(place).map(|at| (at as u16, step as u8)));
        }
    }
    steps
}

/// The direction nearest to an offset.
fn heading(way: Offset) -> Option<Direction> {
    let part = |along: i32, across: i32| {
        if along.unsigned_abs() > across.unsigned_abs() / 2 { along.signum() } else { 0 }
    };
    Direction::from_offset(Offset::new(part(way.x, way.y), part(way.y, way.x)))
}
