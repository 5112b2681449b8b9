//! Saves a draft over an existing file, and keeps that file's format, layout and comments.

use explorandum_core::{Offset, Size};

use crate::decode::{decode, encode_like};
use crate::parse::{content_range, is_packed};
use crate::place::Line;
use crate::{Draft, Format, ParseError, octile, text, xml};

/// The cells that a file has, and those that it is to have.
pub(crate) struct Edit<'a> {
    pub(crate) old: &'a Draft,
    pub(crate) new: &'a Draft,
    /// What to add to a position in `old` to get the same cell in `new`.
    pub(crate) shift: Offset,
}

type Rewriter = fn(&str, &Edit<'_>) -> String;

impl Draft {
    /// Returns the bytes of a new file.
    ///
    /// # Errors
    /// The packed form holds only a playable map, so it fails as [`finish`](Self::finish) does.
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>, ParseError> {
        Ok(match format {
            Format::Text => self.to_string().into(),
            Format::Xml => {
                let old = Self::parse(xml::EMPTY_BOARD.as_bytes())?;
                let edit = Edit { old: &old, new: self, shift: Offset::new(0, 0) };
                xml::rewrite(xml::EMPTY_BOARD, &edit).into()
            }
            Format::Packed => self.clone().finish()?.island.map().as_bytes().into(),
        })
    }

    /// Returns the bytes of `file`, changed to hold this draft. The format, encoding, layout and
    /// comments stay. If the layout cannot hold the draft, the rows become plain text.
    ///
    /// `shift` says how far a resize has moved the file's cells, so that comments move with them.
    ///
    /// ```
    /// use explorandum_core::Offset;
    /// use explorandum_maps::Draft;
    ///
    /// let taller = Draft::parse(b"~~\nS.\n.^")?;
    /// let saved = taller.rewrite(b"S,.\n// south\n.,.\n", Offset::new(0, 1))?;
    /// assert_eq!(saved, b",\nS,.\n// south\n.,^\n");
    /// # Ok::<(), explorandum_maps::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// If `file` is not a map, or is packed and the draft has no land.
    pub fn rewrite(&self, file: &[u8], shift: Offset) -> Result<Vec<u8>, ParseError> {
        let old = Self::parse(file)?;
        if is_packed(file) {
            return self.to_bytes(Format::Packed);
        }
        // Beyond this distance no cell is shared, and sums could overflow.
        let limit = |by: i32| by.clamp(-(Size::MAX_SIDE as i32), Size::MAX_SIDE as i32);
        let edit =
            Edit { old: &old, new: self, shift: Offset::new(limit(shift.x), limit(shift.y)) };
        let whole = decode(file);
        let range = content_range(&whole);
        let content = &whole[range.clone()];
        let (rewriters, last_resort): (&[Rewriter], _) = if octile::is_octile(content) {
            (&[octile::rewrite], Format::Text)
        } else if xml::is_xml(content) {
            (&[xml::rewrite], Format::Xml)
        } else {
            (&[text::rewrite, text::rewrite_plainly], Format::Text)
        };
        for rewrite in rewriters {
            let mut changed = rewrite(content, &edit);
            changed.insert_str(0, &whole[..range.start]);
            let bytes = encode_like(file, &(changed + &whole[range.end..]));
            if Self::parse(&bytes).is_ok_and(|saved| saved == *self) {
                return Ok(bytes);
            }
        }
        self.to_bytes(last_resort)
    }

    /// Says whether the format of `file` can mark arrival points. All but the octile format can.
    pub fn can_mark_arrival_points(file: &[u8]) -> bool {
        let text = decode(file);
        !octile::is_octile(&text[content_range(&text)])
    }
}

impl Edit<'_> {
    /// Returns the column of the file that has become column `x`.
    pub(crate) fn old_column(&self, x: i32) -> Option<usize> {
        usize::try_from(x - self.shift.x).ok().filter(|&x| x < self.old.size().width() as usize)
    }

    /// Replaces the `rows` of `text`, and leaves the lines between them where they are.
    ///
    /// `format_row` is called for each row that is new or changed, with its `y` and its old line.
    pub(crate) fn replace_rows(
        &self,
        text: &str,
        rows: &[Line<'_>],
        format_row: impl Fn(i32, Option<&str>) -> String,
    ) -> String {
        let height = self.new.size().height() as i32;
        let mut changed = String::new();
        let mut copied = 0;
        for (old_y, line) in (0..).zip(rows) {
            changed += &text[copied..line.start];
            copied = line.start + line.text.len();
            let y = old_y + self.shift.y;
            // The first and the last line also make room for the rows that were added.
            let top = if old_y == 0 { 0 } else { y.max(0) };
            let end = if old_y as usize + 1 == rows.len() { height } else { height.min(y + 1) };
            let row = |new_y| match new_y == y {
                true if self.new.row(y).eq(self.old.row(old_y)) => line.text.to_owned(),
                is_old => format_row(new_y, is_old.then_some(line.text)),
            };
            if top < end {
                changed += &Vec::from_iter((top..end).map(row)).join(first_line_ending(text));
            } else if copied < text.len() {
                copied += first_line_ending(&text[copied..]).len();
            }
        }
        changed + &text[copied..]
    }
}

pub(crate) fn first_line_ending(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|start| &text.as_bytes()[start..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}
