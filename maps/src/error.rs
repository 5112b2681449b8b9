//! The errors of parsing a map.

use explorandum_core::{MapError, Size};

use crate::excerpt::Excerpt;
use crate::place::Place;

const LEGEND: &str = "`.` land, `~` water, `^` or `#` mountain, `S` arrival point";
const MAX_SIDE: u32 = Size::MAX_SIDE;

/// Why bytes are not a map. The message names the place, the cause and the fix on one line, and
/// is safe to print to a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", place.map(|place| format!("{place}: ")).unwrap_or_default())]
pub struct ParseError {
    place: Option<Place>,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("the file is empty; draw one row a line with {LEGEND}")]
    Empty,
    #[error("this is {what}, not a map; {fix}")]
    Foreign { what: &'static str, fix: &'static str },
    #[error("the map has no land; it needs at least one cell to stand on")]
    NoLand,
    #[error(transparent)]
    Map(#[from] MapError),

    #[error("the file has no rows of cells; draw one row a line with {LEGEND}")]
    NoRows,
    #[error("`{0}` is not a map symbol; use {LEGEND}, and `//` at the start of a comment line")]
    Symbol(Excerpt),
    #[error(
        "the grid has symbols that no map has: {0}; replace each with one of {LEGEND}, in an editor or \
         as in `tr '01' '.^' < theirs.txt > ours.txt`"
    )]
    OtherSymbols(String),
    #[error("a backtick is not a map symbol; remove the code fence around the map")]
    Fence,
    #[error("this quote is never closed; close it or remove it")]
    OpenQuote,
    #[error(
        "the cells are spaced unevenly here and the rows differ in length, so the columns are \
         unclear; write water as `~`, and put the same separator between all cells, or none"
    )]
    UnclearColumns,
    #[error("the row has more than {MAX_SIDE} cells; a map is at most {MAX_SIDE} x {MAX_SIDE}")]
    TooWide,
    #[error("the map has more than {MAX_SIDE} rows; a map is at most {MAX_SIDE} x {MAX_SIDE}")]
    TooTall,

    #[error("`type octile` must be followed by the lines `height H`, `width W` and `map`")]
    OctileHeader,
    #[error(
        "the header promises {} rows of {} cells, and the rows differ; correct it, or copy the file again",
        .0.height(),
        .0.width()
    )]
    OctileSize(Size),
    #[error(
        "`{0}` is not a symbol of the octile format; use `.`, `G` or `S` land, `W` water, `@`, `O` or `T` mountain"
    )]
    OctileSymbol(Excerpt),

    #[error("the XML is broken: {0}")]
    Syntax(Excerpt),
    #[error("the XML ends before its last closing tag; the file is cut short, so copy it again")]
    Truncated,
    #[error("this is outside the root element; put everything inside one <BOARD>")]
    OutsideRoot,
    #[error(r#"this XML is not a course board: it has no <DIMENSIONS width="20" height="20">"#)]
    NoDimensions,
    #[error("this is a second <DIMENSIONS>; keep only one")]
    SecondDimensions,
    #[error("the element has no `{name}` attribute; add one that is {expected}")]
    MissingAttribute { name: &'static str, expected: &'static str },
    #[error("the element has two `{0}` attributes; keep only one")]
    RepeatedAttribute(&'static str),
    #[error("`{name}` is `{value}`; it must be {expected}")]
    Value { name: &'static str, value: Excerpt, expected: &'static str },
    #[error("`{name}` is `{value}`; each side must be a whole number from 1 to {MAX_SIDE}")]
    Side { name: &'static str, value: Excerpt },
    #[error(
        "cell {x},{y} lies outside the {} x {} board, whose cells count from 0,0; \
         remove it or enlarge <DIMENSIONS>",
        size.width(),
        size.height()
    )]
    OutsideBoard { x: i32, y: i32, size: Size },
}

impl ParseError {
    pub(crate) fn is_about_a_symbol(&self) -> bool {
        matches!(self.cause, Cause::Symbol(_))
    }

    pub(crate) fn because(self, cause: Cause) -> Self {
        Self { cause, ..self }
    }
}

impl Cause {
    pub(crate) fn at(self, place: Place) -> ParseError {
        ParseError { place: Some(place), cause: self }
    }
}

impl From<Cause> for ParseError {
    fn from(cause: Cause) -> Self {
        Self { place: None, cause }
    }
}
