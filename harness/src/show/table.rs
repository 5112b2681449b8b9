//! Aligned columns for the terminal.

use std::io::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

pub(crate) const GAP: &str = "  ";

/// A column's heading, which is aligned as its cells are.
#[derive(Clone, Copy)]
pub(crate) enum Column<'a> {
    Left(&'a str),
    Right(&'a str),
}

/// Writes headings and rows. Cells may hold styles, and must be safe to print.
pub(crate) fn write(
    out: &mut impl Write,
    columns: &[Column],
    rows: &[Vec<String>],
) -> io::Result<()> {
    let bold = Style::new().bold();
    let heading =
        |(Column::Left(title) | Column::Right(title)): &Column| format!("{bold}{title}{bold:#}");
    let headings: Vec<_> = columns.iter().map(heading).collect();
    let lines = || [&headings].into_iter().chain(rows);
    let widest = |column: usize| lines().map(|line| width(&line[column])).max().unwrap_or(0);
    let widths: Vec<_> = (0..columns.len()).map(widest).collect();
    for line in lines() {
        let cells = line.iter().zip(columns).zip(&widths).map(|((cell, column), full)| {
            let padding = " ".repeat(full - width(cell));
            match column {
                Column::Left(_) => format!("{cell}{padding}"),
                Column::Right(_) => format!("{padding}{cell}"),
            }
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join(GAP).trim_end())?;
    }
    Ok(())
}

/// Returns the display width of text, ignoring escape codes.
pub(crate) fn width(cell: &str) -> usize {
    anstream::adapter::strip_str(cell).map(UnicodeWidthStr::width).sum()
}
