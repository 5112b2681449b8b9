//! Chooses the arrival points.

use super::canvas::Canvas;
use super::point::Point;
use super::rng::SeededRng;
use super::sea;
use super::spread::{scattered, settled};

const SETTLING_ROUNDS: usize = 3;

/// Returns `None` if the coast is too short for them.
pub(super) fn choose(canvas: &Canvas, rng: &mut SeededRng) -> Option<Vec<Point>> {
    let mut coast = sea::coast(canvas);
    // The middle is its own mirror image, so it cannot be one of a pair.
    coast.retain(|&at| at != Point::default());
    let count = count(canvas.side());
    let first = rng.pick(&coast).filter(|_| coast.len() >= 2 * count)?;
    let mut points = scattered(&coast, first, count, canvas.is_symmetric());
    for _ in 0..SETTLING_ROUNDS {
        points = settled(&coast, &points);
        if canvas.is_symmetric() {
            points = points.iter().step_by(2).flat_map(|&at| [at, -at]).collect();
        }
    }
    Some(points)
}

/// The number of arrival points. It is even, so that a symmetric map can pair them.
fn count(side: usize) -> usize {
    2 * if side < 96 { (side / 4).min(6) } else { (side / 16).min(16) }
}
