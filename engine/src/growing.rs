//! Storage for a built-in bot that starts empty, so that a game takes only the memory that it uses.

use explorandum_bots::memory::{Pool, Tile};
use explorandum_bots::search::{Slot, Slots};

const FIRST_TILES: usize = 32;
const FIRST_SLOTS: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct GrowableStorage<T> {
    items: Vec<T>,
    limit: usize,
}

impl<T: Clone> GrowableStorage<T> {
    pub(crate) fn up_to(limit: usize) -> Self {
        Self { items: Vec::new(), limit }
    }

    fn grow_to(&mut self, wanted: usize, empty: T) -> bool {
        let (old, new) = (self.items.len(), wanted.min(self.limit));
        self.items.reserve_exact(new - old);
        self.items.resize(new, empty);
        new > old
    }
}

impl Pool for GrowableStorage<Tile> {
    #[inline]
    fn tiles(&self) -> &[Tile] {
        &self.items
    }

    #[inline]
    fn tiles_mut(&mut self) -> &mut [Tile] {
        &mut self.items
    }

    fn grow(&mut self) -> bool {
        self.grow_to(FIRST_TILES.max(2 * self.items.len()), Tile::EMPTY)
    }
}

impl Slots for GrowableStorage<Slot> {
    #[inline]
    fn slots(&mut self) -> &mut [Slot] {
        &mut self.items
    }

    #[inline]
    fn final_len(&mut self) -> usize {
        self.limit
    }

    fn grow(&mut self) -> bool {
        self.grow_to(FIRST_SLOTS.max(2 * self.items.len()), Slot::EMPTY)
    }
}
