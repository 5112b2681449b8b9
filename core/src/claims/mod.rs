//! The claim resolver: the nearest sighting wins a cell, then the earliest, then a draw.
//!
//! A cell stores no hour. An hour's sightings come in together, and their ties are drawn before
//! each is applied; after that, only a strictly nearer sighting takes a cell.

mod cell;
mod row;
mod tally;
mod ties;

pub(crate) use cell::Strength;
pub use tally::{Digest, Tally};

use crate::chance::TieDraw;
use crate::{Distance, Position, Range, Seat, SightTable, Size, StorageError, Visible};

/// A row of a tile can hang over the margin by up to this many cells, which it leaves as they are.
const OVERHANG: usize = 8;

/// What one explorer saw in one observation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting<'a> {
    seat: Seat,
    from: Position,
    visible: Visible<'a>,
}

impl<'a> Sighting<'a> {
    /// `seat` stood on `from` and saw the `visible` cells.
    #[inline]
    pub const fn new(seat: Seat, from: Position, visible: Visible<'a>) -> Self {
        Self { seat, from, visible }
    }
}

/// Why an hour's sightings were refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SightingError {
    /// An explorer stood beyond the map's edge.
    #[error("a sighting was made from {0}, which is off the map")]
    OffTheMap(Position),
    /// The visible cells were worked out for another range.
    #[error("a sighting was made with another range than the claims are for")]
    OtherRange,
}

/// Who owns a cell, and how firmly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// The explorer who holds it.
    pub owner: Seat,
    /// How near she came. It takes a nearer sighting to win it from her.
    pub distance: Distance,
}

/// The owner of every cell of a map and of the sea within sight of it.
///
/// A [`Game`](crate::Game) keeps its own. Use this directly to resolve claims outside a game.
#[derive(Debug)]
pub struct Claims<'a> {
    cells: &'a mut [i16],
    size: Size,
    /// Cells in a row, margins included.
    pitch: usize,
    sight: SightTable<'a>,
    draw: TieDraw,
}

impl<'a> Claims<'a> {
    /// The storage that [`new`](Self::new) takes.
    pub const fn words_needed(size: Size, range: Range) -> usize {
        let margins = 2 * range.radius();
        let cells = (size.width() + margins) as usize * (size.height() + margins) as usize;
        (cells + 2 * OVERHANG).div_ceil(size_of::<u64>() / size_of::<i16>())
    }

    /// Nothing claimed yet. `seed` decides the draws.
    pub fn new(
        size: Size,
        sight: SightTable<'a>,
        seed: u64,
        storage: &'a mut [u64],
    ) -> Result<Self, StorageError> {
        let needed = Self::words_needed(size, sight.range());
        let words = storage.get_mut(..needed).ok_or(StorageError { needed })?;
        let cells = bytemuck::must_cast_slice_mut(words);
        cells.fill(Strength::NONE);
        let pitch = (size.width() + 2 * sight.range().radius()) as usize;
        Ok(Self { cells, size, pitch, sight, draw: TieDraw::new(seed) })
    }

    /// Applies all the sightings of one hour, which comes after every hour settled so far. Their
    /// order does not matter. If one is refused, none is applied.
    #[inline]
    pub fn settle(&mut self, hour: &[Sighting<'_>]) -> Result<(), SightingError> {
        for sighting in hour {
            if !self.size.contains(sighting.from) {
                return Err(SightingError::OffTheMap(sighting.from));
            }
            if sighting.visible.window != self.sight.window() {
                return Err(SightingError::OtherRange);
            }
        }
        self.settle_trusted(hour.iter().copied());
        Ok(())
    }

    #[inline]
    pub(crate) fn settle_trusted<'s>(
        &mut self,
        mut hour: impl Iterator<Item = Sighting<'s>> + Clone,
    ) {
        while let Some(sighting) = hour.next() {
            self.draw_ties(&sighting, hour.clone());
            self.take_nearer(&sighting);
        }
    }

    #[inline]
    fn take_nearer(&mut self, sighting: &Sighting<'_>) {
        for tile in self.sight.tiles() {
            let mut visible = sighting.visible.tile(tile.slot);
            let Some(strengths) = self.sight.strengths(tile.slot) else { continue };
            let mut index = self.index(sighting.from + tile.corner);
            for strengths in strengths {
                if visible == 0 {
                    break;
                }
                // A row north of the margin has no visible cell, and its index wraps.
                if let Some(cells) = self.cells.get_mut(index..).and_then(<[_]>::first_chunk_mut) {
                    row::take_nearer(cells, strengths, visible as u8, sighting.seat);
                }
                visible >>= 8;
                index = index.wrapping_add(self.pitch);
            }
        }
    }

    #[inline]
    fn index(&self, cell: Position) -> usize {
        let margin = self.sight.window().radius();
        let order = (cell.y + margin) as isize * self.pitch as isize + (cell.x + margin) as isize;
        OVERHANG.wrapping_add_signed(order)
    }

    /// The north-west and south-east corners of the area that can be claimed.
    pub fn bounds(&self) -> (Position, Position) {
        let margin = self.sight.window().radius();
        let (width, height) = (self.size.width() as i32, self.size.height() as i32);
        (Position::new(-margin, -margin), Position::new(width + margin - 1, height + margin - 1))
    }

    /// The claim on a cell, or `None` if nobody has seen it.
    #[inline]
    pub fn get(&self, cell: Position) -> Option<Claim> {
        let (first, last) = self.bounds();
        if !(first.x..=last.x).contains(&cell.x) || !(first.y..=last.y).contains(&cell.y) {
            return None;
        }
        self.unpack(*self.cells.get(self.index(cell))?)
    }

    /// Every claimed cell in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Position, Claim)> {
        let (first, last) = self.bounds();
        (first.y..last.y + 1).flat_map(move |y| {
            let start = self.index(Position::new(first.x, y));
            let row = self.cells.get(start..start + self.pitch).unwrap_or_default();
            let cells = (first.x..).zip(row);
            cells.filter_map(move |(x, &cell)| Some((Position::new(x, y), self.unpack(cell)?)))
        })
    }

    /// Counts and hashes the claims, in one pass over the map.
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        self.iter().for_each(|(cell, claim)| tally.add(cell, claim.owner));
        tally
    }

    #[inline]
    fn unpack(&self, packed: i16) -> Option<Claim> {
        let owner = cell::owner(packed)?;
        Some(Claim { owner, distance: self.sight.distance_of_rank(cell::rank(packed))? })
    }
}
