//! What makes a cell worth going to, and which of several such cells is best.

use explorandum_core::{Direction, Offset};
use wide::{u16x8, u32x8};

use super::band::{Band, Counts};
use super::window::Window;
use crate::memory::{Memory, Pool, Tile};
use crate::search::Node;

/// Once a place is worth going to, those up to this many hours further are compared with it.
pub(super) const SLACK_HOURS: u32 = 2;

/// The furthest that [`Goal::worths`] may look from a cell.
pub(crate) const MAX_REACH: u32 = 12;
/// Up to this reach, the narrowest window will do.
pub(super) const SHORT_REACH: u32 = 4;

/// Unrolls `Direction::ALL.map`, so that each direction's shifts are compile-time constants.
macro_rules! each_direction {
    ($to:ident => $value:expr) => {
        each_direction!($to => $value; N NE E SE S SW W NW)
    };
    ($to:ident => $value:expr; $($way:ident)*) => {
        [$({
            let $to = explorandum_core::Direction::$way;
            $value
        }),*]
    };
}
pub(crate) use each_direction;

/// A cell's worth, computed one cell at a time or from `PLANES` bit planes for many at once.
pub(crate) trait Goal<P, const PLANES: usize> {
    fn worth(&self, memory: &Memory<P>, cell: Offset) -> u32;

    /// How many steps from a cell [`worths`](Self::worths) looks, up to [`MAX_REACH`].
    fn reach(&self) -> u32;

    /// The planes of a tile that [`worths`](Self::worths) reads. The first must be the land.
    fn planes(&self, tile: &Tile) -> [u64; PLANES];

    /// The cells of a tile that may be worth anything, judging by that tile alone.
    fn candidates(&self, tile: &Tile) -> u64;

    /// The [`worth`](Self::worth) of each cell in the band that starts at `row`, or `None` if
    /// planes cannot give it.
    fn worths<B: Band, const ROWS: usize>(
        &self,
        window: &Window<B, ROWS, PLANES>,
        row: usize,
    ) -> Option<Counts<B>>;
}

/// A goal from a caller's function, which can only be evaluated cell by cell.
pub(super) struct Function<F>(pub(super) F);

impl<P: Pool, F: Fn(&Memory<P>, Offset) -> u32> Goal<P, 1> for Function<F> {
    #[inline]
    fn worth(&self, memory: &Memory<P>, cell: Offset) -> u32 {
        self.0(memory, cell)
    }

    fn reach(&self) -> u32 {
        0
    }

    #[inline]
    fn planes(&self, tile: &Tile) -> [u64; 1] {
        [tile.planes().land]
    }

    #[inline]
    fn candidates(&self, _: &Tile) -> u64 {
        u64::MAX
    }

    #[inline]
    fn worths<B: Band, const ROWS: usize>(
        &self,
        _: &Window<B, ROWS, 1>,
        _: usize,
    ) -> Option<Counts<B>> {
        None
    }
}

/// A cell worth going to, packed so that the greatest is the one that the plain search prefers: by
/// merit, and then the first reached.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate(u128);

impl Candidate {
    #[inline(always)]
    pub(super) fn new((worth_per_hour, ahead): (u32, i32), hours: u32, cell: Offset) -> Self {
        let merit = u64::from(worth_per_hour) << 32 | u64::from(ahead.abs_diff(i32::MIN));
        let order = u64::from(hours) << 32 | u64::from(cell.key());
        Self(u128::from(merit) << 64 | u128::from(!order))
    }

    pub(super) fn hours(self) -> u32 {
        !(self.0 >> 32) as u32
    }

    pub(super) fn cell(self) -> Offset {
        Offset::from_key(!self.0 as u32)
    }
}

/// Which cells of the tile at `corner` are worth going to, or may be if planes cannot tell.
pub(super) fn wanted_in_tile<P: Pool, const PLANES: usize>(
    goal: &impl Goal<P, PLANES>,
    memory: &Memory<P>,
    corner: Offset,
) -> u64 {
    fn in_window<B: Band, const ROWS: usize, P: Pool, const PLANES: usize>(
        goal: &impl Goal<P, PLANES>,
        memory: &Memory<P>,
        corner: Offset,
    ) -> Option<u64> {
        let margin = B::WIDTH / 2 - 4;
        let mut window = Window::<B, ROWS, PLANES>::new();
        let corner = corner - Offset::new(margin as i32, margin as i32);
        window.fill(memory, corner, |tile| goal.planes(tile));
        let rows: [B::Row; 8] =
            (goal.worths(&window, margin)?.above_zero() >> margin as u32).into();
        Some(u64::from_le_bytes(rows.map(|row| row.into() as u8)))
    }
    let wanted = match goal.reach() {
        0 => None,
        1..=SHORT_REACH => in_window::<u16x8, 24, P, PLANES>(goal, memory, corner),
        _ => in_window::<u32x8, 40, P, PLANES>(goal, memory, corner),
    };
    wanted.unwrap_or(u64::MAX)
}

/// Ranks a cell at `way` from the explorer: by its worth per hour, and then by how far ahead it
/// lies.
#[inline]
pub(super) fn merit(worth: u32, hours: u32, way: Offset, heading: Direction) -> (u32, i32) {
    let ahead = heading.offset();
    (worth.saturating_mul(60) / hours, way.x * ahead.x + way.y * ahead.y)
}
