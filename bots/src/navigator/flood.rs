//! The search for a far goal, an hour and a tile at a time.
//!
//! It visits only the tiles that its front is crossing, and keeps its state in the memory's own
//! tiles, so it goes any distance. It reaches exactly the cells that the plain search would in a
//! given number of slots, and traces the same paths.

use explorandum_core::{Direction, Offset};

use crate::memory::{Memory, Pool, SIDE, Visit, index_in_tile, tile_of};
use crate::search::Node;

const WEST_COLUMN: u64 = u64::from_ne_bytes([1; 8]);
const EAST_COLUMN: u64 = WEST_COLUMN << 7;

pub(super) struct Flood<'a, P> {
    memory: &'a mut Memory<P>,
    /// The number of this search, which tells its visits from older ones.
    number: u64,
    /// The head of a list of the tiles in which cells are due.
    first_active: Option<u16>,
    hour: u32,
    capacity: usize,
    cells_discovered: usize,
    /// Once the search is out of capacity, the key of the last cell that it reached this hour.
    last_key: Option<u32>,
}

impl<'a, P: Pool> Flood<'a, P> {
    /// A search from `source` that can discover `capacity` cells. It is at hour 0, and `None` if
    /// there is no room even for that cell.
    pub(super) fn new(memory: &'a mut Memory<P>, source: Offset, capacity: usize) -> Option<Self> {
        let tile = memory.find(tile_of(source).key()).filter(|_| capacity > 0)?;
        let number = memory.next_search();
        let mut flood = Self {
            memory,
            number,
            first_active: None,
            hour: 0,
            capacity,
            cells_discovered: 1,
            last_key: None,
        };
        let cell = 1 << index_in_tile(source);
        let visit = flood.memory.begin_visit(tile, number);
        activate(visit, tile, &mut flood.first_active);
        (visit.due[0], visit.open, visit.undiscovered) =
            (cell, visit.open | cell, visit.undiscovered & !cell);
        flood.settle();
        flood.expand();
        Some(flood)
    }

    pub(super) fn ran_out(&self) -> bool {
        self.last_key.is_some()
    }

    pub(super) fn cells_discovered(&self) -> usize {
        self.cells_discovered
    }

    /// Goes on to the next hour at which any cell is reached, and returns it.
    pub(super) fn next_hour(&mut self) -> Option<u32> {
        while self.first_active.is_some() && !self.ran_out() {
            self.hour += 1;
            if self.settle() {
                return Some(self.hour);
            }
        }
        None
    }

    /// Discovers the neighbours of this hour's cells. If that exceeds the capacity, only some of
    /// this hour's cells count as reached, and the search is over.
    pub(super) fn expand(&mut self) {
        let discovered_before = self.cells_discovered;
        let mut next = self.first_active;
        while let Some((tile, front)) = self.next_front(&mut next) {
            self.spread(tile, front);
        }
        if self.cells_discovered > self.capacity {
            self.run_out(discovered_before);
        }
    }

    /// Calls `visit` with each cell of this hour that is in the plane that `filter` gives. `filter`
    /// receives the tile's index and this hour's cells in it.
    #[inline]
    pub(super) fn for_each_cell(
        &mut self,
        mut filter: impl FnMut(&mut Memory<P>, usize, u64) -> u64,
        mut visit: impl FnMut(&Memory<P>, Offset),
    ) {
        let mut next = self.first_active;
        while let Some((tile, front)) = self.next_front(&mut next) {
            let mut cells = front & filter(self.memory, tile, front);
            while cells != 0 {
                let cell = self.first_cell(tile, cells);
                cells &= cells - 1;
                if self.last_key.is_none_or(|last| cell.key() <= last) {
                    visit(self.memory, cell);
                }
            }
        }
    }

    /// The path from a `cell` that was reached at `hour` back to the source. Of the cells that a
    /// step could come from, the plain search takes the earliest, and then the lowest key.
    pub(super) fn path_back(&self, cell: Offset, hour: u32) -> impl Iterator<Item = Offset> {
        use Direction::{NE, NW, SE, SW};
        let before = move |(cell, hour): (Offset, u32), ways: [Direction; 4]| {
            let hour = hour.checked_sub(ways[0].hours())?;
            let cells = ways.into_iter().map(|way| cell + way.offset());
            let cell =
                cells.filter(|&cell| self.was_reached_at(cell, hour)).min_by_key(|c| c.key());
            Some((cell?, hour))
        };
        let steps = core::iter::successors(Some((cell, hour)), move |&later| {
            before(later, [NE, SE, SW, NW]).or_else(|| before(later, Direction::ORTHOGONAL))
        });
        steps.map(|(cell, _)| cell)
    }

    /// Whether a cell was reached at `hour`. Hours modulo 8 suffice, since neighbours differ by at
    /// most 3.
    fn was_reached_at(&self, cell: Offset, hour: u32) -> bool {
        let visit = self.memory.tile(tile_of(cell)).visit();
        let bit = |plane: u64| (plane >> index_in_tile(cell) & 1) as u32;
        let [ones, twos, fours] = visit.hour_digits.map(bit);
        visit.search == self.number
            && bit(visit.reached) == 1
            && ones + 2 * twos + 4 * fours == hour % 8
    }

    /// Reaches the cells that are due this hour, and says whether there are any.
    fn settle(&mut self) -> bool {
        let hour = self.hour as usize;
        let digits = [1, 2, 4].map(|digit| if hour & digit != 0 { u64::MAX } else { 0 });
        let mut reached = 0;
        let mut next = self.first_active.take();
        while let Some(tile) = next {
            let visit = self.memory.visit_mut(tile.into());
            next = visit.next_active;
            let front = visit.due[hour % 4] & visit.open;
            (visit.due[hour % 4], visit.due[(hour + 3) % 4]) = (front, 0);
            (visit.open, visit.reached) = (visit.open ^ front, visit.reached | front);
            for (plane, digit) in visit.hour_digits.iter_mut().zip(digits) {
                *plane |= front & digit;
            }
            visit.undiscovered_before = visit.undiscovered;
            visit.is_active = visit.due != [0; 4];
            if visit.is_active {
                visit.next_active = self.first_active.replace(tile);
            }
            reached |= front;
        }
        reached != 0
    }

    /// The next tile of the list that has any of this hour's cells, and those cells.
    #[inline]
    fn next_front(&mut self, next: &mut Option<u16>) -> Option<(usize, u64)> {
        loop {
            let tile = usize::from((*next)?);
            let visit = self.memory.visit_mut(tile);
            *next = visit.next_active;
            let front = visit.due[self.hour as usize % 4];
            if front != 0 {
                return Some((tile, front));
            }
        }
    }

    #[inline]
    fn first_cell(&self, tile: usize, cells: u64) -> Offset {
        let bit = cells.trailing_zeros() as i32;
        self.memory.corner(tile) + Offset::new(bit % SIDE, bit / SIDE)
    }

    /// Schedules the neighbours of some `cells` of a tile.
    fn spread(&mut self, tile: usize, cells: u64) {
        let place = tile_of(self.memory.corner(tile));
        let beside = (cells & !EAST_COLUMN) << 1 | (cells & !WEST_COLUMN) >> 1;
        let (west, east) = ((cells & WEST_COLUMN) << 7, (cells & EAST_COLUMN) >> 7);
        let up_or_down = |cells: u64| cells << 8 | cells >> 8;
        self.offer(tile, beside | up_or_down(cells), up_or_down(beside));
        self.offer_at(place + Offset::new(0, -1), cells << 56, beside << 56);
        self.offer_at(place + Offset::new(0, 1), cells >> 56, beside >> 56);
        for (x, column) in [(-1, west), (1, east)] {
            if column != 0 {
                self.offer_at(place + Offset::new(x, 0), column, up_or_down(column));
                self.offer_at(place + Offset::new(x, -1), 0, column << 56);
                self.offer_at(place + Offset::new(x, 1), 0, column >> 56);
            }
        }
    }

    #[inline(always)]
    fn offer_at(&mut self, place: Offset, straight: u64, diagonal: u64) {
        if straight | diagonal != 0
            && let Some(tile) = self.memory.find(place.key())
        {
            self.offer(tile, straight, diagonal);
        }
    }

    #[inline(always)]
    fn offer(&mut self, tile: usize, straight: u64, diagonal: u64) {
        let hour = self.hour as usize;
        let visit = self.memory.begin_visit(tile, self.number);
        if (straight | diagonal) & visit.open == 0 {
            return;
        }
        activate(visit, tile, &mut self.first_active);
        visit.due[(hour + 2) % 4] |= straight & visit.open;
        visit.due[(hour + 3) % 4] |= diagonal & visit.open;
        let discovered = (straight | diagonal) & visit.undiscovered;
        if discovered != 0 {
            visit.undiscovered ^= discovered;
            self.cells_discovered += discovered.count_ones() as usize;
        }
    }

    /// Expands this hour's cells again in the order of the plain search, to find where that stops.
    #[cold]
    fn run_out(&mut self, discovered_before: usize) {
        // No later hour will come, so the next one's plane is free.
        let unexpanded = (self.hour as usize + 1) % 4;
        let mut next = self.first_active;
        while let Some(tile) = next {
            let visit = self.memory.visit_mut(tile.into());
            (next, visit.undiscovered) = (visit.next_active, visit.undiscovered_before);
            visit.due[unexpanded] = visit.due[self.hour as usize % 4];
        }
        self.cells_discovered = discovered_before;
        while self.cells_discovered <= self.capacity {
            // No tile straddles zero, so its first cell has its lowest key.
            let mut lowest = None;
            let mut next = self.first_active;
            while let Some((tile, _)) = self.next_front(&mut next) {
                let cells = self.memory.visit_mut(tile).due[unexpanded];
                let first = (cells != 0).then(|| (self.first_cell(tile, cells).key(), tile));
                lowest = lowest.into_iter().chain(first).min();
            }
            let Some((key, tile)) = lowest else { break };
            let cells = &mut self.memory.visit_mut(tile).due[unexpanded];
            let cell = *cells & cells.wrapping_neg();
            *cells ^= cell;
            self.last_key = Some(key);
            self.spread(tile, cell);
        }
        self.cells_discovered = self.capacity;
    }
}

/// Puts a tile at the head of the list, unless it is on it.
#[inline(always)]
fn activate(visit: &mut Visit, tile: usize, first_active: &mut Option<u16>) {
    if !core::mem::replace(&mut visit.is_active, true) {
        visit.next_active = first_active.replace(tile as u16);
    }
}
