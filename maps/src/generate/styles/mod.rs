//! What each style paints. None has to leave its land connected.

mod features;
mod fjords;
mod isles;
mod maze;
mod ranges;

use self::features::{Outline, hills, lakes, mainland};
use super::Style;
use super::canvas::Canvas;
use super::rng::SeededRng;

const RUGGED: Outline = Outline { land_percent: 56, boldness: 24, roughness: 62 };
const GENTLE: Outline = Outline { land_percent: 55, boldness: 25, roughness: 52 };

pub(super) fn paint(style: Style, canvas: &mut Canvas, rng: &mut SeededRng) {
    match style {
        Style::Coast => {
            mainland(canvas, rng, RUGGED);
            fjords::paint(canvas, rng);
            hills(canvas, rng, 6);
        }
        Style::Lakes => {
            mainland(canvas, rng, GENTLE);
            lakes(canvas, rng, 20);
            hills(canvas, rng, 3);
        }
        Style::Ranges => {
            mainland(canvas, rng, GENTLE);
            ranges::paint(canvas, rng);
        }
        Style::Maze => {
            mainland(canvas, rng, GENTLE);
            maze::paint(canvas, rng);
        }
        Style::Isles => {
            isles::paint(canvas, rng);
            hills(canvas, rng, 5);
        }
        Style::Plain => {
            mainland(canvas, rng, GENTLE);
            hills(canvas, rng, 2);
        }
    }
}
