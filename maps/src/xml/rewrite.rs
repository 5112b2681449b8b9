//! Changes the cells of a board, and leaves the rest of its text as it is.

use std::ops::Range;

use explorandum_core::{Position, Terrain};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::attributes::attributes;
use super::board::is_named;
use super::document::Document;
use crate::draft::{Cell, Draft};
use crate::rewrite::{Edit, first_line_ending};

pub(crate) const EMPTY_BOARD: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<BOARD>\n\
    <DIMENSIONS width=\"1\" height=\"1\"/>\n<CELLS>\n</CELLS>\n</BOARD>\n";

/// `text` must be a board that parses.
pub(crate) fn rewrite(text: &str, edit: &Edit<'_>) -> String {
    let mut reader = Reader::from_str(text);
    // It only collects the warnings about attributes, which the parser has already given.
    let mut document = Document::new(text);
    let mut unlisted = edit.new.clone();
    let mut changed = String::new();
    let mut indent = "";
    let (mut list_end, mut root_end) = (None, 0);
    loop {
        let start = reader.buffer_position() as usize;
        let event = match reader.read_event() {
            Ok(Event::Eof) | Err(_) => break,
            Ok(event) => event,
        };
        let mut tag = text[start..reader.buffer_position() as usize].to_owned();
        match &event {
            Event::Start(element) | Event::Empty(element) if is_named(element, "DIMENSIONS") => {
                set_attribute(&mut tag, "width", &edit.new.size().width().to_string());
                set_attribute(&mut tag, "height", &edit.new.size().height().to_string());
            }
            Event::Start(element) | Event::Empty(element) if is_named(element, "CELL") => {
                indent = &text[text[..start].trim_end_matches([' ', '\t']).len()..start];
                let Some(old) = position(element, &mut document) else { break };
                if unlisted.set(old + edit.shift, Cell::WATER).is_ok() {
                    update_cell(&mut tag, old, edit);
                } else {
                    // A resize has cut it off.
                    if matches!(event, Event::Start(_))
                        && reader.read_to_end(element.name()).is_err()
                    {
                        break;
                    }
                    changed.truncate(changed.trim_end().len());
                    continue;
                }
            }
            Event::End(element) => {
                root_end = changed.trim_end().len();
                if element.local_name().into_inner().eq_ignore_ascii_case("CELLS") {
                    list_end = Some(root_end);
                }
            }
            _ => {}
        }
        changed += &tag;
    }
    let line_start = [first_line_ending(text), indent].concat();
    changed.insert_str(list_end.unwrap_or(root_end), &new_cells(&unlisted, &line_start));
    changed
}

fn position(element: &BytesStart<'_>, document: &mut Document<'_>) -> Option<Position> {
    let [x, y, ..] = attributes(element, ["x", "y", "terrain", "startable"], document).ok()?;
    Some(Position::new(x.coordinate().ok()?, y.coordinate().ok()?))
}

fn update_cell(tag: &mut String, old: Position, edit: &Edit<'_>) {
    let at = old + edit.shift;
    if at != old {
        set_attribute(tag, "x", &at.x.to_string());
        set_attribute(tag, "y", &at.y.to_string());
    }
    let cell = edit.new.get(at);
    if cell.symbol() != edit.old.get(old).symbol() {
        set_attribute(tag, "terrain", terrain_name(cell));
        if cell.marked || find_value(tag, "startable").is_some() {
            set_attribute(tag, "startable", &cell.marked.to_string());
        }
    }
}

fn new_cells(unlisted: &Draft, line_start: &str) -> String {
    let element = |(Position { x, y }, cell): (Position, Cell)| {
        let (terrain, marked) = (terrain_name(cell), cell.marked);
        format!(r#"{line_start}<CELL x="{x}" y="{y}" terrain="{terrain}" startable="{marked}"/>"#)
    };
    unlisted.iter().filter(|(_, cell)| cell.terrain != Terrain::Water).map(element).collect()
}

fn terrain_name(cell: Cell) -> &'static str {
    match cell.terrain {
        Terrain::Water => "WATER",
        Terrain::Land => "LAND",
        Terrain::Mountain => "MOUNTAIN",
    }
}

fn set_attribute(tag: &mut String, name: &str, value: &str) {
    match find_value(tag, name) {
        Some(old) => tag.replace_range(old, value),
        None => {
            let end = tag.trim_end_matches(['/', '>']).trim_end().len();
            tag.insert_str(end, &format!(r#" {name}="{value}""#));
        }
    }
}

/// Returns what lies between the quotes of an attribute. The XML reader does not give positions.
fn find_value(tag: &str, name: &str) -> Option<Range<usize>> {
    let mut searched = 0;
    loop {
        let quote = searched + tag[searched..].find(['"', '\''])?;
        let end = quote + 1 + tag[quote + 1..].find(&tag[quote..=quote])?;
        let key =
            tag[searched..quote].trim_end().trim_end_matches('=').split_whitespace().last()?;
        if key.eq_ignore_ascii_case(name) {
            return Some(quote + 1..end);
        }
        searched = end + 1;
    }
}
