//! What makes a cell worth going to, and which of several such cells is best.

use explorandum_core::{Direction, Offset};

use super::band::{Band, Counts};
use super::window::Window;
use crate::memory::{Memory, Pool, Tile};

/// Once a place is worth going to, those up to this many hours further are weighed against it.
pub(super) const SLACK_HOURS: u32 = 2;

/// The furthest that [`Goal::worths`] may look from a cell.
pub(crate) const MAX_REACH: u32 = 12;

/// `Direction::ALL.map`, written out so that each direction's shifts are known when it is compiled.
macro_rules! each_way {
    ($to:ident => $value:expr) => {
        each_way!($to => $value; N NE E SE S SW W NW)
    };
    ($to:ident => $value:expr; $($way:ident)*) => {
        [$({
            let $to = explorandum_core::Direction::$way;
            $value
        }),*]
    };
}
pub(crate) use each_way;

/// A cell's worth, worked out one cell at a time or from `PLANES` bit planes for many at once.
pub(crate) trait Goal<P, const PLANES: usize> {
    fn worth(&self, memory: &Memory<P>, cell: Offset) -> u32;

    /// How many steps from a cell [`worths`](Self::worths) looks, up to [`MAX_REACH`].
    fn reach(&self) -> u32;

    /// The planes of a tile that [`worths`](Self::worths) reads. The first must be the land.
    fn planes(&self, tile: &Tile) -> [u64; PLANES];

    /// The [`worth`](Self::worth) of each cell in the band that starts at `row`, or `None` if
    /// planes cannot give it.
    fn worths<B: Band, const ROWS: usize>(
        &self,
        window: &Window<B, ROWS, PLANES>,
        row: usize,
    ) -> Option<Counts<B>>;
}

/// A caller's function, which can only be asked cell by cell.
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
    fn worths<B: Band, const ROWS: usize>(
        &self,
        _: &Window<B, ROWS, 1>,
        _: usize,
    ) -> Option<Counts<B>> {
        None
    }
}

/// The worth for each hour of a cell at `way` from the explorer, and then how far ahead it lies.
#[inline]
pub(super) fn merit(worth: u32, hours: u32, way: Offset, heading: Direction) -> (u32, i32) {
    let ahead = heading.offset();
    (worth.saturating_mul(60) / hours, way.x * ahead.x + way.y * ahead.y)
}
