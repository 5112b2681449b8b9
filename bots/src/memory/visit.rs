//! A search's state, which a host keeps in the tiles that the search crosses.

use explorandum_core::Offset;

use super::{Memory, Pool, SIDE, Tile};
use crate::search::Node;

/// What the latest search that came to a tile has found there. Each `u64` but the first is a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Visit {
    /// The number of the search, from 1.
    pub(crate) search: u64,
    /// The cells that have been reached.
    pub(crate) reached: u64,
    /// The land that has not been reached.
    pub(crate) open: u64,
    /// The land that is not even next to an expanded cell, now and when this hour began.
    pub(crate) undiscovered: u64,
    pub(crate) undiscovered_before: u64,
    /// The cells that a step arrives at, by its hour modulo 4.
    pub(crate) due: [u64; 4],
    /// The lowest binary digits of the hour at which each cell was reached.
    pub(crate) hour_digits: [u64; 3],
    /// The cells that may be worth going to, once `is_valued`.
    pub(crate) wanted: u64,
    pub(crate) is_valued: bool,
    /// Whether it is on the search's list of tiles, and which follows it there.
    pub(crate) is_active: bool,
    pub(crate) next_active: Option<u16>,
}

impl Visit {
    pub(super) const NONE: Self = Self::new(0, 0);

    #[inline]
    pub(super) const fn new(search: u64, land: u64) -> Self {
        Self {
            search,
            reached: 0,
            open: land,
            undiscovered: land,
            undiscovered_before: land,
            due: [0; 4],
            hour_digits: [0; 3],
            wanted: 0,
            is_valued: false,
            is_active: false,
            next_active: None,
        }
    }
}

/// These methods are only for a host. A `tile` is an index from [`Memory::find`].
impl<P: Pool> Memory<P> {
    pub(crate) fn next_search(&mut self) -> u64 {
        self.searches.iter_mut().for_each(|count| *count += 1);
        self.searches.iter().sum()
    }

    #[inline]
    pub(crate) fn tile_at(&self, tile: usize) -> &Tile {
        &self.pool.tiles()[tile]
    }

    /// A tile's north-west cell.
    #[inline]
    pub(crate) fn corner(&self, tile: usize) -> Offset {
        let place = Offset::from_key(self.pool.tiles()[tile].key);
        Offset::new(place.x * SIDE, place.y * SIDE)
    }

    #[inline]
    pub(crate) fn visit_mut(&mut self, tile: usize) -> &mut Visit {
        self.pool.tiles_mut()[tile].visit.first_mut().expect("only a host searches by tiles")
    }

    /// Returns a tile's state, reset first if it is from another search.
    #[inline]
    pub(crate) fn begin_visit(&mut self, tile: usize, search: u64) -> &mut Visit {
        let land = self.pool.tiles()[tile].planes().land;
        let visit = self.visit_mut(tile);
        if visit.search != search {
            *visit = Visit::new(search, land);
        }
        visit
    }
}
