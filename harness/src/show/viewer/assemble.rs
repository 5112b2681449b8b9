//! Joins the page's sources and a game's data into one file.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::header::Header;
use super::stream::Stream;
use super::timeline::Timeline;
use crate::show::page;
use crate::show::page::Page;

/// Each comes after those that it imports.
const MODULES: &[&str] = &page::sources!["viewer":
    "dom.js",
    "reader.js",
    "grid.js",
    "claims.js",
    "game.js",
    "trail.js",
    "fog.js",
    "camera.js",
    "session.js",
    "shades.js",
    "ground.js",
    "outlines.js",
    "figures.js",
    "island.js",
    "chart.js",
    "scoreboard.js",
    "notes.js",
    "command.js",
    "findings.js",
    "sightings.js",
    "inspector.js",
    "fragment.js",
    "pointer.js",
    "scrubber.js",
    "keys.js",
    "controls.js",
    "main.js"
];
const DEFLATE_LEVEL: u8 = 6;

pub(super) fn html(header: &Header<'_>, terrain: &[u8], timeline: &Timeline) -> String {
    let [body, style] = page::sources!["viewer": "body.html", "page.css"];
    let body = body.replacen("{data}", &data(header, terrain, timeline), 1);
    Page { title: "Explorandum", style, body: &body, modules: MODULES }.to_string()
}

/// Names and notes are in here and nowhere else, so they cannot be taken for markup.
fn data(header: &Header<'_>, terrain: &[u8], timeline: &Timeline) -> String {
    let mut blocks = Stream::default();
    blocks.block(&serde_json::to_vec(header).expect("the header is plain data"));
    blocks.block(terrain);
    timeline.streams().for_each(|stream| blocks.block(stream));
    let deflated = miniz_oxide::deflate::compress_to_vec_zlib(blocks.bytes(), DEFLATE_LEVEL);
    BASE64_STANDARD.encode(deflated)
}
