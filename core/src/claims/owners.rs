//! Reads the claims.

use super::{Claim, Layout, Tally, cell};
use crate::{Position, SightTable, Size};

/// A read-only view of a game's claims.
#[derive(Clone, Copy, Debug)]
pub struct Owners<'a> {
    words: &'a [u64],
    layout: Layout,
    sight: &'a SightTable<'a>,
}

impl<'a> Owners<'a> {
    #[inline]
    pub(crate) fn new(words: &'a [u64], size: Size, sight: &'a SightTable<'a>) -> Self {
        Self { words, layout: Layout::new(size, sight.range()), sight }
    }

    /// Returns the north-west and south-east corners of the area that can be claimed.
    #[inline]
    fn bounds(self) -> (Position, Position) {
        let margin = i32::from(self.layout.margin);
        let east = self.layout.size.width() as i32 + margin - 1;
        let south = self.layout.size.height() as i32 + margin - 1;
        (Position::new(-margin, -margin), Position::new(east, south))
    }

    /// Returns the claim on a cell, or `None` if nobody has seen it.
    #[inline]
    pub fn get(self, cell: Position) -> Option<Claim> {
        let (first, last) = self.bounds();
        if !(first.x..=last.x).contains(&cell.x) || !(first.y..=last.y).contains(&cell.y) {
            return None;
        }
        self.unpack(cell)
    }

    /// Iterates over the claimed cells in reading order.
    pub fn iter(self) -> impl Iterator<Item = (Position, Claim)> + use<'a> {
        let (first, last) = self.bounds();
        (first.y..last.y + 1).flat_map(move |y| {
            let cells = (first.x..last.x + 1).map(move |x| Position::new(x, y));
            cells.filter_map(move |cell| Some((cell, self.unpack(cell)?)))
        })
    }

    /// Counts and hashes the claims, in one pass over the map.
    pub fn tally(self) -> Tally {
        let mut tally = Tally::default();
        self.iter().for_each(|(cell, claim)| tally.add(cell, claim.owner));
        tally
    }

    #[inline]
    fn unpack(&self, cell: Position) -> Option<Claim> {
        let packed = self.layout.get(self.words, self.layout.index(cell))?;
        let owner = cell::owner(packed)?;
        Some(Claim { owner, distance: self.sight.distance_of_rank(cell::rank(packed))? })
    }
}
