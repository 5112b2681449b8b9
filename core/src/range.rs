//! How far explorers see, and how far they were from what they saw.

use core::fmt;
use core::str::FromStr;

use fixed::types::U16F16;

use crate::Offset;

/// The range of sight, `d`: from 0 to 64 in steps of 1/65536.
///
/// It parses from a decimal, rounding to the nearest step, and prints as the shortest decimal
/// that reads back the same.
///
/// ```
/// use explorandum_core::{Offset, Range};
///
/// let range: Range = "2.5".parse()?;
/// assert_eq!(range.radius(), 2);
/// assert!(range.contains(Offset::new(2, 1)));
/// assert!(!range.contains(Offset::new(2, 2)));
/// # Ok::<(), explorandum_core::RangeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Range(U16F16);

/// The error for text that is not a valid range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a range is a number from 0 to {}, such as 5 or 2.5", Range::MAX)]
#[non_exhaustive]
pub struct RangeError;

impl Range {
    /// The longest range: 64.
    pub const MAX: Self = Self(U16F16::from_bits(64 << U16F16::FRAC_NBITS));

    /// Returns the range of `cells` whole cells, or `None` above [`Range::MAX`].
    pub const fn whole(cells: u32) -> Option<Self> {
        Self::from_bits(cells.saturating_mul(U16F16::ONE.to_bits()))
    }

    /// Returns the range of `bits` / 65536 cells, or `None` above [`Range::MAX`].
    pub const fn from_bits(bits: u32) -> Option<Self> {
        if bits <= Self::MAX.to_bits() { Some(Self(U16F16::from_bits(bits))) } else { None }
    }

    /// The range in units of 1/65536.
    pub const fn to_bits(self) -> u32 {
        self.0.to_bits()
    }

    /// The range rounded down: how many cells the view reaches north, east, south and west.
    #[inline]
    pub const fn radius(self) -> u32 {
        self.0.to_bits() >> U16F16::FRAC_NBITS
    }

    /// Returns the range squared and rounded down: the largest `x² + y²` that is in range.
    pub const fn squared(self) -> u32 {
        (self.0.wide_mul(self.0).to_bits() >> (2 * U16F16::FRAC_NBITS)) as u32
    }

    /// Whether `offset` is in range. The comparison is exact.
    pub const fn contains(self, offset: Offset) -> bool {
        offset.length_squared() <= self.squared()
    }
}

impl FromStr for Range {
    type Err = RangeError;

    fn from_str(text: &str) -> Result<Self, RangeError> {
        let number = U16F16::from_str(text).map_err(|_| RangeError)?;
        Self::from_bits(number.to_bits()).ok_or(RangeError)
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The distance from which a cell was seen. It compares exactly and prints as a decimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Distance {
    pub(crate) squared: u16,
}

impl Distance {
    /// Returns the squared distance, `x² + y²`.
    #[inline]
    pub const fn squared(self) -> u32 {
        self.squared as u32
    }

    /// The distance in units of 1/65536, rounded down. Different distances stay different.
    pub const fn to_bits(self) -> u32 {
        self.root().to_bits()
    }

    const fn root(self) -> U16F16 {
        U16F16::from_bits(self.squared() << U16F16::FRAC_NBITS).sqrt()
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root().fmt(f)
    }
}
