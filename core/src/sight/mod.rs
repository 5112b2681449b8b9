//! What can be seen from where.
//!
//! The cells around an explorer are cut into tiles of 8 × 8, one word each. For every pair of
//! tiles, the table holds the mask of cells in one that each mountain in the other hides. A look
//! goes outward tile by tile and clears those masks from the disc. To stop early in closed
//! country, near mountains also shut whole sectors of the circle, and a tile whose sectors are all
//! shut is never loaded.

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
mod near;
mod records;
mod rule;
mod visible;
mod window;

use core::fmt;
use core::ops::ControlFlow;

use build::Plan;
pub(crate) use records::Tile;
use records::{ShadowRecord, ShutterRecord, StrengthRecord, TileRecord, union};
pub use visible::Visible;
pub(crate) use window::Window;

use crate::bits::IS_HOST;
use crate::map::Patch;
use crate::{Distance, Map, Offset, Position, Range, StorageError};

/// Precomputed shadows and distances for one range. One table serves any number of maps and games.
///
/// [`sight_table!`](crate::sight_table) makes one at compile time, so that it lives in flash, and
/// [`build`](Self::build) makes one at run time.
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

    /// Says whether anything may be visible beyond the nine tiles in the middle.
    #[inline(always)]
    pub(crate) fn fill(
        &self,
        map: &Map,
        from: Position,
        view: &mut [u64],
        scratch: &mut [u64],
    ) -> bool {
        let ([only], [tile]) = (&mut *view, self.tiles) else {
            if let Some(host) = self.host.first() {
                return self.fill_on_a_host(host, map, from, view, scratch);
            }
            self.fill_tile_by_tile(map, from, view, scratch);
            return true;
        };
        let mountains = map.mountains.patch(from + Window::corner(0, 0));
        let hidden = if IS_HOST {
            near::hidden_within_three(mountains.all_at_once())
        } else {
            self.hidden_by_each(mountains)
        };
        *only = Tile::unpack(tile).disc & !hidden;
        false
    }

    /// What the mountains hide in a window of one tile, whose outer cells cast no shadow.
    #[inline]
    fn hidden_by_each(&self, mountains: Patch<'_>) -> u64 {
        let [[_, _, shadows @ ..]] = self.shadows else { return 0 };
        let mut hidden = 0;
        unrolled!(row in [1, 2, 3, 4, 5] => {
            let cells = mountains.row(row) & 0b11_1110;
            if cells != 0 {
                hidden |= records::union_of_row(&shadows[8 * row..], cells);
            }
        });
        hidden
    }

    #[inline(always)]
    fn fill_on_a_host(
        &self,
        host: &HostTables<'_>,
        map: &Map,
        from: Position,
        view: &mut [u64],
        scratch: &mut [u64],
    ) -> bool {
        if self.window.rings() > 1 {
            view.fill(0);
        }
        let tiling = map.mountains.tiling(from + Window::corner(0, 0));
        let mut mountains = [0; 9];
        unrolled!(slot in [0, 1, 2, 3, 4, 5, 6, 7, 8] => {
            mountains[slot] = tiling.tile(slot as i32 % 3 - 1, slot as i32 / 3 - 1);
        });
        let (mut lit, shut) = near::look(&mountains);
        lit.iter_mut().zip(host.near_discs).for_each(|(hidden, disc)| *hidden = disc & !*hidden);
        self.window.set_middle(view, &lit);
        if host.fans.is_empty() || shut == u64::MAX {
            return false;
        }
        self.window.set_middle(scratch, &mountains);
        self.fill_far(host, tiling, !shut, view, scratch)
    }

    #[inline(never)]
    fn fill_tile_by_tile(&self, map: &Map, from: Position, view: &mut [u64], scratch: &mut [u64]) {
        view.fill(0);
        let report = |tile: &Tile, lit| {
            if let Some(word) = view.get_mut(tile.slot) {
                *word = lit;
            }
            ControlFlow::Continue(())
        };
        let _ = self.scan(map, from, scratch, |tile| tile.disc, report);
    }

    /// Goes outward and reports which of each tile's `wanted` cells are visible. Tiles that lie
    /// wholly in shut sectors are passed over.
    #[inline]
    fn scan(
        &self,
        map: &Map<'_>,
        from: Position,
        mountains_by_slot: &mut [u64],
        wanted: impl Fn(&Tile) -> u64,
        mut report: impl FnMut(&Tile, u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // Only a nearer ring is sure to stand in front of a tile, so shutting lags by a ring.
        let mut shut = 0;
        let mut shutting = 0;
        let mut any_mountain = false;
        for (index, tile) in self.tiles().enumerate() {
            if tile.starts_ring {
                shut = shutting;
                if shut == u64::MAX {
                    break;
                }
            }
            let Some(mountains) = mountains_by_slot.get_mut(tile.slot) else { continue };
            if tile.sectors & !shut == 0 {
                *mountains = 0;
                continue;
            }
            *mountains = map.mountains.tile(from + tile.corner) & tile.disc;
            any_mountain |= *mountains != 0;
            if let Some(shutters) = self.shutters.get(index) {
                shutting |= union(shutters, *mountains);
            }
            let lit = wanted(&tile);
            report(
                &tile,
                if any_mountain { self.shade(&tile, 0, lit, mountains_by_slot) } else { lit },
            )?;
        }
        ControlFlow::Continue(())
    }

    /// What is left of a tile's `lit` cells behind the mountains, but for the `skipped` nearest tiles'.
    #[inline(always)]
    fn shade(&self, tile: &Tile, skipped: usize, mut lit: u64, mountains_by_slot: &[u64]) -> u64 {
        let shadows =
            self.shadows.get(tile.first_shadow + skipped..tile.first_shadow + tile.shadow_count);
        for [source, casters, hidden @ ..] in shadows.unwrap_or_default() {
            if lit == 0 {
                break;
            }
            let mountains = mountains_by_slot.get(*source as usize).copied().unwrap_or(0);
            lit &= !union(hidden, mountains & casters);
        }
        lit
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
