//! The claim resolver: the nearest sighting wins a cell, then the earliest, then a draw.
//!
//! A cell stores no hour. An hour's sightings come in together, and their ties are drawn before
//! each is applied; after that, only a strictly nearer sighting takes a cell.

mod cell;
mod layout;
mod owners;
mod scalar;
mod scores;
mod tally;
#[cfg(test)]
mod tests;
mod ties;
mod vector;

pub(crate) use cell::Strength;
use layout::Layout;
pub use owners::Owners;
pub(crate) use scores::{NoScores, ScoreKeeper};
pub use tally::{Digest, Tally};

use crate::bits::HAS_SIMD;
use crate::random::TieDraw;
use crate::sight::Window;
use crate::{Distance, Offset, Position, Range, Seat, SightTable, Size, StorageError, Visible};

/// The strength of a narrow claim on each cell of the middle tile.
const NARROW_STRENGTHS: [[u8; 8]; 8] = {
    let mut strengths = [[cell::NARROW_NONE; 8]; 8];
    let mut index = 0;
    while index < 64 * cell::NARROW_SQUARES.len() {
        let (rank, bit) = (index / 64, index % 64);
        if Window::cell(Window::corner(0, 0), bit as u32).length_squared()
            == cell::NARROW_SQUARES[rank]
        {
            strengths[bit / 8][bit % 8] = cell::narrow(Strength::of_rank(rank));
        }
        index += 1;
    }
    strengths
};

/// The cells of one tile that a seat has seen.
#[derive(Clone, Copy)]
struct TileSighting {
    seat: Seat,
    visible: u64,
    /// The index of the tile's first cell.
    corner: u32,
    pitch: u32,
}

/// What one explorer saw in one observation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting<'a> {
    seat: Seat,
    from: Position,
    visible: Visible<'a>,
}

impl<'a> Sighting<'a> {
    /// Records that `seat` stood on `from` and saw the `visible` cells.
    #[inline]
    pub const fn new(seat: Seat, from: Position, visible: Visible<'a>) -> Self {
        Self { seat, from, visible }
    }
}

/// Why [`Claims::settle`] rejected an hour's sightings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SightingError {
    /// An explorer stood beyond the map's edge.
    #[error("a sighting was made from {0}, which is off the map")]
    OffTheMap(Position),
    /// The visible cells were computed for a different range.
    #[error("a sighting was made at a different range from that of the claims")]
    OtherRange,
}

/// A cell's owner, and the distance from which the owner saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// The explorer who owns the cell.
    pub owner: Seat,
    /// The distance of the owner's nearest sighting. Only a nearer sighting takes the cell.
    pub distance: Distance,
}

/// The owner of every cell of a map and of the sea within sight of it.
///
/// A [`Game`](crate::Game) keeps its own. Use this directly to resolve claims outside a game.
///
/// ```
/// # use explorandum_core::*;
/// const RANGE: Range = Range::whole(2).unwrap();
/// let size = Size::new(5, 1)?;
/// let mut storage = vec![0; Claims::words_needed(size, RANGE)];
/// let mut claims = Claims::new(size, sight_table!(RANGE), 7, &mut storage)?;
///
/// let mut view = [0; Visible::words_needed(RANGE)];
/// let everything = Visible::from_fn(RANGE, &mut view, |_| true)?;
/// let second = Seat::new(1).unwrap();
/// claims.settle(&[Sighting::new(Seat::FIRST, Position::new(0, 0), everything)])?;
/// claims.settle(&[Sighting::new(second, Position::new(3, 0), everything)])?;
///
/// // The second explorer came later, but nearer.
/// assert_eq!(claims.get(Position::new(2, 0)).unwrap().owner, second);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Claims<'a> {
    words: &'a mut [u64],
    layout: Layout,
    sight: SightTable<'a>,
    draw: TieDraw,
}

impl<'a> Claims<'a> {
    /// Returns how many words of storage [`new`](Self::new) needs.
    pub const fn words_needed(size: Size, range: Range) -> usize {
        Layout::new(size, range).words()
    }

    /// Starts with every cell unclaimed. `seed` decides the ties.
    pub fn new(
        size: Size,
        sight: SightTable<'a>,
        seed: u64,
        storage: &'a mut [u64],
    ) -> Result<Self, StorageError> {
        let needed = Self::words_needed(size, sight.range());
        let words = storage.get_mut(..needed).ok_or(StorageError { needed })?;
        let claims = Self::from_raw(size, sight, TieDraw::new(seed), words);
        claims.words.fill(claims.layout.unclaimed());
        Ok(claims)
    }

    /// Wraps the claims that `words` already holds.
    #[inline]
    pub(crate) fn from_raw(
        size: Size,
        sight: SightTable<'a>,
        draw: TieDraw,
        words: &'a mut [u64],
    ) -> Self {
        Self { words, layout: Layout::new(size, sight.range()), sight, draw }
    }

    /// Copies the claims into `words`, which must have the same length.
    pub(crate) fn fork<'b>(&self, words: &'b mut [u64]) -> Claims<'b>
    where
        'a: 'b,
    {
        words.iter_mut().zip(&*self.words).for_each(|(copy, word)| *copy = *word);
        Claims { words, ..*self }
    }

    #[inline]
    pub(crate) const fn sight(&self) -> &SightTable<'a> {
        &self.sight
    }

    /// Applies all the sightings of one hour, which comes after every hour settled so far. Their
    /// order does not matter. If one is invalid, none is applied.
    #[inline(always)]
    pub fn settle(&mut self, hour: &[Sighting<'_>]) -> Result<(), SightingError> {
        for sighting in hour {
            if !self.layout.size.contains(sighting.from) {
                return Err(SightingError::OffTheMap(sighting.from));
            }
            if sighting.visible.window != self.sight.window() {
                return Err(SightingError::OtherRange);
            }
        }
        self.settle_unchecked(hour.iter().copied(), &mut NoScores);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn settle_unchecked<'s>(
        &mut self,
        mut hour: impl Iterator<Item = Sighting<'s>> + Clone,
        scores: &mut (impl ScoreKeeper + ?Sized),
    ) {
        while let Some(sighting) = hour.next() {
            self.draw_ties(&sighting, hour.clone(), scores);
            self.take_nearer(&sighting, scores);
        }
    }

    #[inline(always)]
    fn take_nearer(&mut self, sighting: &Sighting<'_>, scores: &mut (impl ScoreKeeper + ?Sized)) {
        if !self.layout.is_narrow {
            return self.take_wide(sighting, scores);
        }
        let tile = self.tile_sighting(sighting, Window::corner(0, 0), sighting.visible.tile(0));
        let cells = bytemuck::must_cast_slice_mut(self.words);
        if !HAS_SIMD || vector::take_narrow(cells, tile, scores).is_none() {
            scalar::take_narrow(cells, tile, scores);
        }
    }

    #[cfg_attr(any(target_feature = "sse2", target_feature = "neon"), inline(always))]
    fn take_wide(&mut self, sighting: &Sighting<'_>, scores: &mut (impl ScoreKeeper + ?Sized)) {
        let middle = self.tile_sighting(sighting, Offset::ZERO, 0);
        let cells = bytemuck::must_cast_slice_mut(self.words);
        let sight = &self.sight;
        sighting.visible.for_each_slot(
            #[inline(always)]
            |slot, corner, visible| {
                let Some(strengths) = sight.strengths(slot) else { return };
                let corner =
                    middle.corner.wrapping_add_signed(corner.y * middle.pitch as i32 + corner.x);
                let tile = TileSighting { visible, corner, ..middle };
                if !HAS_SIMD || vector::take_wide(cells, strengths, tile, scores).is_none() {
                    scalar::take_wide(cells, strengths, tile, scores);
                }
            },
        );
    }

    #[inline]
    fn tile_sighting(&self, sighting: &Sighting<'_>, corner: Offset, visible: u64) -> TileSighting {
        let corner = self.layout.index(sighting.from + corner);
        TileSighting { seat: sighting.seat, visible, corner, pitch: self.layout.pitch.into() }
    }

    /// Gives `seat` the cell at `offset` from `from`, if that beats the current claim's distance.
    pub(crate) fn take_one(
        &mut self,
        seat: Seat,
        from: Position,
        offset: Offset,
        scores: &mut (impl ScoreKeeper + ?Sized),
    ) {
        self.take_if_nearer(from, offset, || Some(seat), scores);
    }

    /// Gives the cell at `offset` to `taker`, which is called only if the distance beats the
    /// current claim's.
    #[inline]
    fn take_if_nearer(
        &mut self,
        from: Position,
        offset: Offset,
        taker: impl FnOnce() -> Option<Seat>,
        scores: &mut (impl ScoreKeeper + ?Sized),
    ) {
        let index = self.layout.index(from + offset);
        if let Some(strength) = self.sight.strength(offset)
            && let Some(held) = self.layout.get(self.words, index)
            && strength > held
            && let Some(taker) = taker()
        {
            scores.transfer(held, taker);
            self.layout.set(self.words, index, cell::pack(strength, taker));
        }
    }

    #[inline]
    fn owners(&self) -> Owners<'_> {
        Owners::new(self.words, self.layout.size, &self.sight)
    }

    /// The claim on a cell, or `None` if nobody has seen it.
    #[inline]
    pub fn get(&self, cell: Position) -> Option<Claim> {
        self.owners().get(cell)
    }

    /// Iterates over the claimed cells in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Position, Claim)> {
        self.owners().iter()
    }

    /// Counts and hashes the claims, in one pass over the map.
    pub fn tally(&self) -> Tally {
        self.owners().tally()
    }
}
