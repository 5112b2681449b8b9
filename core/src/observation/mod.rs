//! What an explorer learns on a turn: exactly what the protocol carries.

mod around;
mod others;
mod view;

pub use around::Around;
pub use others::{Others, Rival};
pub use view::View;

use crate::{Hour, Offset};

/// One turn's knowledge. It borrows from a [`Game`](crate::Game) or from a protocol line, and a
/// bot cannot tell which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Observation<'a> {
    /// The time so far.
    pub hour: Hour,
    /// Where she stands, relative to her arrival point.
    pub position: Offset,
    /// The terrain of her eight neighbours, visible or not.
    pub around: Around,
    /// The cells she sees, relative to where she stands.
    pub view: View<'a>,
    /// The other explorers she sees, relative to her arrival point.
    pub others: Others<'a>,
}

impl<'a> Observation<'a> {
    /// An observation from its parts.
    #[inline]
    pub const fn new(
        hour: Hour,
        position: Offset,
        around: Around,
        view: View<'a>,
        others: Others<'a>,
    ) -> Self {
        Self { hour, position, around, view, others }
    }
}
