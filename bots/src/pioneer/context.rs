//! What a plan knows besides the chart.

use explorandum_core::{Briefing, Offset};

use super::island::IslandStats;
use super::rivals::Rivals;

pub(super) struct Context<'a> {
    pub(super) briefing: &'a Briefing,
    pub(super) here: Offset,
    pub(super) now: u32,
    pub(super) island: &'a IslandStats,
    pub(super) rivals: &'a Rivals,
    /// Cells in this direction are worth a little more, in 256ths at the chart's edge.
    pub(super) side_bias: Offset,
}
