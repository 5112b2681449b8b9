//! What a bot can draw on a replay. None of it affects the game.

use core::fmt;

use crate::Offset;

/// An RGB colour. It prints as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// A cell that a bot points out until its next turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Mark {
    /// The cell, relative to the bot's arrival point.
    pub cell: Offset,
    /// The colour that the bot asked for, if any.
    pub colour: Option<Colour>,
}

impl Mark {
    /// A mark on `cell`.
    pub const fn new(cell: Offset, colour: Option<Colour>) -> Self {
        Self { cell, colour }
    }
}
