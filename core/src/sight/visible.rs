use super::Window;
use crate::bits::{HAS_SIMD, ones};
use crate::{Offset, Range, StorageError};

/// The cells that are visible from one place, as offsets from it.
///
/// ```
/// # use explorandum_core::*;
/// # let size = Size::new(5, 1)?;
/// # let mut bytes = vec![0; Map::bytes_needed(size)];
/// # let mut builder = MapBuilder::new(size, &mut bytes)?;
/// # size.cells().for_each(|cell| builder.set_arrival_point(cell));
/// # builder.set(Position::new(1, 0), Terrain::Mountain);
/// # let map = builder.finish()?;
/// // The map is `.^...`. The mountain is visible, and hides the cell behind it.
/// const RANGE: Range = Range::whole(2).unwrap();
/// let mut storage = [0; Visible::words_needed(RANGE)];
/// let visible = sight_table!(RANGE).look(&map, Position::new(0, 0), &mut storage)?;
/// assert!(visible.contains(Offset::new(1, 0)));
/// assert!(!visible.contains(Offset::new(2, 0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Eq)]
pub struct Visible<'a> {
    pub(crate) window: Window,
    pub(crate) tiles: &'a [u64],
    /// If false, all visible cells are known to lie in the nine tiles in the middle.
    pub(crate) may_reach_far: bool,
}

impl PartialEq for Visible<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.window == other.window && self.tiles == other.tiles
    }
}

impl<'a> Visible<'a> {
    /// Returns how many words of storage [`from_fn`](Self::from_fn) and
    /// [`SightTable::look`](crate::SightTable::look) need.
    pub const fn words_needed(range: Range) -> usize {
        2 * Window::new(range).tiles()
    }

    /// Collects the cells in range that `is_visible` accepts, for a custom rule of sight.
    pub fn from_fn(
        range: Range,
        storage: &'a mut [u64],
        mut is_visible: impl FnMut(Offset) -> bool,
    ) -> Result<Self, StorageError> {
        let (tiles, _) = Self::split(range, storage)?;
        let window = Window::new(range);
        for (tile, corner) in tiles.iter_mut().zip(window.corners()) {
            let cells = (0..64).map(|bit| (bit, Window::cell(corner, bit)));
            let seen = cells.filter(|&(_, cell)| range.contains(cell) && is_visible(cell));
            *tile = seen.fold(0, |tile, (bit, _)| tile | 1 << bit);
        }
        Ok(Self::new(window, tiles))
    }

    /// Splits the storage into one window for the result and one of scratch space.
    #[inline]
    pub(super) fn split(
        range: Range,
        storage: &mut [u64],
    ) -> Result<(&mut [u64], &mut [u64]), StorageError> {
        let needed = Self::words_needed(range);
        let halves = storage.get_mut(..needed).and_then(|all| all.split_at_mut_checked(needed / 2));
        halves.ok_or(StorageError { needed })
    }

    #[inline]
    pub(crate) const fn new(window: Window, tiles: &'a [u64]) -> Self {
        Self { window, tiles, may_reach_far: true }
    }

    /// Whether the cell at `offset` is visible.
    #[inline]
    pub fn contains(&self, offset: Offset) -> bool {
        let Some((slot, bit)) = self.window.locate(offset) else { return false };
        self.tile(slot) >> bit & 1 != 0
    }

    /// How many cells are visible.
    #[inline]
    pub fn count(&self) -> u32 {
        self.tiles.iter().map(|tile| tile.count_ones()).sum()
    }

    /// The visible cells, in a fixed but unspecified order.
    pub fn cells(&self) -> impl Iterator<Item = Offset> + use<'a> {
        let tiles = self.window.corners().zip(self.tiles);
        tiles.flat_map(|(corner, &tile)| ones(tile).map(move |bit| Window::cell(corner, bit)))
    }

    /// Calls `visit` with each 8 × 8 tile that has a visible cell: the offset of its north-west
    /// corner, and a mask in which the cell `x, y` from that corner is bit `8 * y + x`.
    #[inline(always)]
    pub fn for_each_tile(&self, mut visit: impl FnMut(Offset, u64)) {
        self.for_each_slot(|_, corner, cells| visit(corner, cells));
    }

    /// Visits the slot, the corner and the cells of each tile that has any.
    #[inline(always)]
    pub(crate) fn for_each_slot(&self, mut visit: impl FnMut(usize, Offset, u64)) {
        let (rings, side) = (self.window.rings(), self.window.side());
        if !HAS_SIMD {
            let lit = self.tiles.iter().enumerate().filter(|&(_, &tile)| tile != 0);
            return lit.for_each(|(slot, &tile)| visit(slot, self.window.corner_of(slot), tile));
        }
        // A branch on empty tiles is unpredictable, so a host first collects the others in a bit
        // set.
        let mut lit = [0; Window::LARGEST.tiles().div_ceil(64)];
        let bits = |tiles: &[u64]| {
            tiles.iter().rev().fold(0, |bits, &tile| 2 * bits + u64::from(tile != 0))
        };
        let first = if self.may_reach_far || rings == 0 {
            lit.iter_mut().zip(self.tiles.chunks(64)).for_each(|(lit, tiles)| *lit = bits(tiles));
            0
        } else {
            let first = (rings as usize - 1) * (side + 1);
            let row = |row| {
                self.tiles
                    .get(first + row * side..)
                    .and_then(<[_]>::first_chunk::<3>)
                    .map_or(0, |tiles| bits(tiles) << (row * side))
            };
            lit[0] = row(0) | row(1) | row(2);
            first
        };
        for (first, lit) in (first..self.tiles.len()).step_by(64).zip(lit) {
            for slot in ones(lit).map(|bit| first + bit as usize) {
                visit(slot, self.window.corner_of(slot), self.tile(slot));
            }
        }
    }

    #[inline]
    pub(crate) fn tile(&self, slot: usize) -> u64 {
        self.tiles.get(slot).copied().unwrap_or(0)
    }
}
