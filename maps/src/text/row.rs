//! Reads one line into cells.

use std::mem;

use explorandum_core::Size;

use super::layout::Layout;
use super::token::Token;
use crate::ParseError;
use crate::draft::Cell;
use crate::error::Cause;
use crate::place::{Line, Place};

#[derive(Debug, Default)]
pub(super) struct Row {
    pub(super) line: usize,
    /// The cells up to the last symbol. `None` is an empty field.
    pub(super) cells: Vec<Option<Cell>>,
    /// The length with the empty fields after the last symbol.
    pub(super) fields: usize,
}

/// Reads rows, and notes where their spacing might mean something that the symbols do not say.
#[derive(Debug)]
pub(super) struct RowReader {
    layout: Layout,
    /// The padding before the first cell of a typed row, and between two cells, as first seen.
    indent: Option<usize>,
    gap: Option<usize>,
    pub(super) first_uneven: Option<Place>,
}

/// The state within one line.
#[derive(Default)]
struct Cursor {
    row: Row,
    /// Characters of padding since the last cell.
    padding: usize,
    field_is_filled: bool,
    open_quote: Option<Place>,
    quote_is_filled: bool,
}

impl RowReader {
    pub(super) fn new(layout: Layout) -> Self {
        Self { layout, indent: None, gap: None, first_uneven: None }
    }

    pub(super) fn read(&mut self, line: Line<'_>) -> Result<Row, ParseError> {
        let mut cursor = Cursor::default();
        cursor.row.line = line.number;
        for (place, symbol) in line.chars() {
            self.step(&mut cursor, place, symbol).map_err(|cause| cause.at(place))?;
        }
        if let Some(place) = cursor.open_quote {
            return Err(Cause::OpenQuote.at(place));
        }
        if self.layout != Layout::Typed && cursor.row.fields > 0 {
            cursor.end_field();
        }
        Ok(cursor.row)
    }

    fn step(&mut self, cursor: &mut Cursor, place: Place, symbol: char) -> Result<(), Cause> {
        match Token::of(symbol) {
            Token::Cells(cell, count) => {
                for _ in 0..count {
                    self.check_spacing(cursor, place);
                    cursor.push(cell)?;
                }
            }
            Token::Quote => self.quote(cursor, place),
            token if self.layout.ends_field(token) => cursor.end_field(),
            Token::Space | Token::Tab | Token::Comma => cursor.padding += 1,
            Token::Invisible => {}
            Token::Unknown if symbol == '`' => return Err(Cause::Fence),
            Token::Unknown => return Err(Cause::Symbol(symbol.into())),
        }
        Ok(())
    }

    /// Between spaces, a pair of quotes is the only way to write an empty field.
    fn quote(&mut self, cursor: &mut Cursor, place: Place) {
        if cursor.open_quote.take().is_none() {
            cursor.open_quote = Some(place);
            cursor.quote_is_filled = false;
        } else if self.layout == Layout::Typed && !cursor.quote_is_filled {
            self.check_spacing(cursor, place);
            cursor.row.fields += 1;
        }
    }

    fn check_spacing(&mut self, cursor: &mut Cursor, place: Place) {
        let padding = mem::take(&mut cursor.padding);
        let is_even = match self.layout {
            Layout::Tabs | Layout::Commas => !cursor.field_is_filled,
            Layout::Typed if cursor.row.fields == 0 => {
                *self.indent.get_or_insert(padding) == padding
            }
            Layout::Typed => *self.gap.get_or_insert(padding) == padding,
        };
        if !is_even {
            self.first_uneven.get_or_insert(place);
        }
    }
}

impl Cursor {
    fn push(&mut self, cell: Cell) -> Result<(), Cause> {
        if self.row.fields >= Size::MAX_SIDE as usize {
            return Err(Cause::TooWide);
        }
        self.row.cells.resize(self.row.fields, None);
        self.row.cells.push(Some(cell));
        self.row.fields += 1;
        (self.field_is_filled, self.quote_is_filled) = (true, true);
        Ok(())
    }

    fn end_field(&mut self) {
        if !mem::take(&mut self.field_is_filled) {
            self.row.fields += 1;
        }
    }
}
