use core::fmt;

use crate::{Explorer, Offset, Seat, Visible};

/// Another explorer in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rival {
    /// The rival's seat.
    pub seat: Seat,
    /// The rival's position, relative to the observer's arrival point.
    pub position: Offset,
}

impl Rival {
    /// The explorer in `seat`, seen at `position`.
    #[inline]
    pub const fn new(seat: Seat, position: Offset) -> Self {
        Self { seat, position }
    }
}

/// The other explorers on visible cells, in seat order.
#[derive(Clone, Copy)]
pub struct Others<'a>(Source<'a>);

#[derive(Clone, Copy)]
enum Source<'a> {
    /// The list is computed only if the bot asks for it.
    Game {
        explorers: &'a [Explorer],
        observer: Seat,
        visible: Visible<'a>,
    },
    List(&'a [Rival]),
}

impl<'a> Others<'a> {
    /// Wraps a list of rivals, which must be in seat order.
    pub const fn from_slice(rivals: &'a [Rival]) -> Self {
        Self(Source::List(rivals))
    }

    #[inline]
    pub(crate) const fn among(
        explorers: &'a [Explorer],
        observer: Seat,
        visible: Visible<'a>,
    ) -> Self {
        Self(Source::Game { explorers, observer, visible })
    }

    /// Iterates over the rivals in sight.
    pub fn iter(&self) -> impl Iterator<Item = Rival> + Clone + use<'a> {
        let source = self.0;
        let candidates = match source {
            Source::Game { explorers, .. } => explorers.len(),
            Source::List(rivals) => rivals.len(),
        };
        (0..candidates).filter_map(move |index| match source {
            Source::Game { explorers, observer, visible } => {
                let own = explorers.get(observer.index())?;
                let other = explorers.get(index)?;
                let seat = Seat::new(index).filter(|&seat| seat != observer)?;
                let in_sight = visible.contains(other.position - own.position);
                in_sight.then(|| Rival::new(seat, other.position - own.start))
            }
            Source::List(rivals) => rivals.get(index).copied(),
        })
    }
}

impl PartialEq for Others<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Others<'_> {}

// Not derived, since that would show a bot the explorers that it cannot see.
impl fmt::Debug for Others<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
