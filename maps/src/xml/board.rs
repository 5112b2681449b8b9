//! What the elements of a board mean.

use explorandum_core::{Position, Size};
use quick_xml::events::BytesStart;

use super::attributes::attributes;
use super::document::Document;
use crate::ParseError;
use crate::draft::{Cell, Draft};
use crate::error::Cause;

struct Board<'a> {
    document: Document<'a>,
    draft: Draft,
    has_dimensions: bool,
}

pub(crate) fn parse(text: &str) -> Result<Draft, ParseError> {
    let draft = Draft::new(find_size(text)?);
    let mut board = Board { document: Document::new(text), draft, has_dimensions: false };
    while let Some(element) = board.document.next_element()? {
        board.read(&element).map_err(|cause| board.document.error(cause))?;
    }
    board.draft.warnings.extend(board.document.into_warning());
    Ok(board.draft)
}

/// Finds the size in a separate pass, since the dimensions may follow the cells.
fn find_size(text: &str) -> Result<Size, ParseError> {
    let mut document = Document::new(text);
    while let Some(element) = document.next_element()? {
        if is_named(&element, "DIMENSIONS") {
            return size(&element, &mut document).map_err(|cause| document.error(cause));
        }
    }
    Err(Cause::NoDimensions.into())
}

fn size(element: &BytesStart<'_>, document: &mut Document<'_>) -> Result<Size, Cause> {
    let [width, height] = attributes(element, ["width", "height"], document)?;
    Ok(Size::new(width.side()?, height.side()?)?)
}

pub(super) fn is_named(element: &BytesStart<'_>, name: &str) -> bool {
    element.local_name().into_inner().eq_ignore_ascii_case(name)
}

impl Board<'_> {
    fn read(&mut self, element: &BytesStart<'_>) -> Result<(), Cause> {
        if is_named(element, "CELL") {
            self.read_cell(element)?;
        } else if is_named(element, "DIMENSIONS") {
            self.read_dimensions(element)?;
        } else if !is_named(element, "BOARD") && !is_named(element, "CELLS") {
            self.document.ignore(element.name().into_inner());
        }
        Ok(())
    }

    fn read_cell(&mut self, element: &BytesStart<'_>) -> Result<(), Cause> {
        let [x, y, terrain, startable] =
            attributes(element, ["x", "y", "terrain", "startable"], &mut self.document)?;
        let at = Position::new(x.coordinate()?, y.coordinate()?);
        self.draft.set(at, Cell { terrain: terrain.terrain()?, marked: startable.flag()? })
    }

    fn read_dimensions(&mut self, element: &BytesStart<'_>) -> Result<(), Cause> {
        if self.has_dimensions {
            return Err(Cause::SecondDimensions);
        }
        self.has_dimensions = true;
        size(element, &mut self.document).map(drop)
    }
}
