//! Paints terrain and claims, with coasts and borders rounded between the centres of cells.

use explorandum_engine::{Offset, Position, Terrain};

use super::canvas::{Canvas, mix};
use super::palette::{self, BLACK, Rgb, WHITE};
use super::{Scene, Spot};

/// Below this many pixels a cell, each cell is a plain square.
pub(super) const DETAILED: usize = 4;
/// This is under a half, so that land that touches at a corner is joined, as it is for walking.
const COAST_LEVEL: f32 = 0.44;
/// How much of its owner's colour a cell loses when it is held from the limit of sight.
const FADING: f32 = 0.62;
const SHALLOWS: Rgb = [0x4f, 0x9f, 0xc4];
const SAND: Rgb = [0xe4, 0xd8, 0xb0];
const SHORE_REACH: i32 = 2;

#[derive(Clone, Copy)]
struct Patch {
    spot: Spot,
    colour: Rgb,
}

/// The four cells whose centres surround a pixel, and the weight of each.
type Blend<'a> = [(&'a Patch, f32); 4];

pub(super) struct Ground<'a> {
    pub(super) scene: &'a Scene<'a>,
    /// The cell at the top left of the canvas.
    pub(super) origin: Position,
    pub(super) scale: usize,
    /// The distance from which a claim is weakest.
    pub(super) range: f32,
}

impl Ground<'_> {
    pub(super) fn paint(&self, canvas: &mut Canvas) {
        if self.scale < DETAILED { self.paint_squares(canvas) } else { self.paint_rounded(canvas) }
    }

    fn paint_squares(&self, canvas: &mut Canvas) {
        for (y, row) in canvas.rows().enumerate() {
            for (x, square) in (0..).zip(row.chunks_mut(self.scale)) {
                square
                    .fill(self.patch(self.origin + Offset::new(x, (y / self.scale) as i32)).colour);
            }
        }
    }

    fn paint_rounded(&self, canvas: &mut Canvas) {
        let columns = (canvas.width / self.scale) as i32;
        let patches = |y: usize| -> Vec<_> {
            (-1..=columns).map(|x| self.patch(self.origin + Offset::new(x, y as i32 - 1))).collect()
        };
        // This returns the index of the patch before a pixel, and the pixel's fraction of the way
        // to the next.
        let locate = |pixel: usize| {
            let place = (pixel as f32 + 0.5) / self.scale as f32 + 0.5;
            (place as usize, place.fract())
        };
        let mut band = 0;
        let mut above = patches(0);
        let mut below = patches(1);
        for (y, row) in canvas.rows().enumerate() {
            let (wanted, down) = locate(y);
            if wanted != band {
                (band, above, below) = (wanted, below, patches(wanted + 1));
            }
            for (x, pixel) in row.iter_mut().enumerate() {
                let (west, across) = locate(x);
                *pixel = self.pixel([
                    (&above[west], (1.0 - across) * (1.0 - down)),
                    (&above[west + 1], across * (1.0 - down)),
                    (&below[west], (1.0 - across) * down),
                    (&below[west + 1], across * down),
                ]);
            }
        }
    }

    fn pixel(&self, blend: Blend<'_>) -> Rgb {
        let is_dry = |spot: Spot| spot.terrain != Terrain::Water;
        let inland = (weight(blend, is_dry) - COAST_LEVEL) * self.scale as f32;
        let pen = (self.scale as f32 / 9.0).max(0.7);
        let land = || self.surface(blend, is_dry);
        let sea = || self.surface(blend, |spot| !is_dry(spot));
        if inland > 0.5 {
            return land();
        } else if inland < -pen - 1.0 {
            return sea();
        }
        let surf = mix(sea(), WHITE, 0.85 * (inland + pen + 0.5).clamp(0.0, 1.0));
        mix(surf, land(), inland + 0.5)
    }

    /// Returns the colour of the `counted` kind of spot with the most weight, darkened at its border.
    fn surface(&self, blend: Blend<'_>, counted: impl Fn(Spot) -> bool) -> Rgb {
        let share =
            |kind: Spot| if counted(kind) { weight(blend, |spot| spot == kind) } else { 0.0 };
        let shares = blend.map(|(patch, _)| (patch.spot, share(patch.spot)));
        let (kind, most) =
            shares.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or(shares[0]);
        let colour = average(blend, kind);
        let others = shares.into_iter().filter(|&(spot, share)| spot != kind && share > 0.0);
        let Some((other, next)) = others.max_by(|a, b| a.1.total_cmp(&b.1)) else { return colour };
        let from_border = (most - next) / (most + next) * self.scale as f32 / 2.0;
        let smooth = mix(average(blend, other), colour, from_border + 0.5);
        mix(smooth, BLACK, 0.3 * (1.3 - from_border).clamp(0.0, 1.0))
    }

    fn patch(&self, cell: Position) -> Patch {
        let spot = self.scene.spot(cell);
        let mut colour = palette::spot(spot);
        if let Some(claim) = self.scene.game.and_then(|game| game.claim(cell)) {
            let remoteness = (claim.distance.squared() as f32).sqrt() / self.range.max(1.0);
            colour = mix(colour, palette::terrain(spot.terrain), FADING * remoteness);
        }
        Patch {
            spot,
            colour: if self.scale < DETAILED { colour } else { self.by_shore(cell, spot, colour) },
        }
    }

    /// Adds shallows and beaches. Claimed land has no beach, since its shade shows the claim's distance.
    fn by_shore(&self, cell: Position, spot: Spot, colour: Rgb) -> Rgb {
        match (spot.terrain, spot.owner) {
            (Terrain::Water, _) => mix(colour, SHALLOWS, 0.3 * self.dry_share_around(cell).sqrt()),
            (Terrain::Land, None) => mix(colour, SAND, 0.8 * (1.0 - self.dry_share_around(cell))),
            _ => colour,
        }
    }

    fn dry_share_around(&self, cell: Position) -> f32 {
        let span = || -SHORE_REACH..=SHORE_REACH;
        let around = span().flat_map(|y| span().map(move |x| cell + Offset::new(x, y)));
        let dry = around.filter(|&near| self.scene.map.terrain(near) != Terrain::Water);
        dry.count() as f32 / span().count().pow(2) as f32
    }
}

fn weight(blend: Blend<'_>, counted: impl Fn(Spot) -> bool) -> f32 {
    blend.iter().filter(|(patch, _)| counted(patch.spot)).map(|(_, weight)| weight).sum()
}

fn average(blend: Blend<'_>, kind: Spot) -> Rgb {
    let (mut sums, mut total) = ([0.0; 3], f32::EPSILON);
    for (patch, weight) in blend.into_iter().filter(|(patch, _)| patch.spot == kind) {
        sums.iter_mut().zip(patch.colour).for_each(|(sum, part)| *sum += f32::from(part) * weight);
        total += weight;
    }
    sums.map(|sum| (sum / total + 0.5) as u8)
}
