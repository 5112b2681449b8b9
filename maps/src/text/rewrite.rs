//! Changes the rows of a text map, in the style that the file already has.

use super::layout::Layout;
use super::preamble::grid_lines;
use super::row::RowReader;
use super::token::{Token, is_padding};
use crate::draft::Cell;
use crate::place::Line;
use crate::rewrite::Edit;

/// How a file writes its rows.
struct Style<'a> {
    layout: Layout,
    /// What a typed row has before its first symbol.
    indent: &'a str,
    separator: &'a str,
    /// What a typed row has after its last symbol.
    ending: &'a str,
    water: &'static str,
    mountain: &'static str,
}

pub(crate) fn rewrite(text: &str, edit: &Edit<'_>) -> String {
    let (layout, rows) = find_rows(text, edit);
    let style = Style::of(layout, &rows);
    edit.replace_rows(text, &rows, |y, old_line| style.format_row(edit, y, old_line))
}

/// Writes every row as bare symbols, and keeps the comments.
pub(crate) fn rewrite_plainly(text: &str, edit: &Edit<'_>) -> String {
    let mut plain = String::new();
    let mut copied = 0;
    let (_, rows) = find_rows(text, edit);
    let mut old_rows = (0..).zip(&rows).peekable();
    for line in grid_lines(text, &mut Vec::new()) {
        plain += &text[copied..line.start];
        copied = line.start + line.text.len();
        if let Some((y, _)) = old_rows.next_if(|(_, row)| row.number == line.number) {
            plain.extend(edit.old.row(y).map(Cell::symbol));
        }
    }
    plain += &text[copied..];
    rewrite(&plain, edit)
}

/// Returns the line of each row. A sheet's empty rows count, unless the parser trimmed them.
fn find_rows<'a>(text: &'a str, edit: &Edit<'_>) -> (Layout, Vec<Line<'a>>) {
    let lines = grid_lines(text, &mut Vec::new());
    let layout = Layout::of(lines.clone());
    let mut reader = RowReader::new(layout);
    let is_row = |&line: &Line<'_>| {
        reader.read(line).is_ok_and(|row| !row.cells.is_empty() || row.fields > 1)
    };
    let mut rows = Vec::from_iter(lines.filter(is_row));
    let height = edit.old.size().height() as usize;
    if rows.len() > height {
        rows.drain(..rows.iter().position(|row| row.text.contains(is_symbol)).unwrap_or(0));
        rows.truncate(height);
    }
    (layout, rows)
}

fn is_symbol(symbol: char) -> bool {
    !is_padding(symbol)
}

impl<'a> Style<'a> {
    fn of(layout: Layout, rows: &[Line<'a>]) -> Self {
        let texts = || rows.iter().map(|row| row.text);
        let has = |symbol| texts().any(|text| text.contains(symbol));
        let mountain = if has('#') && !has('^') { "#" } else { "^" };
        let mut style =
            Self { layout, indent: "", separator: "", ending: "", water: "~", mountain };
        if layout == Layout::Typed {
            let first = texts().find(|text| text.contains(is_symbol)).unwrap_or("");
            style.indent = first.split(is_symbol).next().unwrap_or("");
            style.ending = first.rsplit(is_symbol).next().unwrap_or("");
            let gap =
                |text: &'a str| text.trim_matches(is_padding).split_terminator(is_symbol).nth(1);
            style.separator = texts().find_map(gap).unwrap_or("");
        } else {
            let ends_field = |symbol| layout.ends_field(Token::of(symbol));
            style.separator =
                texts().find_map(|text| text.matches(ends_field).next()).unwrap_or("");
            style.water = if has('~') { "~" } else { "" };
        }
        style
    }

    fn format_row(&self, edit: &Edit<'_>, y: i32, old_line: Option<&str>) -> String {
        let old: Vec<_> = match (old_line, self.layout) {
            (None, _) => Vec::new(),
            (Some(line), Layout::Typed) => line.matches(is_symbol).collect(),
            (Some(line), sheet) => line.split(|it| sheet.ends_field(Token::of(it))).collect(),
        };
        let field =
            |(x, cell)| self.field(edit.old_column(x).and_then(|x| old.get(x).copied()), cell);
        let margin = old.iter().skip(edit.old.size().width() as usize).map(|&empty| empty.into());
        let fields: Vec<String> = (0..).zip(edit.new.row(y)).map(field).chain(margin).collect();
        [self.indent, &fields.join(self.separator), self.ending].concat()
    }

    /// Keeps the old field's padding and quotes, and its symbol too if that still fits.
    fn field(&self, old: Option<&str>, cell: Cell) -> String {
        let new = match cell.symbol() {
            '~' => self.water,
            '^' => self.mountain,
            'S' => "S",
            _ => ".",
        };
        let Some(old) = old else { return new.into() };
        let symbols = old.trim_matches(is_padding);
        match Vec::from_iter(symbols.chars().map(Token::of))[..] {
            [] if cell == Cell::WATER => old.into(),
            [] => new.into(),
            [Token::Cells(same, 1)] if same == cell => old.into(),
            _ => old.replacen(symbols, new, 1),
        }
    }
}
