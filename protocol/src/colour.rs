//! The colours of marks.

use explorandum_core::Colour;

/// The basic colour keywords of CSS, with `orange` and three common synonyms.
const NAMED: [(&str, u32); 20] = [
    ("aqua", 0x00ffff),
    ("black", 0x000000),
    ("blue", 0x0000ff),
    ("cyan", 0x00ffff),
    ("fuchsia", 0xff00ff),
    ("gray", 0x808080),
    ("green", 0x008000),
    ("grey", 0x808080),
    ("lime", 0x00ff00),
    ("magenta", 0xff00ff),
    ("maroon", 0x800000),
    ("navy", 0x000080),
    ("olive", 0x808000),
    ("orange", 0xffa500),
    ("purple", 0x800080),
    ("red", 0xff0000),
    ("silver", 0xc0c0c0),
    ("teal", 0x008080),
    ("white", 0xffffff),
    ("yellow", 0xffff00),
];

pub(crate) fn parse(word: &str) -> Option<Colour> {
    let rgb = match word.strip_prefix('#') {
        Some(hex) if hex.len() == 6 && !hex.starts_with('+') => {
            u32::from_str_radix(hex, 16).ok()?
        }
        _ => NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))?.1,
    };
    let [_, red, green, blue] = rgb.to_be_bytes();
    Some(Colour([red, green, blue]))
}
