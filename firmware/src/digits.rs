//! Numbers for the reports. Those of `core::fmt` bring 800 bytes of padding and signs with them.

use core::fmt::{self, Display, Formatter};

pub(crate) const DIGITS: [&str; 16] =
    ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "a", "b", "c", "d", "e", "f"];

pub(crate) struct Decimal(pub(crate) usize);

/// A number that prints as exactly 16 hex digits.
pub(crate) struct Hex(pub(crate) u64);

impl Display for Decimal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.0 >= 10 {
            Self(self.0 / 10).fmt(f)?;
        }
        f.write_str(DIGITS[self.0 % 10])
    }
}

impl Display for Hex {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        (0..16)
            .rev()
            .try_for_each(|place| f.write_str(DIGITS[(self.0 >> (4 * place)) as usize % 16]))
    }
}
