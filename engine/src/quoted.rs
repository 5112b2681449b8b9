//! A user's text in an error's message.

use std::fmt::{self, Write};

const MAX_CHARS: usize = 200;

/// Text that prints in backticks, truncated, and with control characters escaped.
pub(crate) struct Quoted<'a>(pub(crate) &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('`')?;
        let mut symbols = self.0.chars();
        for symbol in symbols.by_ref().take(MAX_CHARS) {
            match symbol {
                '"' | '\'' | '\\' => f.write_char(symbol)?,
                _ => write!(f, "{}", symbol.escape_debug())?,
            }
        }
        f.write_str(if symbols.next().is_some() { "…`" } else { "`" })
    }
}
