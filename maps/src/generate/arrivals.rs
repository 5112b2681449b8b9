//! Chooses the arrival points.

use super::canvas::Canvas;
use super::dice::Dice;
use super::point::Point;
use super::sea;
use super::spread::{scattered, settled};

const SETTLING_ROUNDS: usize = 3;

/// Nothing if the coast is too short to give them room.
pub(super) fn choose(canvas: &Canvas, dice: &mut Dice) -> Option<Vec<Point>> {
    let mut coast = sea::coast(canvas);
    // The middle is its own twin.
    coast.retain(|&at| at != Point::default());
    let count = count(canvas.side());
    let first = dice.pick(&coast).filter(|_| coast.len() >= 2 * count)?;
    let mut points = scattered(&coast, first, count, canvas.is_symmetric());
    for _ in 0..SETTLING_ROUNDS {
        points = settled(&coast, &points);
        if canvas.is_symmetric() {
            points = points.iter().step_by(2).flat_map(|&at| [at, -at]).collect();
        }
    }
    Some(points)
}

/// Always even, so that symmetry can pair them.
fn count(side: usize) -> usize {
    2 * if side < 96 { (side / 4).min(6) } else { (side / 16).min(16) }
}
