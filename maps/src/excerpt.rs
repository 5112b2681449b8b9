//! Quotes text from a file safely in a message.

use std::fmt;

/// A piece of a file, shortened, with every control code and invisible character escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt(String);

impl Excerpt {
    const MAX_CHARS: usize = 100;

    pub(crate) fn new(text: &str) -> Self {
        let mut chars = text.chars();
        let mut shown = String::new();
        for symbol in chars.by_ref().take(Self::MAX_CHARS) {
            match symbol {
                '"' | '\'' | '\\' => shown.push(symbol),
                _ => shown.extend(symbol.escape_debug()),
            }
        }
        if chars.next().is_some() {
            shown.push_str("...");
        }
        Self(shown)
    }
}

impl From<char> for Excerpt {
    fn from(symbol: char) -> Self {
        Self::new(symbol.encode_utf8(&mut [0; 4]))
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
