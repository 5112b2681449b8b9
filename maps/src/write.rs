//! Saves a map in any format.

use std::io::{self, BufWriter, Write};

use explorandum_core::Map;

use crate::{text, xml};

/// A way to store a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Plain text, with a line for each row and a symbol for each cell.
    Text,
    /// The XML of the course's boards.
    Xml,
    /// The bytes that [`Map::from_bytes`] reads in place.
    Packed,
}

/// Writes `map` so that [`parse`](crate::parse()) gives it back. It buffers and flushes `out`.
pub fn write(map: Map<'_>, format: Format, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    match format {
        Format::Text => text::write(map, &mut out),
        Format::Xml => xml::write(map, &mut out),
        Format::Packed => out.write_all(map.as_bytes()),
    }?;
    out.flush()
}
