//! The map editor: a page to paint in, and a server that reads, checks and saves the map.

mod document;
mod drafts;
mod http;
mod server;

use explorandum_engine::{Colour, Size, Terrain};
use serde_json::Value;

use crate::show::page::{Page, sources};
use crate::show::picture::palette;
pub(crate) use server::Server;

/// Each comes after those that it imports.
const MODULES: &[&str] = &sources![
    "editor": "page.js", "grid.js", "draft.js", "camera.js", "drawing.js", "gestures.js",
    "editor.js", "status.js", "files.js", "controls.js"
];

/// A cell's code in the page is its index here. The next code is that of an arrival point.
const TERRAINS: [Terrain; 3] = [Terrain::Water, Terrain::Land, Terrain::Mountain];

/// `start` is the part of `START` in `page.js` that depends on the map.
fn page(name: &str, mut start: Value) -> String {
    let symbols = TERRAINS.map(|terrain| char::from(terrain.symbol()));
    let colours = TERRAINS.map(palette::terrain).into_iter().chain([palette::seat(0)]);
    start["name"] = name.into();
    start["maxSide"] = Size::MAX_SIDE.into();
    start["symbols"] = (String::from_iter(symbols) + "S").into();
    start["colours"] = colours.map(|colour| Colour(colour).to_string()).collect();
    // No text may end the element that holds it.
    let start = start.to_string().replace('<', "\\u003c");
    let [body, style] = sources!["editor": "body.html", "editor.css"];
    let body = format!("{body}<script type=\"application/json\" id=\"start\">{start}</script>\n");
    Page { title: name, style, body: &body, modules: MODULES }.with_policy("connect-src 'self'; ")
}
