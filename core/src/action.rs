use core::fmt;

use crate::Direction;

/// What an explorer does with her turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Walk to a neighbour. A step into water or mountain takes its time and goes nowhere.
    Step(Direction),
    /// Stay for one hour.
    Wait,
    /// Stay for good, keeping her claims.
    Retire,
}

impl Action {
    /// The move with this name, in any case: a direction or `WAIT`.
    pub fn from_move_name(name: &[u8]) -> Option<Self> {
        let mut moves = Direction::ALL.into_iter().map(Self::Step).chain([Self::Wait]);
        moves.find(|action| action.name().as_bytes().eq_ignore_ascii_case(name))
    }

    /// A direction's name, `WAIT` or `retire`.
    #[inline]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Step(direction) => direction.name(),
            Self::Wait => "WAIT",
            Self::Retire => "retire",
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
