//! The colours and letters of seats and terrain, the same in every picture.

use crate::Terrain;

/// A colour's red, green and blue.
pub type Rgb = [u8; 3];

/// What one cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// The cell's terrain.
    pub terrain: Terrain,
    /// The seat that owns the cell, if any.
    pub owner: Option<usize>,
}

/// The seats' colours. They differ clearly from each other and from unclaimed terrain, also for
/// colour-blind readers, which the test below checks.
const SEATS: [u32; 12] = [
    0xebb800, 0x3f85ff, 0xcf330c, 0x00e5a7, 0xb663b2, 0xffd1fe, 0x007e58, 0x6b3ec6, 0xea7b1c,
    0xbdff78, 0x9fb0f1, 0x9a178a,
];

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZΓΔΘΛΣΩ";

/// Pure black.
pub const BLACK: Rgb = [0; 3];
/// Pure white.
pub const WHITE: Rgb = [255; 3];

const fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

/// Returns a seat's colour. After twelve seats, the colours repeat lighter and then darker.
pub fn seat(index: usize) -> Rgb {
    let base = rgb(SEATS[index % SEATS.len()]);
    match index / SEATS.len() {
        0 => base,
        1 => blend(base, WHITE, 45),
        _ => blend(base, BLACK, 35),
    }
}

/// Returns the letter that marks a seat's explorer.
pub fn letter(seat: usize) -> char {
    LETTERS.chars().nth(seat).unwrap_or('?')
}

/// Returns the colour of unclaimed terrain.
pub fn terrain(terrain: Terrain) -> Rgb {
    rgb(match terrain {
        Terrain::Water => 0x0e1c30,
        Terrain::Land => 0x9a9683,
        Terrain::Mountain => 0x4a4440,
    })
}

/// Returns a cell's colour. Land takes its owner's, and sea and mountains a shade of that, so that
/// the coast shows.
pub fn spot(spot: Spot) -> Rgb {
    let ground = terrain(spot.terrain);
    match (spot.owner.map(seat), spot.terrain) {
        (None, _) => ground,
        (Some(owner), Terrain::Land) => owner,
        (Some(owner), Terrain::Water) => blend(ground, owner, 32),
        (Some(owner), Terrain::Mountain) => blend(ground, owner, 22),
    }
}

/// Interpolates between two colours, by a `percent` from 0 to 100.
pub fn blend(from: Rgb, to: Rgb, percent: u32) -> Rgb {
    let mix =
        |from: u8, to: u8| (u32::from(from) * (100 - percent) + u32::from(to) * percent) / 100;
    std::array::from_fn(|channel| mix(from[channel], to[channel]) as u8)
}

/// Returns black or white, whichever is more legible on `background`.
pub fn ink(background: Rgb) -> Rgb {
    let [red, green, blue] = background.map(u32::from);
    if 3 * red + 6 * green + blue > 1200 { BLACK } else { WHITE }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Matrix = [[f64; 3]; 3];

    /// The least distance between two colours in Oklab, where black and white are 1 apart.
    const MIN_DISTANCE: f64 = 0.10;

    /// Machado, Oliveira and Fernandes's simulations at full severity, on linear RGB.
    #[rustfmt::skip]
    const VISIONS: [(&str, Matrix); 4] = [
        ("full colour vision", [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
        ("protanopia", [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]]),
        ("deuteranopia", [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]]),
        ("tritanopia", [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]]),
    ];
    const TO_CONES: Matrix =
        [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]];
    const TO_OKLAB: Matrix =
        [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];

    fn times(matrix: Matrix, vector: [f64; 3]) -> [f64; 3] {
        matrix.map(|row| row.iter().zip(vector).map(|(weight, value)| weight * value).sum())
    }

    fn perceived(colour: Rgb, vision: Matrix) -> [f64; 3] {
        let linear = colour.map(|channel| match f64::from(channel) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        });
        let seen = times(vision, linear).map(|channel| channel.clamp(0.0, 1.0));
        times(TO_OKLAB, times(TO_CONES, seen).map(f64::cbrt))
    }

    fn distance(one: Rgb, other: Rgb, vision: Matrix) -> f64 {
        let pairs = perceived(one, vision).into_iter().zip(perceived(other, vision));
        pairs.map(|(one, other)| (one - other).powi(2)).sum::<f64>().sqrt()
    }

    #[test]
    fn twelve_seats_and_bare_ground_stay_apart_for_colour_blind_readers() {
        let ground = [Terrain::Water, Terrain::Land, Terrain::Mountain].map(terrain);
        let colours: Vec<_> = (0..12).map(seat).chain(ground).collect();
        for (name, vision) in VISIONS {
            for (index, &one) in colours.iter().enumerate() {
                for &other in &colours[..index] {
                    let apart = distance(one, other, vision);
                    assert!(apart >= MIN_DISTANCE, "{one:?}, {other:?}: {apart} with {name}");
                }
            }
        }
    }
}
