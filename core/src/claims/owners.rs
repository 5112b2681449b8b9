//! Reads the claims.

use super::{Claim, Tally, cell, index, pitch};
use crate::{Position, SightTable, Size};

/// The reading half of [`Claims`](super::Claims), whose methods of the same names say more.
#[derive(Clone, Copy, Debug)]
pub struct Owners<'a> {
    cells: &'a [i16],
    size: Size,
    sight: &'a SightTable<'a>,
}

impl<'a> Owners<'a> {
    #[inline]
    pub(crate) fn new(cells: &'a [i16], size: Size, sight: &'a SightTable<'a>) -> Self {
        Self { cells, size, sight }
    }

    /// The corners of the area that can be claimed.
    #[inline]
    pub fn bounds(self) -> (Position, Position) {
        let margin = self.sight.window().radius();
        let east = self.size.width() as i32 + margin - 1;
        let south = self.size.height() as i32 + margin - 1;
        (Position::new(-margin, -margin), Position::new(east, south))
    }

    /// The claim on a cell.
    #[inline]
    pub fn get(self, cell: Position) -> Option<Claim> {
        let (first, last) = self.bounds();
        if !(first.x..=last.x).contains(&cell.x) || !(first.y..=last.y).contains(&cell.y) {
            return None;
        }
        self.unpack(*self.cells.get(index(cell, pitch(self.size, self.sight), self.sight))?)
    }

    /// Every claimed cell.
    pub fn iter(self) -> impl Iterator<Item = (Position, Claim)> + use<'a> {
        let (first, last) = self.bounds();
        let pitch = pitch(self.size, self.sight);
        (first.y..last.y + 1).flat_map(move |y| {
            let start = index(Position::new(first.x, y), pitch, self.sight);
            let row = self.cells.get(start..start + pitch).unwrap_or_default();
            let cells = (first.x..).zip(row);
            cells.filter_map(move |(x, &cell)| Some((Position::new(x, y), self.unpack(cell)?)))
        })
    }

    /// The claims, counted and hashed.
    pub fn tally(self) -> Tally {
        let mut tally = Tally::default();
        self.iter().for_each(|(cell, claim)| tally.add(cell, claim.owner));
        tally
    }

    #[inline]
    fn unpack(self, packed: i16) -> Option<Claim> {
        let owner = cell::owner(packed)?;
        Some(Claim { owner, distance: self.sight.distance_of_rank(cell::rank(packed))? })
    }
}
