//! An explorer's positions between the kept hours, along the trails that the findings mark.

use std::ops::RangeInclusive;

use explorandum_engine::{Direction, PlayerReview, Seat};

use super::stream::Stream;

/// A trail of more hours than this is sampled evenly.
const MAX_PER_TRAIL: u32 = 1000;

pub(super) struct Waypoints {
    /// The hours of each marked trail, and the fewest hours between two of its waypoints.
    trails: Vec<(RangeInclusive<u32>, u32)>,
    /// The hour and cell of the latest waypoint.
    latest: (u32, usize),
    pub(super) stream: Stream,
}

impl Waypoints {
    /// A finding marks its explorer's trail over its hours, and its rival's trail up to their end.
    pub(super) fn new(seat: Seat, reviews: &[PlayerReview], step: u32) -> Self {
        let own = reviews.get(seat.index()).into_iter().flat_map(|review| &review.findings);
        let all = reviews.iter().flat_map(|review| &review.findings);
        let as_rival = all.filter(|finding| finding.rival == Some(seat));
        let shortest_move = Direction::N.hours();
        let trails = own
            .map(|finding| (finding.hours.start.0, finding.hours.end.0))
            .chain(as_rival.map(|finding| (0, finding.hours.end.0)))
            .map(|(from, to)| (from..=to, (to - from).div_ceil(MAX_PER_TRAIL).max(shortest_move)))
            .filter(|&(_, gap)| gap < step);
        Self { trails: trails.collect(), latest: (0, 0), stream: Stream::default() }
    }

    /// Records the explorer's arrival on a cell, if a trail needs it.
    pub(super) fn record(&mut self, hour: u32, cell: usize) {
        let (old_hour, old_cell) = self.latest;
        if self.trails.iter().any(|(hours, gap)| hours.contains(&hour) && hour - old_hour >= *gap) {
            self.stream.number((hour - old_hour) as usize);
            self.stream.change(old_cell, cell);
            self.latest = (hour, cell);
        }
    }
}
