//! What each style paints. None has to leave its land connected.

mod features;
mod fjords;
mod isles;
mod maze;
mod ranges;

use self::features::{Outline, hills, lakes, mainland};
use super::Style;
use super::canvas::Canvas;
use super::dice::Dice;

const RUGGED: Outline = Outline { land_percent: 56, boldness: 24, roughness: 62 };
const GENTLE: Outline = Outline { land_percent: 55, boldness: 25, roughness: 52 };

pub(super) fn paint(style: Style, canvas: &mut Canvas, dice: &mut Dice) {
    match style {
        Style::Coast => {
            mainland(canvas, dice, RUGGED);
            fjords::paint(canvas, dice);
            hills(canvas, dice, 6);
        }
        Style::Lakes => {
            mainland(canvas, dice, GENTLE);
            lakes(canvas, dice, 20);
            hills(canvas, dice, 3);
        }
        Style::Ranges => {
            mainland(canvas, dice, GENTLE);
            ranges::paint(canvas, dice);
        }
        Style::Maze => {
            mainland(canvas, dice, GENTLE);
            maze::paint(canvas, dice);
        }
        Style::Isles => {
            isles::paint(canvas, dice);
            hills(canvas, dice, 5);
        }
        Style::Plain => {
            mainland(canvas, dice, GENTLE);
            hills(canvas, dice, 2);
        }
    }
}
