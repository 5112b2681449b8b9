use core::fmt;

use crate::Direction;

/// What an explorer does on a turn.
///
/// ```
/// # use explorandum_core::*;
/// assert_eq!(Action::from_move_name(b"ne"), Some(Action::Step(Direction::NE)));
/// assert_eq!(Action::Wait.to_string(), "WAIT");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Walk to a neighbour. A step into water or mountain takes its time and goes nowhere.
    Step(Direction),
    /// Stay for one hour.
    Wait,
    /// Stop moving for the rest of the game. The explorer's claims remain.
    Retire,
}

impl Action {
    /// Parses a move's name, ignoring case: a direction or `WAIT`.
    pub fn from_move_name(name: &[u8]) -> Option<Self> {
        let mut moves = Direction::ALL.into_iter().map(Self::Step).chain([Self::Wait]);
        moves.find(|action| action.name().as_bytes().eq_ignore_ascii_case(name))
    }

    /// Returns the action's name: a direction such as `NE`, `WAIT` or `retire`.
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
