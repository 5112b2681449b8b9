//! Inlets that wind in from the coast, fork, and narrow to nothing.

use explorandum_core::Terrain::{Land, Water};

use crate::generate::canvas::Canvas;
use crate::generate::noise::{Noise, UNIT};
use crate::generate::point::{CELL, Point};
use crate::generate::regions::remove_small_regions;
use crate::generate::rng::SeededRng;
use crate::generate::sea::{self, Inland};
use crate::generate::spread::scattered;

/// Any narrower, and an inlet would break into pools.
const MIN_REACH: i64 = CELL * 3 / 4;

pub(super) fn paint(canvas: &mut Canvas, rng: &mut SeededRng) {
    let coast = sea::coast(canvas);
    let Some(first) = rng.pick(&coast) else { return };
    let count = (canvas.feature_size() * 5 / (4 * CELL) - 1).min(18) as usize;
    let mouths = scattered(&coast, first, count, canvas.is_symmetric());
    let stride = CELL + canvas.radius() / 40;
    for &mouth in mouths.iter().step_by(if canvas.is_symmetric() { 2 } else { 1 }) {
        let length = mouth.length() * (48 + rng.within(22)) / 100;
        let heading = (-mouth).scaled(stride, mouth.length().max(1));
        Arm { at: mouth - heading, heading, steps: 1 + length / stride }.dig(canvas, rng);
    }
    erode(canvas, rng);
    remove_small_regions(canvas, canvas.cells().len() / 150);
}

struct Arm {
    at: Point,
    heading: Point,
    steps: i64,
}

impl Arm {
    fn dig(self, canvas: &mut Canvas, rng: &mut SeededRng) {
        let Self { mut at, heading, steps } = self;
        let aside = Point::new(-heading.y, heading.x);
        let mut drift = 0;
        for left in (0..steps).rev() {
            drift = drift * 3 / 4 + rng.within(80);
            let next = at + heading + aside.scaled(drift, 100);
            let reach = (left * heading.length() / 14).max(MIN_REACH);
            canvas.stroke(Land, Water, [at, next], reach);
            at = next;
            if left > 4 && rng.chance(22) {
                let turn = if rng.chance(50) { aside } else { -aside };
                let heading = heading.scaled(3, 5) + turn.scaled(4, 5);
                Self { at, heading, steps: left * 3 / 5 }.dig(canvas, rng);
            }
        }
    }
}

/// Erodes the shores unevenly, which hides the strokes on a large map.
fn erode(canvas: &mut Canvas, rng: &mut SeededRng) {
    let depth = canvas.radius() / 100;
    let wear = Noise::new(canvas, rng, depth * 4, 60);
    let inland = Inland::measure(canvas);
    canvas.replace(Land, Water, |at| inland.at(at) < depth + depth * wear.at(at) / (2 * UNIT));
}
