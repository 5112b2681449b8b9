//! A full-screen terminal display.

use std::io;

use unicode_width::UnicodeWidthChar;

use crate::os::{self, Console};
use crate::show::table::width;

/// The terminal, with the lines that it now shows. Dropping it restores the terminal.
pub(super) struct Display {
    pub(super) console: Console,
    shown: Vec<String>,
}

impl Display {
    pub(super) fn open() -> io::Result<Self> {
        let mut display = Self { console: Console::take()?, shown: Vec::new() };
        let _ = display.show(vec![clip("Starting the bots. Ctrl-C quits.", usable_size().0)]);
        Ok(display)
    }

    /// Overwrites the lines that have changed. Nothing is cleared first, so nothing flickers.
    pub(super) fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
        let old = std::mem::replace(&mut self.shown, lines);
        let changed =
            self.shown.iter().enumerate().filter(|&(row, line)| old.get(row) != Some(line));
        let codes = changed.map(|(row, line)| format!("\x1b[{}H{line}\x1b[K", row + 1));
        self.console.show(&String::from_iter(codes))
    }

    /// Makes the next frame redraw every line.
    pub(super) fn invalidate(&mut self) {
        self.shown.clear();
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
