//! What a file left open, and how it was read.

use std::fmt;

use explorandum_core::Position;

use crate::excerpt::Excerpt;
use crate::place::Place;

/// Something in a file that its author may not have meant. The message says on one line how it was
/// read and how to settle it, and is safe to print to a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    doubt: Doubt,
    /// How many more of the same kind the file has.
    others: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Doubt {
    #[error("line {line}: skipped `{title}` as a title; start it with `//` to make it a comment")]
    Title { line: usize, title: Excerpt },
    #[error(
        "line {line}: the row is shorter than the {width} cells of line {longest}, and is filled \
         with water on the east; end it with `~` to say so"
    )]
    ShortRow { line: usize, width: usize, longest: usize },
    #[error(
        "{0}: the cells are spaced unevenly, and are read as if they were not; \
         if a gap stands for water, write `~`"
    )]
    UnevenSpacing(Place),
    #[error("line {0}: the row of empty fields is read as water; remove it or fill it with `~`")]
    EmptyRow(usize),
    #[error("every row starts with an empty field, which is read as water; remove it or write `~`")]
    EmptyColumn,
    #[error("{place}: ignored `{what}`, which is no part of a course board; correct or remove it")]
    UnknownXml { place: Place, what: Excerpt },
    #[error("ignored the arrival point at {0}, which is on water or mountain; move it onto land")]
    ArrivalPointOffLand(Position),
    #[error(
        "the map has no usable arrival point, so every {0} cell is one; \
         mark some with `S`, or in XML with startable=\"true\""
    )]
    NoArrivalPoint(&'static str),
}

impl Doubt {
    /// One warning for this doubt and `others` more of its kind.
    pub(crate) fn and(self, others: usize) -> Warning {
        Warning { doubt: self, others }
    }
}

impl Warning {
    /// One warning for all `doubts`, if there are any.
    pub(crate) fn collapse(mut doubts: impl Iterator<Item = Doubt>) -> Option<Self> {
        Some(doubts.next()?.and(doubts.count()))
    }
}

impl From<Doubt> for Warning {
    fn from(doubt: Doubt) -> Self {
        doubt.and(0)
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.others {
            0 => write!(f, "{}", self.doubt),
            others => write!(f, "{} (and {others} more like it)", self.doubt),
        }
    }
}
