//! Detects a map's format from its content.

use std::ops::Range;

use explorandum_core::{Map, MapError};

use crate::decode::{check_is_text, decode};
use crate::error::Cause;
use crate::{Draft, Island, ParseError, Warning, octile, text, xml};

/// A parsed map, with its warnings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parsed {
    /// The map.
    pub island: Island,
    /// Possible mistakes in the file, with at most one warning of each kind.
    pub warnings: Vec<Warning>,
}

/// Reads a map in text, course XML, the octile format or the packed form, in linear time.
///
/// ```
/// let error = explorandum_maps::parse(b"~S.\n~.o\n").unwrap_err();
/// assert!(error.to_string().starts_with("line 2, column 3: `o` is not a map symbol"));
/// ```
pub fn parse(bytes: &[u8]) -> Result<Parsed, ParseError> {
    match Map::from_bytes(bytes) {
        Ok(map) => Ok(Parsed { island: map.into(), warnings: Vec::new() }),
        Err(MapError::NotPacked) => parse_draft(bytes)?.finish(),
        Err(error) => Err(Cause::Map(error).into()),
    }
}

/// Whether the bytes start with a packed map's magic number, valid or not.
pub(crate) fn is_packed(bytes: &[u8]) -> bool {
    !matches!(Map::from_bytes(bytes), Err(MapError::NotPacked))
}

/// Rejects a file whose first bytes already show that it is not a map.
pub(crate) fn check_head(head: &[u8]) -> Result<(), ParseError> {
    match Map::from_bytes(head) {
        Err(MapError::NotPacked) => Ok(check_is_text(head)?),
        _ => Ok(()),
    }
}

/// Whether the start of a file looks like a map in any format, valid or not.
pub(crate) fn resembles_a_map(head: &[u8]) -> bool {
    let content = decode(head);
    if Map::from_bytes(head) != Err(MapError::NotPacked) || octile::is_octile(&content) {
        true
    } else if xml::is_xml(&content) {
        let content = content.to_ascii_uppercase();
        ["<BOARD", "<DIMENSIONS", "<CELL"].iter().any(|tag| content.contains(tag))
            && !content.contains("<!DOCTYPE HTML")
    } else {
        check_is_text(head).is_ok() && text::SymbolCounts::of(&content).is_a_grid()
    }
}

/// Reads a map in any format but the packed one, and neither adds nor demands anything.
pub(crate) fn parse_draft(bytes: &[u8]) -> Result<Draft, ParseError> {
    check_is_text(bytes)?;
    let text = decode(bytes);
    let content = &text[content_range(&text)];
    if content.trim_start().is_empty() {
        Err(Cause::Empty.into())
    } else if octile::is_octile(content) {
        octile::parse(content)
    } else if xml::is_xml(content) {
        xml::parse(content)
    } else {
        text::parse(content)
    }
}

/// Leaves out a second byte-order mark, which some tools add, and the Ctrl-Z that ends a DOS file.
pub(crate) fn content_range(text: &str) -> Range<usize> {
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    start..text.trim_end_matches('\u{1a}').len()
}
