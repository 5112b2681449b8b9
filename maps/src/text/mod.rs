//! The text format, as people type it and as spreadsheets save it.
//!
//! `preamble` finds the lines of the grid, `layout` tells what separates their cells, `row` reads
//! one line, and `rows` lines the rows up. `rewrite` changes the rows of a file in its own style.

mod layout;
mod preamble;
mod rewrite;
mod row;
mod rows;
mod symbol_counts;
mod token;

use std::io::{self, Write};

use explorandum_core::{Map, Position};

use self::layout::Layout;
pub(crate) use self::rewrite::{rewrite, rewrite_plainly};
use self::rows::Rows;
pub(crate) use self::symbol_counts::SymbolCounts;
use crate::{Draft, ParseError};

pub(crate) fn parse(text: &str) -> Result<Draft, ParseError> {
    let mut warnings = Vec::new();
    let lines = preamble::grid_lines(text, &mut warnings);
    let grid = Rows::read(Layout::of(lines.clone()), lines).map_err(|error| {
        let other = error.is_about_a_symbol().then(|| SymbolCounts::of(text).other_symbols());
        other.flatten().map_or(error.clone(), |cause| error.because(cause))
    })?;
    let mut draft = grid.line_up(&mut warnings)?;
    draft.warnings = warnings;
    Ok(draft)
}

pub(crate) fn write(map: Map<'_>, out: &mut impl Write) -> io::Result<()> {
    let symbol = |at| if map.is_arrival_point(at) { b'S' } else { map.terrain(at).symbol() };
    (0..map.size().height() as i32).try_for_each(|y| {
        let row = (0..map.size().width() as i32).map(|x| symbol(Position::new(x, y)));
        out.write_all(&row.chain([b'\n']).collect::<Vec<_>>())
    })
}
