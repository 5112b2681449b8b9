//! What can be seen from where.
//!
//! The cells around an explorer are cut into tiles of 8 × 8, one word each. For every pair of
//! tiles, the table holds the mask of cells in one that each mountain in the other hides. A look
//! goes outward tile by tile and clears those masks from the disc. To stop early among mountains,
//! near ones also block whole sectors of the circle, and a tile whose sectors are all blocked is
//! never loaded. A host gets the same answer from the larger tables of `near` and `far`.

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

use build::TableLayout;
pub(crate) use records::Tile;
use records::{BlockerRecord, ShadowRecord, StrengthRecord, TileRecord};
pub use stored::StoredTableError;
pub use visible::Visible;
pub(crate) use window::Window;

use crate::bits::HAS_SIMD;
use crate::{Distance, Map, Offset, Position, Range, StorageError};

/// Precomputed shadows and distances for one range. One table serves any number of maps and games.
///
/// [`sight_table!`](crate::sight_table) makes one at compile time, so that it lives in flash.
/// [`build`](Self::build) makes one at run time, and [`from_stored`](Self::from_stored) borrows one
/// that another program built.
///
/// ```
/// # use explorandum_core::*;
/// # let size = Size::new(5, 1)?;
/// # let mut bytes = vec![0; Map::bytes_needed(size)];
/// # let mut builder = MapBuilder::new(size, &mut bytes)?;
/// # size.cells().for_each(|cell| builder.set_arrival_point(cell));
/// # let map = builder.finish()?;
/// let range: Range = "1.5".parse()?;
/// let mut storage = vec![0; SightTable::words_needed(range)];
/// let sight = SightTable::build(range, &mut storage)?;
///
/// // The map is a strip of five land cells, so a rectangle of 7 x 3 can be seen.
/// let mut scratch = vec![0; Visible::words_needed(range)];
/// assert_eq!(sight.available(&map, &mut scratch)?, 21);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct SightTable<'a> {
    range: Range,
    window: Window,
    tiles: &'a [TileRecord],
    shadows: &'a [ShadowRecord],
    /// One record for each of the first few `tiles`.
    blockers: &'a [BlockerRecord],
    /// One record for each slot.
    strengths: &'a [StrengthRecord],
    /// The value of `x² + y²` for each rank of distance.
    squares: &'a [u64],
    /// The extra tables of a host. The array is empty on a chip.
    host: [HostTables<'a>; HAS_SIMD as usize],
}

#[derive(Clone, Copy)]
struct HostTables<'a> {
    /// Which cells are in range in the nine tiles in the middle, in reading order.
    near_discs: [u64; far::NEAR_TILES],
    fans: &'a [far::FanRecord],
    /// The sector index of the far tiles, followed by that of the fans.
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
            $crate::SightTable::__from_words($range, SIGHT_WORDS)
        };
        SIGHT_TABLE
    }};
}

impl<'a> SightTable<'a> {
    /// Returns how many words of storage [`build`](Self::build) needs.
    pub const fn words_needed(range: Range) -> usize {
        TableLayout::new(range).words()
    }

    /// Builds the table for `range` in `storage`.
    pub const fn build(range: Range, storage: &'a mut [u64]) -> Result<Self, StorageError> {
        let layout = TableLayout::new(range);
        match layout.write(storage) {
            Ok(()) => Ok(layout.read(storage)),
            Err(error) => Err(error),
        }
    }

    /// Returns [`words_needed`](Self::words_needed) for a target without SSE2 or NEON, such as a
    /// microcontroller. A build script can call it to size that target's flash.
    pub const fn words_needed_without_simd(range: Range) -> usize {
        TableLayout::new(range).words_without_simd()
    }

    // This and the next are public only for `sight_table!`.
    #[doc(hidden)]
    pub const fn __words<const N: usize>(range: Range) -> [u64; N] {
        let mut words = [0; N];
        assert!(TableLayout::new(range).write(&mut words).is_ok());
        words
    }

    #[doc(hidden)]
    pub const fn __from_words(range: Range, words: &'a [u64]) -> Self {
        TableLayout::new(range).read(words)
    }

    /// The range that the table is for.
    #[inline]
    pub const fn range(&self) -> Range {
        self.range
    }

    /// Computes what is visible on `map` from the cell `from`. The result borrows `storage`, which
    /// must have [`Visible::words_needed`] words.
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
