//! Counts the symbols of a text that does not parse, to tell what kind of file it is.

use std::collections::BTreeSet;

use super::preamble;
use super::token::Token;
use crate::error::Cause;
use crate::excerpt::Excerpt;

/// Prose has more kinds of letter than a game has kinds of cell.
const MAX_FOREIGN_KINDS: usize = 12;
/// Fewer unknown cells are typos, for which a line and a column help more.
const MIN_FOREIGN_CELLS: usize = 4;
/// A grid uses each of its symbols at least this often, on average.
const MIN_USES: usize = 3;

#[derive(Default)]
pub(crate) struct SymbolCounts {
    own_cells: usize,
    foreign_cells: usize,
    /// The distinct unknown symbols, up to `MAX_FOREIGN_KINDS + 1`.
    foreign_kinds: BTreeSet<char>,
    rows_with_foreign_cells: usize,
}

impl SymbolCounts {
    pub(crate) fn of(text: &str) -> Self {
        let mut counts = Self::default();
        for line in preamble::lines_without_heading(text) {
            let before = counts.foreign_cells;
            line.text.chars().for_each(|symbol| counts.count(symbol));
            counts.rows_with_foreign_cells += usize::from(counts.foreign_cells > before);
        }
        counts
    }

    fn count(&mut self, symbol: char) {
        match Token::of(symbol) {
            Token::Cells(..) => self.own_cells += 1,
            Token::Unknown => {
                self.foreign_cells += 1;
                if self.foreign_kinds.len() <= MAX_FOREIGN_KINDS {
                    self.foreign_kinds.insert(symbol);
                }
            }
            _ => {}
        }
    }

    pub(crate) fn is_a_grid(&self) -> bool {
        self.own_cells > self.foreign_cells || self.is_foreign_grid()
    }

    fn is_foreign_grid(&self) -> bool {
        let kinds = self.foreign_kinds.len();
        self.rows_with_foreign_cells > 1
            && kinds <= MAX_FOREIGN_KINDS
            && self.foreign_cells >= MIN_FOREIGN_CELLS
            && self.foreign_cells + self.own_cells >= MIN_USES * kinds
    }

    /// Returns the error for a grid in another game's symbols, if the text is one.
    pub(super) fn other_symbols(&self) -> Option<Cause> {
        let listed =
            self.foreign_kinds.iter().map(|&symbol| format!("`{}`", Excerpt::from(symbol)));
        self.is_foreign_grid().then(|| Cause::OtherSymbols(Vec::from_iter(listed).join(", ")))
    }
}
