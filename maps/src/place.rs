//! Lines and columns as an editor counts them.

use std::{fmt, iter};

/// A character's line and column in a file. Both start at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl Place {
    /// The place of the byte at `offset`. This reads all the text before it.
    pub(crate) fn of(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        lines(before).last().unwrap_or(Line { number: 1, start: 0, text: "" }).end()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// A line without its ending.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub(crate) number: usize,
    /// The offset of its first byte.
    pub(crate) start: usize,
    pub(crate) text: &'a str,
}

impl Line<'_> {
    pub(crate) fn chars(self) -> impl Iterator<Item = (Place, char)> {
        (1..).map(move |column| Place { line: self.number, column }).zip(self.text.chars())
    }

    fn end(self) -> Place {
        Place { line: self.number, column: self.text.chars().count() + 1 }
    }
}

/// Splits at LF, CRLF and a lone CR. A final line ending is followed by an empty line.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let length = text.len();
    let mut rest = Some(text);
    let texts = iter::from_fn(move || {
        let text = rest?;
        let end = text.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (line, ending) = text.split_at(end.unwrap_or(text.len()));
        rest = ending.strip_prefix("\r\n").or(ending.get(1..));
        Some((length - text.len(), line))
    });
    (1..).zip(texts).map(|(number, (start, text))| Line { number, start, text })
}
