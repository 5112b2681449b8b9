//! Landforms that come straight from noise.

use explorandum_core::Terrain::{Land, Mountain, Water};

use crate::generate::canvas::Canvas;
use crate::generate::noise::{Noise, UNIT};
use crate::generate::point::{CELL, Point};
use crate::generate::regions::remove_small_regions;
use crate::generate::rng::SeededRng;
use crate::generate::sea::Inland;

#[derive(Clone, Copy)]
pub(super) struct Outline {
    /// The percentage of the map that is land.
    pub(super) land_percent: usize,
    /// How far it strays from a circle, in percent.
    pub(super) boldness: i64,
    pub(super) roughness: i64,
}

pub(super) fn mainland(canvas: &mut Canvas, rng: &mut SeededRng, outline: Outline) {
    let radius = canvas.radius();
    let relief = Noise::new(canvas, rng, radius * 2 / 5, outline.roughness);
    let height = |at| relief.at(at) * outline.boldness / 100 - shelf(at, radius - CELL / 2);
    canvas.replace_best(Water, Land, outline.land_percent, height);
    remove_small_regions(canvas, canvas.cells().len() / 30);
}

/// The depth of the sea bed. It plunges near the edges, so that they cut off no coast.
fn shelf(at: Point, radius: i64) -> i64 {
    let [x, y] = [at.x, at.y].map(|coordinate| coordinate * coordinate * UNIT / (radius * radius));
    let room = (UNIT - x).max(1) * (UNIT - y).max(1) / UNIT;
    (x + y) * 3 / 4 + UNIT * UNIT / 10 / room.max(1)
}

pub(super) fn lakes(canvas: &mut Canvas, rng: &mut SeededRng, percent: usize) {
    let feature_size = canvas.feature_size();
    let basins = Noise::new(canvas, rng, feature_size / 2 + canvas.radius() / 14, 48);
    let inland = Inland::measure(canvas);
    let depth = |at| match inland.at(at) {
        ..=COAST_WIDTH => i64::MIN,
        distance => basins.at(at) - shortfall(distance, feature_size) * 3,
    };
    canvas.replace_best(Land, Water, percent, depth);
    remove_small_regions(canvas, canvas.side());
}

/// The least width of land between a lake and the sea.
const COAST_WIDTH: i64 = 3 * CELL / 2;

/// Short ridges, gathered in uplands away from the water.
pub(super) fn hills(canvas: &mut Canvas, rng: &mut SeededRng, percent: usize) {
    let feature_size = canvas.feature_size();
    let wavelength = feature_size + canvas.radius() / 10;
    let ridges = Noise::new(canvas, rng, wavelength, 42);
    let uplands = Noise::new(canvas, rng, wavelength * 2 / 3, 55);
    let inland = Inland::measure(canvas);
    let height = |at| {
        uplands.at(at)
            - 2 * ridges.at(at).abs()
            - 4 * shortfall(inland.at(at), feature_size * 3 / 4)
    };
    canvas.replace_best(Land, Mountain, percent, height);
}

/// Falls linearly from `UNIT` at distance 0, to 0 at `enough`.
fn shortfall(distance: i64, enough: i64) -> i64 {
    (enough - distance).max(0) * UNIT / enough
}
