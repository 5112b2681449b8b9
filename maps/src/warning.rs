//! What is ambiguous in a file, and how it was read.

use std::fmt;

use explorandum_core::Position;

use crate::excerpt::Excerpt;
use crate::place::Place;

/// Something in a file that its author may not have meant. The message says on one line how it was
/// read and how to fix it, and is safe to print to a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    kind: WarningKind,
    /// How many more of the same kind the file has.
    others: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum WarningKind {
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
    #[error("{place}: ignored `{what}`, which is not part of a course board; correct or remove it")]
    UnknownXml { place: Place, what: Excerpt },
    #[error("ignored the arrival point at {0}, which is on water or mountain; move it onto land")]
    ArrivalPointOffLand(Position),
    #[error(
        "the map has no usable arrival point, so every {0} cell is one; \
         mark some with `S`, or in XML with startable=\"true\""
    )]
    NoArrivalPoint(&'static str),
}

impl WarningKind {
    /// One warning for this case and `others` more like it.
    pub(crate) fn and(self, others: usize) -> Warning {
        Warning { kind: self, others }
    }
}

impl Warning {
    /// One warning for all `cases`, if there are any.
    pub(crate) fn collapse(mut cases: impl Iterator<Item = WarningKind>) -> Option<Self> {
        Some(cases.next()?.and(cases.count()))
    }
}

impl From<WarningKind> for Warning {
    fn from(kind: WarningKind) -> Self {
        kind.and(0)
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.others {
            0 => write!(f, "{}", self.kind),
            others => write!(f, "{} (and {others} more like it)", self.kind),
        }
    }
}
