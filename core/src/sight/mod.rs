//! What can be seen from where.
//!
//! The cells around an explorer are cut into tiles of 8 × 8, one word each. For every pair of
//! tiles, the table holds the mask of cells in one that each mountain in the other hides. A look
//! goes outward tile by tile and clears those masks from the disc. To stop early in closed
//! country, near mountains also shut whole sectors of the circle, and a tile whose sectors are all
//! shut is never loaded. A host gets the same answer from the larger tables of `near` and `far`.

/// A `for` loop over `from..to` that a `const fn` may use.
macro_rules! each {
    ($index:ident in $from:expr, $to:expr => $body:block) => {
        let mut next = $from;
        while next < $to {
            let $index = next;
            next += 1;
            $body
        }
    };
}

mod available;
mod build;
mod far;
mod look;
mod near;
mod records;
mod rule;
mod stored;
mod visible;
mod window;

use core::fmt;

use build::Plan;
pub(crate) use records::Tile;
use records::{ShadowRecord, ShutterRecord, StrengthRecord, TileRecord};
pub use stored::StoredTableError;
pub use visible::Visible;
pub(crate) use window::Window;

use crate::bits::IS_HOST;
use crate::{Distance, Map, Offset, Position, Range, StorageError};

/// Precomputed shadows and distances for one range. One table serves any number of maps and games.
///
/// [`sight_table!`](crate::sight_table) makes one at compile time, so that it lives in flash.
/// [`build`](Self::build) makes one at run time, and [`from_stored`](Self::from_stored) borrows one
/// that another program built.
#[derive(Clone, Copy)]
pub struct SightTable<'a> {
    range: Range,
    window: Window,
    tiles: &'a [TileRecord],
    shadows: &'a [ShadowRecord],
    /// For the first few of `tiles`.
    shutters: &'a [ShutterRecord],
    /// By slot.
    strengths: &'a [StrengthRecord],
    /// `x² + y²` by the rank of the distance.
    squares: &'a [u64],
    /// A chip has none, and so does not copy it.
    host: [HostTables<'a>; IS_HOST as usize],
}

#[derive(Clone, Copy)]
struct HostTables<'a> {
    /// Which cells are in range in the nine tiles in the middle, in reading order.
    near_discs: [u64; far::NEAR_TILES],
    fans: &'a [far::FanRecord],
    /// For the far tiles, and then for the fans.
    index: &'a [far::IndexRecord],
}

/// A [`SightTable<'static>`](SightTable) for a constant [`Range`], built at compile time.
///
/// ```
/// use explorandum_core::{Range, SightTable, sight_table};
///
/// static SIGHT: SightTable = sight_table!(Range::whole(3).unwrap());
/// assert_eq!(SIGHT.range().radius(), 3);
/// ```
#[macro_export]
macro_rules! sight_table {
    ($range:expr) => {{
        #[allow(long_running_const_eval)]
        const SIGHT_TABLE: $crate::SightTable<'static> = {
            const SIGHT_WORDS: &[u64; $crate::SightTable::words_needed($range)] =
                &$crate::SightTable::__words($range);
            $crate::SightTable::__over($range, SIGHT_WORDS)
        };
        SIGHT_TABLE
    }};
}

impl<'a> SightTable<'a> {
    /// The storage that [`build`](Self::build) takes.
    pub const fn words_needed(range: Range) -> usize {
        Plan::new(range).words()
    }

    /// Builds the table for `range` in `storage`.
    pub const fn build(range: Range, storage: &'a mut [u64]) -> Result<Self, StorageError> {
        let plan = Plan::new(range);
        match plan.write(storage) {
            Ok(()) => Ok(plan.read(storage)),
            Err(error) => Err(error),
        }
    }

    /// For a build script, which runs on a host and plans for a chip.
    #[doc(hidden)]
    pub const fn __words_needed_on_a_chip(range: Range) -> usize {
        Plan::new(range).words_on_a_chip()
    }

    #[doc(hidden)]
    pub const fn __words<const N: usize>(range: Range) -> [u64; N] {
        let mut words = [0; N];
        assert!(Plan::new(range).write(&mut words).is_ok());
        words
    }

    #[doc(hidden)]
    pub const fn __over(range: Range, words: &'a [u64]) -> Self {
        Plan::new(range).read(words)
    }

    /// The range that the table is for.
    #[inline]
    pub const fn range(&self) -> Range {
        self.range
    }

    /// What is visible on `map` from the cell `from`. `storage` holds the answer, and takes
    /// [`Visible::words_needed`].
    #[inline(always)]
    pub fn look<'s>(
        &self,
        map: &Map<'_>,
        from: Position,
        storage: &'s mut [u64],
    ) -> Result<Visible<'s>, StorageError> {
        let (view, scratch) = Visible::split(self.range, storage)?;
        let may_reach_far = self.fill(map, from, view, scratch);
        Ok(Visible { may_reach_far, ..Visible::new(self.window, view) })
    }

    #[inline]
    pub(crate) const fn window(&self) -> Window {
        self.window
    }

    /// The tiles that have cells in range, nearest first.
    #[inline]
    pub(crate) fn tiles(&self) -> impl Iterator<Item = Tile> + use<'a> {
        self.tiles.iter().map(Tile::unpack)
    }

    /// The strength of a claim on each cell of a tile, row by row.
    #[inline]
    pub(crate) fn strengths(&self, slot: usize) -> Option<&'a [[i16; 8]; 8]> {
        self.strengths.get(slot).map(bytemuck::must_cast_ref)
    }

    /// The strength of a claim on a cell in range.
    #[inline]
    pub(crate) fn strength(&self, offset: Offset) -> Option<i16> {
        let (slot, bit) = self.window.locate(offset)?;
        self.strengths(slot)?.as_flattened().get(bit as usize).copied()
    }

    pub(crate) fn distance_of_rank(&self, rank: usize) -> Option<Distance> {
        self.squares.get(rank).map(|&squared| Distance { squared: squared as u16 })
    }
}

impl fmt::Debug for SightTable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SightTable").field("range", &self.range).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
