//! A full-screen terminal display.

use unicode_width::UnicodeWidthChar;

use crate::os;
use crate::show::table::width;

/// Styled lines that fit the terminal.
#[derive(Default)]
pub(super) struct Frame(pub(super) Vec<String>);

impl Frame {
    pub(super) fn message(text: &str) -> Self {
        Self(vec![clip(text, usable_size().0)])
    }

    /// Returns the escape codes that overwrite the changed lines. Nothing is cleared, so nothing flickers.
    pub(super) fn changes_from(&self, shown: &Self) -> String {
        let changed =
            self.0.iter().enumerate().filter(|&(row, line)| shown.0.get(row) != Some(line));
        changed.map(|(row, line)| format!("\x1b[{}H{line}\x1b[K", row + 1)).collect()
    }
}

/// Returns the terminal's size without its last column, which the erase code after a full line would clear.
pub(super) fn usable_size() -> (usize, usize) {
    let (columns, rows) = os::terminal_size().filter(|size| size.1 > 0).unwrap_or((80, 24));
    (columns - 1, rows)
}

/// Truncates unstyled text to `columns`.
pub(super) fn clip(text: &str, columns: usize) -> String {
    let mut used = 0;
    let fits = |symbol: &char| {
        used += symbol.width().unwrap_or(0);
        used <= columns
    };
    let mut kept: String = text.chars().take_while(fits).collect();
    // Some emoji are wider together than apart.
    while width(&kept) > columns {
        kept.pop();
    }
    kept
}
