//! Joins the page's sources and a game's data into one file.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::chronicle::Chronicle;
use super::header::Header;
use super::stream::Stream;

macro_rules! sources {
    ($($name:literal),*) => { [$(include_str!(concat!("../../pages/viewer/", $name))),*] };
}

/// Each comes after those that it imports.
const MODULES: &[&str] = &sources![
    "dom.js",
    "reader.js",
    "grid.js",
    "claims.js",
    "game.js",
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
    "inspector.js",
    "fragment.js",
    "pointer.js",
    "keys.js",
    "controls.js",
    "main.js"
];
const DEFLATE_LEVEL: u8 = 6;

pub(super) fn assemble(header: &Header<'_>, terrain: &[u8], chronicle: &Chronicle<'_>) -> String {
    let [template, style] = sources!["page.html", "page.css"];
    let script = script();
    let policy = format!(
        "default-src 'none'; script-src {}; style-src {}; img-src data:; base-uri 'none'; \
         form-action 'none'; require-trusted-types-for 'script'",
        hash(&script),
        hash(style)
    );
    template
        .replacen("{policy}", &policy, 1)
        .replacen("<!-- style -->", &format!("<style>{style}</style>"), 1)
        .replacen("<!-- script -->", &format!("<script type=\"module\">{script}</script>"), 1)
        .replacen("{data}", &data(header, terrain, chronicle), 1)
}

/// The modules as one. They share a scope, so their imports, each on one line, can go.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines.filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
}

fn hash(source: &str) -> String {
    // A browser hashes the text with its line endings made plain.
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(source.replace("\r\n", "\n"))))
}

/// Names and notes are in here and nowhere else, so they cannot be taken for markup.
fn data(header: &Header<'_>, terrain: &[u8], chronicle: &Chronicle<'_>) -> String {
    let mut blocks = Stream::default();
    blocks.block(&serde_json::to_vec(header).expect("the header is plain data"));
    blocks.block(terrain);
    chronicle.streams().for_each(|stream| blocks.block(stream));
    let deflated = miniz_oxide::deflate::compress_to_vec_zlib(blocks.bytes(), DEFLATE_LEVEL);
    BASE64_STANDARD.encode(deflated)
}
