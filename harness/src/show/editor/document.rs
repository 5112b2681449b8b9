//! The map that the editor starts from, and the file that it came from.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use explorandum_engine::{Map, Size};
use explorandum_maps::{Draft, Format, decode, encode_like, is_packed, parse, parse_draft};
use sha2::{Digest, Sha256};

use crate::game::maps;
use crate::util::{input, text};

/// The page holds a file's text, to change no more of it than was painted.
pub(super) const MAX_FILE_MIB: u64 = 64;
const BLANK_WIDTH: u32 = 40;
const BLANK_HEIGHT: u32 = 30;
const EMPTY_BOARD: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<BOARD>\n\
    <DIMENSIONS width=\"1\" height=\"1\"/>\n<CELLS>\n</CELLS>\n</BOARD>\n";

pub(crate) struct Document {
    pub(crate) name: String,
    /// Of the file's name, without the dot.
    pub(super) ending: String,
    pub(super) draft: Draft,
    /// Empty for a new map, and for one that has no file.
    bytes: Vec<u8>,
    is_blank: bool,
}

impl Document {
    pub(crate) fn of(map: &Map) -> Self {
        Self {
            name: maps::without_seed(map.name()),
            ending: "txt".into(),
            draft: Draft::of(*map.packed()),
            bytes: Vec::new(),
            is_blank: false,
        }
    }

    pub(crate) fn can_hold(file: &Path) -> bool {
        file.metadata().map_or(true, |file| file.is_file() && file.len() <= MAX_FILE_MIB << 20)
    }

    /// A file that is empty or missing is a blank sea.
    pub(crate) fn open(file: &Path) -> Result<Self> {
        let shown = text::path(file);
        ensure!(
            Self::can_hold(file),
            "{shown} is no file of at most {MAX_FILE_MIB} MiB; `map convert` can make it one in text"
        );
        let bytes = read(file)?;
        if bytes.is_empty() {
            return Ok(Self::blank(file));
        }
        let draft = match is_packed(&bytes) {
            true => parse(&bytes).map(|parsed| Draft::of(parsed.island.map())),
            false => parse_draft(&bytes),
        };
        let draft = draft.with_context(|| format!("cannot load the map {shown}"))?;
        Ok(Self { draft, bytes, is_blank: false, ..Self::blank(file) })
    }

    pub(crate) fn blank(file: &Path) -> Self {
        Self {
            name: text::name(&text::stem(file)),
            ending: file.extension().map_or("txt".into(), |ending| ending.to_string_lossy().into()),
            draft: Draft::new(Size::new(BLANK_WIDTH, BLANK_HEIGHT).expect("the size is allowed")),
            bytes: Vec::new(),
            is_blank: true,
        }
    }

    fn is_packed(&self) -> bool {
        is_packed(&self.bytes) || (self.is_blank && self.ending.eq_ignore_ascii_case("bin"))
    }

    /// The text that Save is to change, if there is any.
    pub(super) fn source(&self) -> Option<String> {
        if self.is_blank {
            self.ending.eq_ignore_ascii_case("xml").then(|| EMPTY_BOARD.into())
        } else {
            (!self.bytes.is_empty() && !self.is_packed()).then(|| decode(&self.bytes).into())
        }
    }

    pub(super) fn version(&self) -> String {
        let has_no_file = self.bytes.is_empty() && !self.is_blank;
        if has_no_file { version(&super::packed_cells(&self.draft)) } else { version(&self.bytes) }
    }

    /// What the file is to hold for the page's `text`.
    pub(super) fn bytes_for(&self, text: &str) -> Result<Vec<u8>> {
        if !self.is_packed() {
            parse_draft(text.as_bytes())?;
            return Ok(encode_like(&self.bytes, text));
        }
        let mut packed = Vec::new();
        explorandum_maps::write(parse(text.as_bytes())?.island.map(), Format::Packed, &mut packed)?;
        Ok(packed)
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.is_blank { "a blank sea named " } else { "" };
        let size = self.draft.size();
        write!(f, "{kind}{}, {} x {}", self.name, size.width(), size.height())
    }
}

/// A missing file is empty.
pub(super) fn read(file: &Path) -> Result<Vec<u8>> {
    let exists = file.try_exists().with_context(|| format!("cannot read {}", text::path(file)))?;
    if exists { input::bytes(file, MAX_FILE_MIB) } else { Ok(Vec::new()) }
}

pub(super) fn version(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}
