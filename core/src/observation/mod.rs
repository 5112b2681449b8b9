//! What an explorer learns on a turn: exactly what the protocol carries.

mod around;
mod others;
mod view;

pub use around::Around;
pub use others::{Others, Rival};
pub use view::View;

use crate::{Hour, Offset};

/// Everything that an explorer is told on one turn. It borrows from a [`Game`](crate::Game) or from
/// a protocol line, and a bot cannot tell which.
///
/// ```
/// # use explorandum_core::*;
/// # let size = Size::new(5, 1)?;
/// # let mut bytes = vec![0; Map::bytes_needed(size)];
/// # let mut builder = MapBuilder::new(size, &mut bytes)?;
/// # size.cells().for_each(|cell| builder.set_arrival_point(cell));
/// # let map = builder.finish()?;
/// # const RANGE: Range = Range::whole(1).unwrap();
/// # let setup = Setup::new(map, RANGE, Hour(2), 7, Starts::Given(&[Position::new(0, 0)]))?;
/// # let (sight, mut storage) = (sight_table!(RANGE), [0; 16]);
/// // The explorer is at the west end of a strip of land, and the range is 1.
/// let game = Game::new(&setup, sight, &mut storage)?;
/// let (_seat, observation) = game.turn().unwrap();
/// assert_eq!((observation.hour, observation.position), (Hour(0), Offset::ZERO));
/// assert_eq!(observation.view.to_string(), "?~?/~../?~?");
/// assert_eq!(observation.others.iter().count(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Observation<'a> {
    /// The current hour.
    pub hour: Hour,
    /// The explorer's position, relative to its arrival point.
    pub position: Offset,
    /// The terrain of the eight neighbouring cells, visible or not.
    pub around: Around,
    /// The visible cells, relative to the explorer's position.
    pub view: View<'a>,
    /// The other explorers in sight, relative to this explorer's arrival point.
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
