//! The XML of the course's boards.
//!
//! `document` checks that the file is well formed, `attributes` reads an element's values, and
//! `board` gives them their meaning. `rewrite` changes the cells of an existing file.

mod attributes;
mod board;
mod document;
mod rewrite;

use std::io::{self, Write};

use explorandum_core::{Map, Terrain};

pub(crate) use self::board::parse;
pub(crate) use self::rewrite::{EMPTY_BOARD, rewrite};

/// Whether `text` is markup, and not a text map under a title such as `<Cape>`.
pub(crate) fn is_xml(text: &str) -> bool {
    let text = text.trim();
    ["<?", "<!", "<BOARD", "<DIMENSIONS"].iter().any(|start| text.starts_with(start))
        || (text.starts_with('<') && (text.ends_with('>') || text.contains("=\"")))
}

/// Writes a board. Water is left out, since unlisted cells are water.
pub(crate) fn write(map: Map<'_>, out: &mut impl Write) -> io::Result<()> {
    let size = map.size();
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<BOARD>")?;
    writeln!(out, r#"<DIMENSIONS width="{}" height="{}"/>"#, size.width(), size.height())?;
    writeln!(out, "<CELLS>")?;
    for at in size.cells() {
        let terrain = match map.terrain(at) {
            Terrain::Water => continue,
            Terrain::Land => "LAND",
            Terrain::Mountain => "MOUNTAIN",
        };
        let x = at.x;
        let y = at.y;
        let startable = map.is_arrival_point(at);
        writeln!(out, r#"<CELL x="{x}" y="{y}" terrain="{terrain}" startable="{startable}"/>"#)?;
    }
    writeln!(out, "</CELLS>\n</BOARD>")
}
