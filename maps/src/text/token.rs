//! What each character means.

use crate::draft::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A symbol of the legend, and how many cells it stands for.
    Cells(Cell, u8),
    Space,
    Tab,
    /// A comma or a semicolon.
    Comma,
    Quote,
    /// A character without width, which pasting from a web page leaves behind.
    Invisible,
    Unknown,
}

impl Token {
    #[inline]
    pub(super) fn of(symbol: char) -> Self {
        match symbol {
            '.' => Self::Cells(Cell::LAND, 1),
            '~' => Self::Cells(Cell::WATER, 1),
            '^' | '#' => Self::Cells(Cell::MOUNTAIN, 1),
            'S' | 's' => Self::Cells(Cell::ARRIVAL_POINT, 1),
            // Autocorrect makes this of three dots.
            '…' => Self::Cells(Cell::LAND, 3),
            ' ' | '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => Self::Space,
            '\t' => Self::Tab,
            ',' | ';' => Self::Comma,
            '"' | '\'' | '“' | '”' | '„' | '‘' | '’' => Self::Quote,
            '\u{200b}' | '\u{2060}' | '\u{feff}' => Self::Invisible,
            _ => Self::Unknown,
        }
    }
}

/// Whether `symbol` only stands between or around cells.
pub(super) fn is_padding(symbol: char) -> bool {
    !matches!(Token::of(symbol), Token::Cells(..) | Token::Unknown)
}
