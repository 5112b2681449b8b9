//! Walks the elements of a document, and fails unless it is well formed.

use std::fmt::Display;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Error, Reader};

use crate::error::Cause;
use crate::excerpt::Excerpt;
use crate::place::Place;
use crate::warning::WarningKind;
use crate::{ParseError, Warning};

pub(super) struct Document<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// Where the latest event began.
    offset: usize,
    depth: usize,
    has_root: bool,
    /// The first thing that was ignored, and how many followed.
    ignored: Option<(WarningKind, usize)>,
}

impl<'a> Document<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let reader = Reader::from_str(text);
        Self { text, reader, offset: 0, depth: 0, has_root: false, ignored: None }
    }

    /// The next opening tag, or `None` once the root element is closed and the text ends.
    pub(super) fn next_element(&mut self) -> Result<Option<BytesStart<'a>>, ParseError> {
        loop {
            match self.next_event()? {
                Event::Start(element) => return self.enter(1).map(|()| Some(element)),
                Event::Empty(element) => return self.enter(0).map(|()| Some(element)),
                Event::End(_) => self.depth = self.depth.saturating_sub(1),
                Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) => self.ignore_text(),
                Event::Eof if self.depth == 0 && self.has_root => return Ok(None),
                Event::Eof => return Err(self.error(Cause::Truncated)),
                Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => {}
            }
        }
    }

    /// An error at the latest element.
    pub(super) fn error(&self, cause: Cause) -> ParseError {
        cause.at(Place::of(self.text, self.offset))
    }

    /// Notes something unknown, which may be a misspelt cell.
    pub(super) fn ignore(&mut self, what: &str) {
        if let Some((_, others)) = &mut self.ignored {
            *others += 1;
        } else {
            let place = Place::of(self.text, self.offset);
            self.ignored = Some((WarningKind::UnknownXml { place, what: Excerpt::new(what) }, 0));
        }
    }

    pub(super) fn into_warning(self) -> Option<Warning> {
        self.ignored.map(|(first, others)| first.and(others))
    }

    fn next_event(&mut self) -> Result<Event<'a>, ParseError> {
        self.offset = self.reader.buffer_position() as usize;
        self.reader.read_event().map_err(|error| {
            let is_cut = matches!(error, Error::Syntax(_)) && !self.rest().contains('>');
            self.error(if is_cut { Cause::Truncated } else { broken(error) })
        })
    }

    fn rest(&self) -> &'a str {
        self.text.get(self.offset..).unwrap_or_default()
    }

    fn enter(&mut self, levels: usize) -> Result<(), ParseError> {
        if self.depth == 0 && self.has_root {
            return Err(self.error(Cause::OutsideRoot));
        }
        self.has_root = true;
        self.depth += levels;
        Ok(())
    }

    fn ignore_text(&mut self) {
        let end = self.reader.buffer_position() as usize;
        let text = self.text.get(self.offset..end).unwrap_or_default().trim_start();
        if !text.is_empty() {
            self.offset = end - text.len();
            self.ignore(text.trim_end());
        }
    }
}

/// The XML reader's messages quote the file, so they are escaped like any excerpt.
pub(super) fn broken(error: impl Display) -> Cause {
    Cause::Syntax(Excerpt::new(&error.to_string()))
}
