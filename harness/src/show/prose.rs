//! Wraps sentences for the terminal.

use std::io::{self, Write};

use crate::os;

/// Longer lines are hard to read.
const MAX_COLUMNS: usize = 100;

/// Writes `text` after a `label`. It wraps on a terminal, and otherwise stays on one line.
pub(crate) fn write(out: &mut impl Write, label: &str, text: &str) -> io::Result<()> {
    let Some((columns, _)) = os::terminal_size() else {
        return writeln!(out, "{label}{}", text.trim_end());
    };
    let indent = " ".repeat(label.len());
    let options = textwrap::Options::new(columns.min(MAX_COLUMNS) - 1)
        .initial_indent(label)
        .subsequent_indent(&indent);
    writeln!(out, "{}", textwrap::fill(text, options))
}
