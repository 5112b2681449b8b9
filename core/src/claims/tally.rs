use core::fmt;

use crate::random::mix;
use crate::{Position, Seat};

/// A hash of the owner of every claimed cell, the same on every platform. It prints as 16 hex
/// digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digest(pub u64);

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// The number of cells that each seat owns, and a hash of all claims.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    cells: [u32; Seat::COUNT],
    digest: Digest,
}

impl Tally {
    /// How many cells a seat owns.
    pub const fn cells(&self, seat: Seat) -> u32 {
        self.cells[seat.index()]
    }

    /// The hash of all claims.
    pub const fn digest(&self) -> Digest {
        self.digest
    }

    /// Cells must come in reading order.
    #[inline]
    pub(super) fn add(&mut self, cell: Position, owner: Seat) {
        self.cells[owner.index()] += 1;
        let place = u64::from(cell.x as u16) | u64::from(cell.y as u16) << 16;
        self.digest.0 = mix(self.digest.0 ^ place ^ (owner.index() as u64) << 32);
    }
}
