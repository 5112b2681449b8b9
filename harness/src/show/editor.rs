//! The map editor: one page that needs no other file.

use std::fmt;
use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use explorandum_engine::{Colour, Map, Position, Size, Terrain};

use crate::game::maps;
use crate::show::page;
use crate::show::page::Page;
use crate::show::picture::palette;

/// Each comes after those that it imports.
const MODULES: &[&str] = &page::sources![
    "editor": "page.js", "grid.js", "draft.js", "camera.js", "drawing.js", "gestures.js",
    "editor.js", "controls.js"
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

    pub(crate) fn of(map: &Map) -> Self {
        let size = map.size();
        let mut cells = vec![0; (size.area() as usize).div_ceil(CELLS_A_BYTE)];
        for (index, cell) in size.cells().enumerate() {
            cells[index / CELLS_A_BYTE] |= code(map, cell) << (2 * (index % CELLS_A_BYTE));
        }
        Self { name: maps::without_seed(map.name()), size: (size.width(), size.height()), cells }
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

fn code(map: &Map, cell: Position) -> u8 {
    match map.terrain(cell) {
        Terrain::Water => 0,
        Terrain::Land if map.packed().is_arrival_point(cell) => ARRIVAL_POINT,
        Terrain::Land => 1,
        Terrain::Mountain => 2,
    }
}

pub(crate) fn write(out: &mut impl Write, draft: &Draft) -> io::Result<()> {
    let [body, style] = page::sources!["editor": "body.html", "editor.css"];
    let body =
        format!("{body}<script type=\"application/json\" id=\"start\">{}</script>\n", draft.json());
    write!(out, "{}", Page { title: &draft.name, style, body: &body, modules: MODULES })
}
