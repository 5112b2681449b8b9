//! What separates the cells of a file.

use std::mem;

use super::token::Token;
use crate::place::Line;

/// How many gaps between cells decide the layout.
const SAMPLE: usize = 10_000;

/// The variants are in order of precedence: a tab beside a comma is only padding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layout {
    /// Symbols side by side or between spaces. It may be one column of a sheet.
    Typed,
    /// A sheet with a tab between fields.
    Tabs,
    /// A sheet with a comma or a semicolon between fields.
    Commas,
}

impl Layout {
    /// Picks the separator that most gaps between cells have, so that a stray comma or tab does not
    /// count.
    pub(super) fn of<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Self {
        let gaps: Vec<_> = lines.clone().flat_map(gaps).take(SAMPLE).collect();
        if gaps.is_empty() {
            let tokens = lines.flat_map(|line| line.text.chars()).map(Token::of);
            return tokens.map(Self::suggested_by).max().unwrap_or(Self::Typed);
        }
        let votes = |layout: &Self| gaps.iter().filter(|&gap| gap == layout).count();
        [Self::Typed, Self::Tabs, Self::Commas].into_iter().max_by_key(votes).unwrap_or(Self::Typed)
    }

    pub(super) fn ends_field(self, token: Token) -> bool {
        self != Self::Typed && self == Self::suggested_by(token)
    }

    fn suggested_by(token: Token) -> Self {
        match token {
            Token::Comma => Self::Commas,
            Token::Tab => Self::Tabs,
            _ => Self::Typed,
        }
    }
}

/// The layout that each gap between two symbols suggests.
fn gaps(line: Line<'_>) -> impl Iterator<Item = Layout> {
    let mut gap = Layout::Typed;
    let before_symbols = line.text.chars().map(Token::of).filter_map(move |token| {
        gap = gap.max(Layout::suggested_by(token));
        matches!(token, Token::Cells(..)).then(|| mem::replace(&mut gap, Layout::Typed))
    });
    before_symbols.skip(1)
}
