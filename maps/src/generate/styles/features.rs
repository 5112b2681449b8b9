//! Landforms that come straight from noise.

use explorandum_core::Terrain::{Land, Mountain, Water};

use crate::generate::canvas::Canvas;
use crate::generate::dice::Dice;
use crate::generate::noise::{Noise, UNIT};
use crate::generate::point::{CELL, Point};
use crate::generate::regions::remove_scraps;
use crate::generate::sea::Inland;

#[derive(Clone, Copy)]
pub(super) struct Outline {
    /// Of the whole map.
    pub(super) land_percent: usize,
    /// How far it strays from a circle, in percent.
    pub(super) boldness: i64,
    pub(super) roughness: i64,
}

pub(super) fn mainland(canvas: &mut Canvas, dice: &mut Dice, outline: Outline) {
    let radius = canvas.radius();
    let relief = Noise::new(canvas, dice, radius * 2 / 5, outline.roughness);
    let height = |at| relief.at(at) * outline.boldness / 100 - shelf(at, radius - CELL / 2);
    canvas.replace_best(Water, Land, outline.land_percent, height);
    remove_scraps(canvas, canvas.cells().len() / 30);
}

/// The depth of the sea bed. It plunges near the edges, so that they cut off no coast.
fn shelf(at: Point, radius: i64) -> i64 {
    let [x, y] = [at.x, at.y].map(|coordinate| coordinate * coordinate * UNIT / (radius * radius));
    let room = (UNIT - x).max(1) * (UNIT - y).max(1) / UNIT;
    (x + y) * 3 / 4 + UNIT * UNIT / 10 / room.max(1)
}

pub(super) fn lakes(canvas: &mut Canvas, dice: &mut Dice, percent: usize) {
    let grain = canvas.grain();
    let basins = Noise::new(canvas, dice, grain / 2 + canvas.radius() / 14, 48);
    let inland = Inland::measure(canvas);
    let depth = |at| match inland.at(at) {
        ..=COAST_WIDTH => i64::MIN,
        distance => basins.at(at) - shortfall(distance, grain) * 3,
    };
    canvas.replace_best(Land, Water, percent, depth);
    remove_scraps(canvas, canvas.side());
}

/// What keeps a lake from the sea.
const COAST_WIDTH: i64 = 3 * CELL / 2;

/// Short ridges, gathered in uplands away from the water.
pub(super) fn hills(canvas: &mut Canvas, dice: &mut Dice, percent: usize) {
    let grain = canvas.grain();
    let wavelength = grain + canvas.radius() / 10;
    let ridges = Noise::new(canvas, dice, wavelength, 42);
    let uplands = Noise::new(canvas, dice, wavelength * 2 / 3, 55);
    let inland = Inland::measure(canvas);
    let height =
        |at| uplands.at(at) - 2 * ridges.at(at).abs() - 4 * shortfall(inland.at(at), grain * 3 / 4);
    canvas.replace_best(Land, Mountain, percent, height);
}

/// From `UNIT` at no distance down to nothing at `enough`.
fn shortfall(distance: i64, enough: i64) -> i64 {
    (enough - distance).max(0) * UNIT / enough
}
