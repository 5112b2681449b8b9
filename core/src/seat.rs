use core::fmt;
use core::num::NonZeroU32;

/// An explorer's number in a game, from 0.
///
/// ```
/// # use explorandum_core::*;
/// let names = ["ada", "bob"];
/// let second = Seat::new(1).unwrap();
/// assert_eq!(names[second.index()], "bob");
/// assert_eq!(Seat::new(Seat::COUNT), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Seat(u8);

impl Seat {
    /// The maximum number of explorers in a game.
    pub const COUNT: usize = 32;

    /// Seat 0, which every game has.
    pub const FIRST: Self = Self(0);

    /// The seat with this number, if it is below [`Seat::COUNT`].
    #[inline]
    pub const fn new(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// Every seat in order. Zip it with a game's players.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The seat's number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    #[inline]
    pub(crate) const fn from_low_bits(bits: u32) -> Self {
        Self((bits % Self::COUNT as u32) as u8)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of seats, which iterates in seat order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Seats(u32);

impl Seats {
    #[inline]
    pub(crate) fn insert(&mut self, seat: Seat) {
        self.0 |= 1 << seat.index();
    }

    #[inline]
    pub(crate) fn first(self) -> Option<Seat> {
        NonZeroU32::new(self.0).map(|seats| Seat::from_low_bits(seats.trailing_zeros()))
    }

    #[inline]
    pub(crate) fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.index() & 1 != 0
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn len(self) -> u32 {
        self.0.count_ones()
    }
}

impl Iterator for Seats {
    type Item = Seat;

    #[inline]
    fn next(&mut self) -> Option<Seat> {
        let seats = NonZeroU32::new(self.0)?;
        self.0 &= self.0 - 1;
        Some(Seat::from_low_bits(seats.trailing_zeros()))
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        let mut set = Self::default();
        seats.into_iter().for_each(|seat| set.insert(seat));
        set
    }
}
