//! The hour, and who arrives when.

use core::fmt;

use crate::Seat;
use crate::bits::HAS_SIMD;
use crate::seat::Seats;

/// A time in a game, in hours since the explorers landed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hour(pub u32);

impl Hour {
    /// The length of the longest game.
    pub const LIMIT: Self = Self(10_000_000);
}

impl fmt::Display for Hour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// No move takes over three hours, so four slots in a ring hold every arrival to come.
const SLOTS: u32 = 4;

#[derive(Clone, Debug)]
pub(crate) struct Clock {
    now: Hour,
    last: Hour,
    arrivals: [Seats; SLOTS as usize],
}

impl Clock {
    pub(crate) fn new(last: Hour) -> Self {
        Self { now: Hour(0), last, arrivals: Default::default() }
    }

    /// Jumps to another hour, and cancels all arrivals.
    pub(crate) fn set_to(&mut self, now: Hour) {
        *self = Self { now: now.min(self.last), ..Self::new(self.last) };
    }

    #[inline]
    pub(crate) fn now(&self) -> Hour {
        self.now
    }

    /// Whether there is time left to ask for a move.
    #[inline]
    pub(crate) fn is_running(&self) -> bool {
        self.now < self.last
    }

    /// Schedules an arrival 1 to 3 hours from now, unless the game is over by then.
    #[inline]
    pub(crate) fn schedule(&mut self, seat: Seat, after_hours: u32) {
        let hour = self.now.0 + after_hours;
        if hour <= self.last.0 {
            self.arrivals[(hour % SLOTS) as usize].insert(seat);
        }
    }

    /// Goes to the next hour at which anyone arrives, or to the end if nobody will.
    #[inline]
    pub(crate) fn advance(&mut self) -> Seats {
        // A branch on empty hours is unpredictable, so a host counts them without one.
        let is_empty = |after: u32| {
            u32::from(self.arrivals[((self.now.0 + after) % SLOTS) as usize].is_empty())
        };
        let skipped = if HAS_SIMD { is_empty(1) * (1 + is_empty(2)) } else { 0 };
        for hour in self.now.0 + 1 + skipped..self.now.0 + SLOTS {
            let arriving = core::mem::take(&mut self.arrivals[(hour % SLOTS) as usize]);
            if !arriving.is_empty() {
                self.now = Hour(hour);
                return arriving;
            }
        }
        self.now = self.last;
        Seats::default()
    }
}
