//! The claim resolver: the nearest sighting wins a cell, then the earliest, then a draw.
//!
//! A cell stores no hour. An hour's sightings come in together, and their ties are drawn before
//! each is applied; after that, only a strictly nearer sighting takes a cell.

mod cell;
mod owners;
mod row;
mod scores;
mod tally;
mod ties;

pub(crate) use cell::Strength;
pub use owners::Owners;
pub(crate) use scores::{KeepScores, NoScores};
pub use tally::{Digest, Tally};

use crate::bits::ones;
use crate::chance::TieDraw;
use crate::{Distance, Offset, Position, Range, Seat, SightTable, Size, StorageError, Visible};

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
        let claims = Self::over(size, sight, TieDraw::new(seed), words);
        claims.cells.fill(Strength::NONE);
        Ok(claims)
    }

    /// The claims that `words` already hold.
    #[inline]
    pub(crate) fn over(
        size: Size,
        sight: SightTable<'a>,
        draw: TieDraw,
        words: &'a mut [u64],
    ) -> Self {
        let cells = bytemuck::must_cast_slice_mut(words);
        Self { cells, size, pitch: pitch(size, &sight), sight, draw }
    }

    /// The same claims in `words`, which have the length that they need.
    pub(crate) fn fork<'b>(&self, words: &'b mut [u64]) -> Claims<'b>
    where
        'a: 'b,
    {
        let fork = Claims::over(self.size, self.sight, self.draw, words);
        fork.cells.iter_mut().zip(&*self.cells).for_each(|(copy, cell)| *copy = *cell);
        fork
    }

    #[inline]
    pub(crate) const fn sight(&self) -> &SightTable<'a> {
        &self.sight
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
        self.settle_trusted(hour.iter().copied(), &mut NoScores);
        Ok(())
    }

    #[inline]
    pub(crate) fn settle_trusted<'s>(
        &mut self,
        mut hour: impl Iterator<Item = Sighting<'s>> + Clone,
        scores: &mut (impl KeepScores + ?Sized),
    ) {
        while let Some(sighting) = hour.next() {
            self.draw_ties(&sighting, hour.clone(), scores);
            self.take_nearer(&sighting, scores);
        }
    }

    #[inline]
    fn take_nearer<S: KeepScores + ?Sized>(&mut self, sighting: &Sighting<'_>, scores: &mut S) {
        let seat = sighting.seat;
        let mut gains = row::Gains::default();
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
                    if S::IS_COUNTING {
                        let lost = ones(gains.add(cells, strengths, visible as u8, seat).into());
                        lost.for_each(|lane| scores.hand_over(cells[lane as usize % 8], seat));
                    }
                    row::take_nearer(cells, strengths, visible as u8, seat);
                }
                visible >>= 8;
                index = index.wrapping_add(self.pitch);
            }
        }
        scores.add(seat, gains.unclaimed() as i32);
    }

    /// Gives `seat` the one cell at `offset` from where she stood, if that is strictly nearer.
    pub(crate) fn take_one(
        &mut self,
        seat: Seat,
        from: Position,
        offset: Offset,
        scores: &mut (impl KeepScores + ?Sized),
    ) {
        if let Some((held, strength)) = self.within_reach(from, offset) {
            scores.hand_over(*held, seat);
            *held = cell::pack(strength, seat);
        }
    }

    /// The cell at `offset` and the strength of a sighting of it, if that would take it.
    #[inline]
    fn within_reach(&mut self, from: Position, offset: Offset) -> Option<(&mut i16, i16)> {
        let strength = self.sight.strength(offset)?;
        let held = self.cells.get_mut(self.index(from + offset))?;
        (strength > *held).then_some((held, strength))
    }

    #[inline]
    fn index(&self, cell: Position) -> usize {
        index(cell, self.pitch, &self.sight)
    }

    #[inline]
    fn owners(&self) -> Owners<'_> {
        Owners::new(self.cells, self.size, &self.sight)
    }

    /// The north-west and south-east corners of the area that can be claimed.
    pub fn bounds(&self) -> (Position, Position) {
        self.owners().bounds()
    }

    /// The claim on a cell, or `None` if nobody has seen it.
    #[inline]
    pub fn get(&self, cell: Position) -> Option<Claim> {
        self.owners().get(cell)
    }

    /// Every claimed cell in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Position, Claim)> {
        self.owners().iter()
    }

    /// Counts and hashes the claims, in one pass over the map.
    pub fn tally(&self) -> Tally {
        self.owners().tally()
    }
}

#[inline]
fn pitch(size: Size, sight: &SightTable<'_>) -> usize {
    size.width() as usize + 2 * sight.window().radius() as usize
}

#[inline]
fn index(cell: Position, pitch: usize, sight: &SightTable<'_>) -> usize {
    let margin = sight.window().radius();
    let order = (cell.y + margin) as isize * pitch as isize + (cell.x + margin) as isize;
    OVERHANG.wrapping_add_signed(order)
}
