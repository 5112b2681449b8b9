//! A claim in two bytes: its strength in the upper eleven bits and its owner in the lower five.
//!
//! Strength falls with the rank of the distance among the 1,198 that range 64 has. A strength
//! without owner bits therefore compares greater than a cell exactly when its distance is smaller.
//!
//! A short range has so few distances that one byte will do, with three bits of strength.

use crate::Seat;

const SEAT_BITS: u32 = Seat::COUNT.ilog2();
const STRONGEST: i16 = i16::MAX >> SEAT_BITS;

/// Each `x² + y²` that a narrow cell can hold, by rank.
pub(super) const NARROW_SQUARES: [u32; 7] = [0, 1, 2, 4, 5, 8, 9];
pub(super) const NARROW_NONE: u8 = 0;
/// The offset between a claim's two-byte and one-byte forms.
const NARROWING: i16 = i16::MAX - u8::MAX as i16;

pub(crate) struct Strength;

impl Strength {
    /// The value of an unclaimed cell. As a strength, it never takes a cell.
    pub(crate) const NONE: i16 = i16::MIN;

    pub(crate) const fn of_rank(rank: usize) -> i16 {
        (STRONGEST - rank as i16) << SEAT_BITS
    }
}

#[inline]
pub(super) const fn pack(strength: i16, owner: Seat) -> i16 {
    strength | owner.index() as i16
}

#[inline]
pub(super) const fn owner(cell: i16) -> Option<Seat> {
    if cell == Strength::NONE { None } else { Some(Seat::from_low_bits(cell as u32)) }
}

#[inline]
pub(super) const fn rank(cell: i16) -> usize {
    (STRONGEST - (cell >> SEAT_BITS)) as usize
}

/// Converts a claim to one byte. Its distance must be one of the [`NARROW_SQUARES`].
#[inline]
pub(super) const fn narrow(cell: i16) -> u8 {
    (cell - NARROWING) as u8
}

#[inline]
pub(super) const fn widen(cell: u8) -> i16 {
    if cell == NARROW_NONE { Strength::NONE } else { cell as i16 + NARROWING }
}
