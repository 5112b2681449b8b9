use super::Window;
use crate::bits::ones;
use crate::{Offset, Range, StorageError};

/// The cells that are visible from one place, as offsets from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visible<'a> {
    pub(crate) window: Window,
    pub(crate) tiles: &'a [u64],
}

impl<'a> Visible<'a> {
    /// The storage that [`from_fn`](Self::from_fn) and
    /// [`SightTable::look`](crate::SightTable::look) take.
    pub const fn words_needed(range: Range) -> usize {
        2 * Window::new(range).tiles()
    }

    /// The cells in range that `is_visible` accepts, for sight by another rule than the game's.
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

    /// Lent storage as one window for the result and one to work in.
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
        Self { window, tiles }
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

    #[inline]
    pub(crate) fn tile(&self, slot: usize) -> u64 {
        self.tiles.get(slot).copied().unwrap_or(0)
    }
}
