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
//! // She knows her diagonal neighbours, though they are out of range.
//! let north_east = memory.get(Offset::new(1, -1));
//! assert!(north_east.is_land() && !north_east.is_seen());
//! ```

mod knowledge;

use explorandum_core::{Direction, Observation, Offset};
pub use knowledge::Knowledge;

use crate::search::Node;

const SIDE: i32 = 8;
const NO_TILE: u16 = u16::MAX;

/// How many tiles are weighed to find one to forget, so that the work does not grow with the pool.
const CANDIDATES: usize = 32;

/// Storage for 64 cells of a [`Memory`]: 136 bytes.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    cells: [Knowledge; (SIDE * SIDE) as usize],
    /// The tile's column and row.
    key: u32,
    next_in_bucket: u16,
    /// Not about this tile: the pool doubles as the hash table's array of buckets.
    first_in_bucket: u16,
}

impl Tile {
    /// What to fill a new pool with.
    pub const EMPTY: Self = Self {
        cells: [Knowledge::NONE; _],
        key: 0,
        next_in_bucket: NO_TILE,
        first_in_bucket: NO_TILE,
    };
}

/// A pool of tiles, such as `Vec<Tile>`, `[Tile; 48]` or `&mut [Tile]`. Up to 65,535 are used.
pub trait Pool: AsRef<[Tile]> + AsMut<[Tile]> {}

impl<P: AsRef<[Tile]> + AsMut<[Tile]>> Pool for P {}

/// A map of what one explorer knows, in her own coordinates.
#[derive(Clone, Debug)]
pub struct Memory<P> {
    pool: P,
    used: usize,
    next_candidate: usize,
    has_forgotten: bool,
}

impl<P: Pool> Memory<P> {
    /// An empty memory. What the pool held does not matter.
    pub fn new(mut pool: P) -> Self {
        pool.as_mut().iter_mut().for_each(|tile| tile.first_in_bucket = NO_TILE);
        Self { pool, used: 0, next_candidate: 0, has_forgotten: false }
    }

    /// Empties it for a new game.
    pub fn clear(&mut self) {
        for index in 0..self.used {
            let bucket = self.bucket(self.pool.as_ref()[index].key);
            self.pool.as_mut()[bucket].first_in_bucket = NO_TILE;
        }
        (self.used, self.next_candidate, self.has_forgotten) = (0, 0, false);
    }

    /// Takes in one turn.
    pub fn observe(&mut self, observation: &Observation<'_>) {
        let here = observation.position;
        let seen = observation
            .view
            .cells()
            .map(|(offset, terrain)| (offset, Knowledge::seen(terrain, offset)));
        let felt =
            Direction::ALL.map(|to| (to.offset(), Knowledge::felt(observation.around.get(to))));
        // Cells come mostly tile by tile, so the last tile is often the next.
        let mut last = None;
        seen.chain(felt).for_each(|(offset, news)| {
            let (key, index) = locate(here + offset);
            if last.is_none_or(|(last_key, _)| last_key != key) {
                last = Some((key, self.find(key).or_else(|| self.allocate(key, here))));
            }
            if let Some((_, Some(tile))) = last {
                self.pool.as_mut()[tile].cells[index].merge(news);
            }
        });
    }

    /// What is known of a cell.
    #[inline]
    pub fn get(&self, cell: Offset) -> Knowledge {
        let (key, index) = locate(cell);
        self.find(key).map_or(Knowledge::NONE, |tile| self.pool.as_ref()[tile].cells[index])
    }

    /// Whether the pool has been too small for all that was seen in this game.
    pub fn has_forgotten(&self) -> bool {
        self.has_forgotten
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.pool.as_ref().len().min(NO_TILE.into())
    }

    #[inline]
    fn bucket(&self, key: u32) -> usize {
        crate::hash::bucket(key, self.capacity())
    }

    #[inline]
    fn find(&self, key: u32) -> Option<usize> {
        let tiles = &self.pool.as_ref()[..self.capacity()];
        let mut index = usize::from(tiles.get(self.bucket(key))?.first_in_bucket);
        while tiles.get(index)?.key != key {
            index = tiles[index].next_in_bucket.into();
        }
        Some(index)
    }

    fn allocate(&mut self, key: u32, here: Offset) -> Option<usize> {
        let index = if self.used < self.capacity() {
            self.used += 1;
            self.used - 1
        } else {
            self.has_forgotten = true;
            self.forget_one_further_than(key, here)?
        };
        let bucket = self.bucket(key);
        let tiles = self.pool.as_mut();
        let next_in_bucket = core::mem::replace(&mut tiles[bucket].first_in_bucket, index as u16);
        tiles[index] = Tile {
            key,
            next_in_bucket,
            first_in_bucket: tiles[index].first_in_bucket,
            ..Tile::EMPTY
        };
        Some(index)
    }

    fn forget_one_further_than(&mut self, key: u32, here: Offset) -> Option<usize> {
        let distance = |key| {
            let tile = Offset::from_key(key);
            (Offset::new(tile.x * SIDE + SIDE / 2, tile.y * SIDE + SIDE / 2) - here)
                .length_squared()
        };
        let tiles = self.pool.as_ref();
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
        let bucket = self.bucket(self.pool.as_ref()[index].key);
        let tiles = self.pool.as_mut();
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

/// A cell's tile, and its index there.
#[inline]
fn locate(cell: Offset) -> (u32, usize) {
    let tile = Offset::new(cell.x.div_euclid(SIDE), cell.y.div_euclid(SIDE));
    (tile.key(), (cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize)
}
