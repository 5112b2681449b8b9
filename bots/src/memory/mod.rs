//! What a bot has seen, and from how near.
//!
//! A bot does not know the map's size, so its memory is tiles of 8 × 8 cells from a pool that the
//! caller lends: a `Vec`, an array or a slice. When the pool is full, far tiles are forgotten.
//!
//! ```
//! use explorandum_bots::memory::{Memory, Tile};
//! use explorandum_core::{Around, Hour, Observation, Offset, Others, Terrain, View};
//!
//! let mut memory = Memory::new([Tile::EMPTY; 16]);
//! let view = View::from_text(b"?~?/..^/?.?").unwrap();
//! let around = Around::new(b"~.^.....".map(|symbol| Terrain::from_symbol(symbol).unwrap()));
//! memory.observe(&Observation::new(Hour(0), Offset::ZERO, around, view, Others::from_slice(&[])));
//!
//! let east = memory.get(Offset::new(1, 0));
//! assert_eq!((east.terrain(), east.nearest_squared()), (Some(Terrain::Mountain), Some(1)));
//! // The diagonal neighbours are known, though they are out of range.
//! let north_east = memory.get(Offset::new(1, -1));
//! assert!(north_east.is_land() && !north_east.is_seen());
//! ```

mod knowledge;
mod pool;
#[cfg(test)]
mod tests;
mod tile;
mod visit;

use explorandum_core::{Direction, Observation, Offset};
pub use knowledge::Knowledge;
pub use pool::Pool;
pub use tile::Tile;
pub(crate) use tile::{BESIDE, SIDE};
use tile::{NO_TILE, Stamp};
pub(crate) use visit::Visit;

use crate::search::Node;
use crate::simd::HAS_SIMD;

/// How many tiles are compared to pick one to evict, so that the work does not grow with the pool.
const CANDIDATES: usize = 32;

/// The key of the tile that the last cell fell in, and its index unless there was no room for it.
type LastTile = Option<(u32, Option<usize>)>;

/// A map of what one explorer knows, relative to its arrival point.
#[derive(Clone, Debug)]
pub struct Memory<P> {
    pool: P,
    used: usize,
    next_candidate: usize,
    has_forgotten: bool,
    /// How many searches have left a [`Visit`] in its tiles.
    searches: [u64; HAS_SIMD as usize],
    /// For each column and row of tiles modulo 8, the last tile there to be written to. It saves
    /// a host the cache miss of a bucket.
    hints: [[u16; 64]; HAS_SIMD as usize],
}

impl<P: Pool> Memory<P> {
    /// An empty memory. What the pool held does not matter.
    pub fn new(mut pool: P) -> Self {
        pool.tiles_mut().iter_mut().for_each(|tile| tile.first_in_bucket = NO_TILE);
        Self {
            pool,
            used: 0,
            next_candidate: 0,
            has_forgotten: false,
            searches: [0; _],
            hints: [[NO_TILE; _]; _],
        }
    }

    /// Empties the memory for a new game.
    pub fn clear(&mut self) {
        for index in 0..self.used {
            let bucket = self.bucket(self.pool.tiles()[index].key);
            self.pool.tiles_mut()[bucket].first_in_bucket = NO_TILE;
        }
        (self.used, self.next_candidate, self.has_forgotten) = (0, 0, false);
        self.hints = [[NO_TILE; _]; _];
    }

    /// Records what one turn shows.
    pub fn observe(&mut self, observation: &Observation<'_>) {
        if HAS_SIMD { self.observe_by_tile(observation) } else { self.observe_by_cell(observation) }
    }

    fn observe_by_cell(&mut self, observation: &Observation<'_>) {
        let seen = observation
            .view
            .cells()
            .map(|(offset, terrain)| (offset, Knowledge::seen(terrain, offset)));
        self.learn(observation.position, seen.chain(adjacent(observation)), &mut None);
    }

    /// Does exactly what [`observe_by_cell`](Self::observe_by_cell) does, which includes the order
    /// in which tiles are allocated and evicted.
    fn observe_by_tile(&mut self, observation: &Observation<'_>) {
        let here = observation.position;
        let rings = observation.view.radius().saturating_sub(3).div_ceil(8) as i32;
        let (first, last) = (Stamp::MIDDLE.x - SIDE * rings, Stamp::MIDDLE.x + SIDE * rings);
        let mut corner = Offset::new(first, first);
        let mut last_tile = None;
        let mut needs_neighbours = false;
        observation.view.for_each_tile(|planes @ [land, water, mountains]| {
            let seen = land | water | mountains;
            needs_neighbours |= corner == Stamp::MIDDLE && !seen & Stamp::NEIGHBOURS != 0;
            if seen != 0 {
                if self.stamp(here, corner, planes) {
                    last_tile = None;
                } else {
                    self.learn(here, tile::cells(corner, planes), &mut last_tile);
                    needs_neighbours = true;
                }
            }
            corner = match corner.x == last {
                true => Offset::new(first, corner.y + SIDE),
                false => Offset::new(corner.x + SIDE, corner.y),
            };
        });
        if needs_neighbours {
            self.learn(here, adjacent(observation), &mut last_tile);
        }
    }

    /// Records one tile of a view. It returns `false` if a tile would have to be evicted.
    #[inline]
    fn stamp(&mut self, here: Offset, corner: Offset, planes: [u64; 3]) -> bool {
        let stamp = Stamp::new(here, corner, planes);
        let first = tile_of(here + corner);
        for (row, parts) in stamp.parts.as_chunks::<2>().0.iter().enumerate() {
            let is_east_first = parts[1].trailing_zeros() / 8 < parts[0].trailing_zeros() / 8;
            for column in [is_east_first, !is_east_first].map(usize::from) {
                if parts[column] != 0 {
                    let key = (first + Offset::new(column as i32, row as i32)).key();
                    let Some(tile) = self.find(key).or_else(|| self.take_unused(key)) else {
                        return false;
                    };
                    self.hint(key, tile);
                    self.pool.tiles_mut()[tile].stamp(&stamp, parts[column]);
                }
            }
        }
        true
    }

    #[cfg_attr(any(target_feature = "sse2", target_feature = "neon"), inline(never))]
    fn learn(
        &mut self,
        here: Offset,
        cells: impl Iterator<Item = (Offset, Knowledge)>,
        last: &mut LastTile,
    ) {
        // Cells come mostly tile by tile, so the last tile is often the next.
        cells.for_each(|(offset, update)| {
            let (key, index) = locate(here + offset);
            if last.is_none_or(|(last_key, _)| last_key != key) {
                *last = Some((key, self.find(key).or_else(|| self.allocate(key, here))));
            }
            if let Some((_, Some(tile))) = *last {
                self.pool.tiles_mut()[tile].learn(index, update);
            }
        });
    }

    /// What is known of a cell.
    #[inline]
    pub fn get(&self, cell: Offset) -> Knowledge {
        let (key, index) = locate(cell);
        self.find(key).map_or(Knowledge::NONE, |tile| self.pool.tiles()[tile].get(index))
    }

    /// The tile in this column and row of tiles, which is empty if nothing is known of it.
    #[inline]
    pub(crate) fn tile(&self, place: Offset) -> &Tile {
        self.find(place.key()).map_or(&Tile::EMPTY, |tile| &self.pool.tiles()[tile])
    }

    /// Whether the pool has been too small for all that was seen in this game.
    pub fn has_forgotten(&self) -> bool {
        self.has_forgotten
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.pool.tiles().len().min(NO_TILE.into())
    }

    /// The multiplier's halves are the fractions of the R2 sequence, which spreads the tiles of any
    /// compact region evenly. Both products fit in 32 bits, for chips that have no wider one.
    #[inline]
    fn bucket(&self, key: u32) -> usize {
        (((key.wrapping_mul(0xc13f_91e1) >> 16) * self.capacity() as u32) >> 16) as usize
    }

    /// The index in the pool of the tile with this key.
    #[inline]
    pub(crate) fn find(&self, key: u32) -> Option<usize> {
        if let Some(hints) = self.hints.first() {
            // Without a hint, no tile has ever been there.
            let index = usize::from(hints[hint_index(key)]);
            if index == usize::from(NO_TILE) {
                return None;
            } else if self.pool.tiles().get(index)?.key == key {
                return Some(index);
            }
        }
        let tiles = &self.pool.tiles()[..self.capacity()];
        let mut index = usize::from(tiles.get(self.bucket(key))?.first_in_bucket);
        while tiles.get(index)?.key != key {
            index = tiles[index].next_in_bucket.into();
        }
        Some(index)
    }

    fn allocate(&mut self, key: u32, here: Offset) -> Option<usize> {
        let index = self.next_unused().or_else(|| {
            self.has_forgotten = true;
            self.evict_further_than(key, here)
        })?;
        Some(self.reuse(index, key))
    }

    #[cold]
    fn take_unused(&mut self, key: u32) -> Option<usize> {
        self.next_unused().map(|index| self.reuse(index, key))
    }

    fn next_unused(&mut self) -> Option<usize> {
        if self.used == self.capacity()
            && self.capacity() < usize::from(NO_TILE)
            && self.pool.grow()
        {
            self.pool.tiles_mut().iter_mut().for_each(|tile| tile.first_in_bucket = NO_TILE);
            (0..self.used).for_each(|index| self.link(index));
        }
        (self.used < self.capacity()).then(|| {
            self.used += 1;
            self.used - 1
        })
    }

    /// Makes the tile at `index` an empty one with this key.
    fn reuse(&mut self, index: usize, key: u32) -> usize {
        let tile = &mut self.pool.tiles_mut()[index];
        let first_in_bucket = tile.first_in_bucket;
        *tile = Tile::EMPTY;
        (tile.key, tile.first_in_bucket) = (key, first_in_bucket);
        self.link(index);
        self.hint(key, index);
        index
    }

    #[inline]
    fn hint(&mut self, key: u32, index: usize) {
        self.hints.iter_mut().for_each(|hints| hints[hint_index(key)] = index as u16);
    }

    fn link(&mut self, index: usize) {
        let bucket = self.bucket(self.pool.tiles()[index].key);
        let tiles = self.pool.tiles_mut();
        tiles[index].next_in_bucket =
            core::mem::replace(&mut tiles[bucket].first_in_bucket, index as u16);
    }

    fn evict_further_than(&mut self, key: u32, here: Offset) -> Option<usize> {
        let distance = |key| {
            let tile = Offset::from_key(key);
            (Offset::new(tile.x * SIDE + SIDE / 2, tile.y * SIDE + SIDE / 2) - here)
                .length_squared()
        };
        let tiles = self.pool.tiles();
        let candidates =
            (self.next_candidate..self.used).chain(0..self.next_candidate).take(CANDIDATES);
        let furthest = candidates.max_by_key(|&index| distance(tiles[index].key))?;
        self.next_candidate = (self.next_candidate + CANDIDATES) % self.used;
        (distance(tiles[furthest].key) > distance(key)).then(|| {
            self.unlink(furthest);
            furthest
        })
    }

    fn unlink(&mut self, index: usize) {
        let bucket = self.bucket(self.pool.tiles()[index].key);
        let tiles = self.pool.tiles_mut();
        let after = tiles[index].next_in_bucket;
        let mut before = usize::from(tiles[bucket].first_in_bucket);
        if before == index {
            tiles[bucket].first_in_bucket = after;
            return;
        }
        while usize::from(tiles[before].next_in_bucket) != index {
            before = tiles[before].next_in_bucket.into();
        }
        tiles[before].next_in_bucket = after;
    }
}

/// The explorer's neighbours, whose terrain is known even if they are not visible.
#[inline]
fn adjacent(observation: &Observation<'_>) -> impl Iterator<Item = (Offset, Knowledge)> {
    let around = observation.around;
    Direction::ALL.iter().map(move |&to| (to.offset(), Knowledge::adjacent(around.get(to))))
}

#[inline]
fn hint_index(key: u32) -> usize {
    (key >> 13 & 0o70 | key & 0o07) as usize
}

/// The column and row of a cell's tile.
#[inline]
pub(crate) fn tile_of(cell: Offset) -> Offset {
    Offset::new(cell.x.div_euclid(SIDE), cell.y.div_euclid(SIDE))
}

/// The key of a cell's tile, and its index there.
#[inline]
fn locate(cell: Offset) -> (u32, usize) {
    (tile_of(cell).key(), index_in_tile(cell))
}

#[inline]
pub(crate) fn index_in_tile(cell: Offset) -> usize {
    (cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize
}
