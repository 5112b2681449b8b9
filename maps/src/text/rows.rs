//! Lines rows up into a rectangle.

use explorandum_core::{Position, Size};

use super::layout::Layout;
use super::row::{Row, RowReader};
use crate::draft::{Cell, Draft};
use crate::error::Cause;
use crate::place::{Line, Place};
use crate::warning::WarningKind;
use crate::{ParseError, Warning};

const MAX_SIDE: usize = Size::MAX_SIDE as usize;

/// The rows that hold a symbol. Rows of empty fields are only counted, as a sheet may have a million.
#[derive(Default)]
pub(super) struct Rows {
    /// The rows, each with its `y`.
    rows: Vec<(usize, Row)>,
    height: usize,
    /// The first line of each run of empty rows that has a symbol somewhere above it.
    breaks: Vec<usize>,
    first_uneven: Option<Place>,
}

impl Rows {
    pub(super) fn read<'a>(
        layout: Layout,
        lines: impl Iterator<Item = Line<'a>>,
    ) -> Result<Self, ParseError> {
        let mut reader = RowReader::new(layout);
        let mut grid = Self::default();
        for line in lines {
            grid.push(reader.read(line)?)?;
        }
        Ok(Self { first_uneven: reader.first_uneven, ..grid })
    }

    fn push(&mut self, row: Row) -> Result<(), Cause> {
        if !row.cells.is_empty() {
            if self.rows.len() == MAX_SIDE {
                return Err(Cause::TooTall);
            }
            self.rows.push((self.height, row));
            self.height += 1;
        } else if row.fields > 1 {
            if self.rows.last().is_some_and(|(y, _)| y + 1 == self.height) {
                self.breaks.push(row.line);
            }
            self.height += 1;
        }
        Ok(())
    }

    pub(super) fn line_up(mut self, warnings: &mut Vec<Warning>) -> Result<Draft, ParseError> {
        if self.spells_out_water() {
            self.trim_margins();
            warnings.extend(self.stray_empty_fields());
        }
        let longest = self.rows().rev().max_by_key(|row| row.fields).ok_or(Cause::NoRows)?;
        match (self.short_rows(longest), self.first_uneven) {
            (Some(_), Some(place)) => return Err(Cause::UnclearColumns.at(place)),
            (None, Some(place)) => warnings.push(WarningKind::UnevenSpacing(place).into()),
            (short_rows, None) => warnings.extend(short_rows),
        }
        Ok(self.draft(self.size(longest)?)?)
    }

    fn rows(&self) -> impl DoubleEndedIterator<Item = &Row> {
        self.rows.iter().map(|(_, row)| row)
    }

    /// Whether the author writes `~` for water and leaves no field among the symbols empty. Then
    /// the empty fields around them come from the spreadsheet.
    fn spells_out_water(&self) -> bool {
        let west = self.empty_columns();
        let east = self.drawn_width();
        let is_full = |row: &Row| {
            row.cells.len() == row.fields.min(east) && !row.cells[west..].contains(&None)
        };
        self.rows().any(|row| row.cells.contains(&Some(Cell::WATER))) && self.rows().all(is_full)
    }

    fn empty_columns(&self) -> usize {
        self.rows().filter_map(|row| row.cells.iter().position(Option::is_some)).min().unwrap_or(0)
    }

    fn drawn_width(&self) -> usize {
        self.rows().map(|row| row.cells.len()).max().unwrap_or(0)
    }

    /// Drops the empty rows above and below the symbols, and trailing separators.
    fn trim_margins(&mut self) {
        let top = self.rows.first().map_or(0, |&(y, _)| y);
        for (y, row) in &mut self.rows {
            *y -= top;
            row.fields = row.cells.len();
        }
        if let Some((y, last)) = self.rows.last() {
            self.height = y + 1;
            self.breaks.retain(|&line| line < last.line);
        }
    }

    fn stray_empty_fields(&self) -> impl Iterator<Item = Warning> {
        let rows = Warning::collapse(self.breaks.iter().copied().map(WarningKind::EmptyRow));
        rows.into_iter().chain((self.empty_columns() > 0).then(|| WarningKind::EmptyColumn.into()))
    }

    fn short_rows(&self, longest: &Row) -> Option<Warning> {
        let width = longest.fields;
        let doubt =
            |row: &Row| WarningKind::ShortRow { line: row.line, width, longest: longest.line };
        Warning::collapse(self.rows().filter(|row| row.fields < width).map(doubt))
    }

    fn size(&self, longest: &Row) -> Result<Size, ParseError> {
        if longest.fields > MAX_SIDE {
            Err(Cause::TooWide.at(Place { line: longest.line, column: 1 }))
        } else if self.height > MAX_SIDE {
            Err(Cause::TooTall.into())
        } else {
            Ok(Size::new(longest.fields as u32, self.height as u32).map_err(Cause::Map)?)
        }
    }

    fn draft(&self, size: Size) -> Result<Draft, Cause> {
        let mut draft = Draft::new(size);
        for (y, row) in &self.rows {
            for (x, cell) in (0..).zip(&row.cells) {
                draft.set(Position::new(x, *y as i32), cell.unwrap_or(Cell::WATER))?;
            }
        }
        Ok(draft)
    }
}
