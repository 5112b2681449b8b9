//! Valleys around scattered centres. A range runs where two valleys meet, and has its pass on the
//! line from one centre to the other.

use explorandum_core::Terrain::{Land, Mountain};

use crate::generate::canvas::Canvas;
use crate::generate::noise::{Noise, UNIT, Warp};
use crate::generate::point::{CELL, Point};
use crate::generate::rng::SeededRng;
use crate::generate::sea::Inland;

pub(super) fn paint(canvas: &mut Canvas, rng: &mut SeededRng) {
    let spacing = canvas.feature_size() * 2 + canvas.radius() / 7;
    let valleys = Valleys::scatter(canvas, rng, spacing);
    let warp = Warp::new(canvas, rng, spacing / 2 + CELL, (spacing - 4 * CELL) / 9);
    let bulk = Noise::new(canvas, rng, spacing / 3, 72);
    let inland = Inland::measure(canvas);
    let breadth = spacing / 12;
    let pass = CELL / 2 + spacing / 50;
    canvas.replace(Land, Mountain, |at| {
        let (from_crest, from_pass) = valleys.locate(warp.of(at));
        let reach = (breadth + (breadth - CELL / 2) * bulk.at(at) / (5 * UNIT / 2))
            .max(CELL * 2 / 3)
            .max(breadth / 3);
        from_crest < reach.min((from_pass - pass) * 3 / 2).min(inland.at(at) * 2 / 3)
    });
}

/// The valleys' centres, one in each square of a grid that is centred on the map.
struct Valleys {
    side: usize,
    spacing: i64,
    points: Vec<Point>,
}

impl Valleys {
    fn scatter(canvas: &Canvas, rng: &mut SeededRng, spacing: i64) -> Self {
        let side = 2 * (canvas.radius() / spacing) as usize + 4;
        let mut place = |line: usize| {
            (2 * line as i64 + 1 - side as i64) * spacing / 2 + rng.within(spacing * 2 / 5)
        };
        let squares = 0..side * side;
        let mut points: Vec<_> =
            squares.map(|square| Point::new(place(square % side), place(square / side))).collect();
        if canvas.is_symmetric() {
            let (first, second) = points.split_at_mut(side * side / 2);
            first.iter().zip(second.iter_mut().rev()).for_each(|(&centre, twin)| *twin = -centre);
        }
        Self { side, spacing, points }
    }

    /// How far a place is from the nearest crest, and how far along that from its pass.
    fn locate(&self, at: Point) -> (i64, i64) {
        let [own, other] = self.two_nearest(at);
        let across = other - own;
        let offset = at - (own + other).scaled(1, 2);
        let length = across.length().max(1);
        (offset.dot(across).abs() / length, offset.cross(across).abs() / length)
    }

    fn two_nearest(&self, at: Point) -> [Point; 2] {
        let around = |coordinate: i64| {
            let line = coordinate.div_euclid(self.spacing) + self.side as i64 / 2;
            let line = line.clamp(1, self.side as i64 - 2) as usize;
            line - 1..line + 2
        };
        let mut best = [(i64::MAX, at); 2];
        for row in around(at.y) {
            for &centre in &self.points[row * self.side..][around(at.x)] {
                let found = ((centre - at).length_squared(), centre);
                if found.0 < best[0].0 {
                    best = [found, best[0]];
                } else if found.0 < best[1].0 {
                    best[1] = found;
                }
            }
        }
        best.map(|(_, centre)| centre)
    }
}
