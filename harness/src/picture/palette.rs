//! The colours and letters of seats and terrain.

use explorandum_core::Terrain;

use super::Spot;

pub(crate) type Rgb = [u8; 3];

/// The first seven are Okabe and Ito's colours for colour-blind readers.
const SEATS: [u32; 12] = [
    0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0xd55e00, 0xcc79a7, 0x0072b2, 0x9ff0d0, 0x8f2d56,
    0x7a5cf0, 0xffd0c0, 0x6b7d1a,
];

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZΓΔΘΛΣΩ";

pub(crate) const BLACK: Rgb = [0; 3];
pub(crate) const WHITE: Rgb = [255; 3];

const fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

/// Past twelve seats, the colours come round again lighter and then darker.
pub(crate) fn seat(index: usize) -> Rgb {
    let base = rgb(SEATS[index % SEATS.len()]);
    match index / SEATS.len() {
        0 => base,
        1 => blend(base, WHITE, 45),
        _ => blend(base, BLACK, 35),
    }
}

pub(crate) fn letter(seat: usize) -> char {
    LETTERS.chars().nth(seat).unwrap_or('?')
}

pub(crate) fn terrain(terrain: Terrain) -> Rgb {
    rgb(match terrain {
        Terrain::Water => 0x0e1c30,
        Terrain::Land => 0x9a9683,
        Terrain::Mountain => 0x4a4440,
    })
}

/// Land takes its owner's colour, and sea and mountains a shade of it, so that the coast shows.
pub(crate) fn spot(spot: Spot) -> Rgb {
    let ground = terrain(spot.terrain);
    match (spot.owner.map(seat), spot.terrain) {
        (None, _) => ground,
        (Some(owner), Terrain::Land) => owner,
        (Some(owner), Terrain::Water) => blend(ground, owner, 32),
        (Some(owner), Terrain::Mountain) => blend(ground, owner, 22),
    }
}

/// `percent` of the way from one colour to another.
pub(crate) fn blend(from: Rgb, to: Rgb, percent: u32) -> Rgb {
    let mix =
        |from: u8, to: u8| (u32::from(from) * (100 - percent) + u32::from(to) * percent) / 100;
    std::array::from_fn(|channel| mix(from[channel], to[channel]) as u8)
}

/// Black or white, whichever reads better on `background`.
pub(crate) fn ink(background: Rgb) -> Rgb {
    let [red, green, blue] = background.map(u32::from);
    if 3 * red + 6 * green + blue > 1200 { BLACK } else { WHITE }
}
