//! The map editor: one page that needs no other file.

use std::fmt;
use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use explorandum_core::{Colour, Map, Position, Size, Terrain};
use sha2::{Digest, Sha256};

use crate::picture::palette;
use crate::text;

const BODY: &str = include_str!("../pages/editor/body.html");
const STYLE: &str = include_str!("../pages/editor/editor.css");
/// Each comes after those that it imports.
const MODULES: [&str; 8] = [
    include_str!("../pages/editor/page.js"),
    include_str!("../pages/editor/grid.js"),
    include_str!("../pages/editor/draft.js"),
    include_str!("../pages/editor/camera.js"),
    include_str!("../pages/editor/drawing.js"),
    include_str!("../pages/editor/gestures.js"),
    include_str!("../pages/editor/editor.js"),
    include_str!("../pages/editor/controls.js"),
];

/// A cell's code in the page is its index here, or `ARRIVAL_POINT`.
const TERRAINS: [Terrain; 3] = [Terrain::Water, Terrain::Land, Terrain::Mountain];
const ARRIVAL_POINT: u8 = 3;
const CELLS_A_BYTE: usize = 4;
const BLANK_SIZE: (u32, u32) = (40, 30);

/// What the editor starts from. Unlike a map, it may have no land.
pub(crate) struct Draft {
    pub(crate) name: String,
    size: (u32, u32),
    /// Two bits a cell in reading order, lowest first. Empty for open sea.
    cells: Vec<u8>,
}

impl Draft {
    pub(crate) fn blank(name: String) -> Self {
        Self { name, size: BLANK_SIZE, cells: Vec::new() }
    }

    pub(crate) fn of(name: String, map: Map<'_>) -> Self {
        let size = map.size();
        let mut cells = vec![0; (size.area() as usize).div_ceil(CELLS_A_BYTE)];
        for (index, cell) in size.cells().enumerate() {
            cells[index / CELLS_A_BYTE] |= code(map, cell) << (2 * (index % CELLS_A_BYTE));
        }
        Self { name, size: (size.width(), size.height()), cells }
    }

    fn json(&self) -> String {
        let symbols = TERRAINS.map(|terrain| char::from(terrain.symbol()));
        let colours = TERRAINS.map(palette::terrain).into_iter().chain([palette::seat(0)]);
        let start = serde_json::json!({
            "name": self.name,
            "width": self.size.0,
            "height": self.size.1,
            "cells": BASE64.encode(&self.cells),
            "maxSide": Size::MAX_SIDE,
            "symbols": String::from_iter(symbols) + "S",
            "colours": Vec::from_iter(colours.map(|colour| Colour(colour).to_string())),
        });
        // So that no name can end the element that holds it.
        start.to_string().replace('<', "\\u003c")
    }
}

impl fmt::Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.cells.is_empty() { "a blank sea named " } else { "" };
        write!(f, "{kind}{}, {} x {}", self.name, self.size.0, self.size.1)
    }
}

fn code(map: Map<'_>, cell: Position) -> u8 {
    match map.terrain(cell) {
        Terrain::Water => 0,
        Terrain::Land if map.is_arrival_point(cell) => ARRIVAL_POINT,
        Terrain::Land => 1,
        Terrain::Mountain => 2,
    }
}

pub(crate) fn write(out: &mut impl Write, draft: &Draft) -> io::Result<()> {
    let script = script();
    let [script_hash, style_hash] =
        [&script, STYLE].map(|text| BASE64.encode(Sha256::digest(text)));
    write!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; \
         script-src 'sha256-{script_hash}'; style-src 'sha256-{style_hash}'; \
         base-uri 'none'; form-action 'none'\">\n\
         <title>{}</title>\n<style>{STYLE}</style>\n{BODY}\
         <script type=\"application/json\" id=\"start\">{}</script>\n\
         <script type=\"module\">{script}</script>\n</html>\n",
        text::html(&draft.name),
        draft.json()
    )
}

/// The modules as one, which leaves nothing to import. An import takes one line.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines.filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
}
