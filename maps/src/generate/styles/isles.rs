//! Discs of land and the necks between neighbours, bent and frayed by noise.

use explorandum_core::Terrain::{Land, Water};

use crate::generate::canvas::Canvas;
use crate::generate::noise::{Noise, UNIT, Warp};
use crate::generate::point::{CELL, Point};
use crate::generate::regions::remove_small_regions;
use crate::generate::rng::SeededRng;

/// How many places are tried for each isle. More would make them stand in rows.
const TRIES: usize = 40;

pub(super) fn paint(canvas: &mut Canvas, rng: &mut SeededRng) {
    let isles = scatter(canvas, rng);
    let usual = isles.iter().map(|isle| isle.radius).sum::<i64>() / isles.len() as i64;
    let necks: Vec<_> = isles.iter().map(|isle| neighbours(isle.middle, &isles)).collect();
    let warp = Warp::new(canvas, rng, usual, usual / 7);
    let relief = Noise::new(canvas, rng, usual * 2 / 3, 60);
    let neck = CELL * 3 / 5 + usual / 14;
    let edge = canvas.radius();
    canvas.replace(Water, Land, |at| {
        let bent = warp.of(at);
        let rise = relief.at(at).min(2 * UNIT);
        let nearest = isles.iter().zip(&necks).min_by_key(|(isle, _)| isle.power(bent));
        nearest.is_some_and(|(isle, others)| {
            let shore =
                (isle.radius + isle.radius * rise / (8 * UNIT)) - (bent - isle.middle).length();
            let plunge = (usual / 3 - (edge - at.x.abs().max(at.y.abs()))).max(0);
            let reach = neck + neck * rise / (5 * UNIT) + (neck + shore / 2).max(0);
            let is_on_neck = |&other: &Point| bent.distance_to_segment(isle.middle, other) < reach;
            shore > plunge || (shore < 0 && others.iter().any(is_on_neck))
        })
    });
    remove_small_regions(canvas, (usual * usual / (2 * CELL * CELL)) as usize);
}

#[derive(Clone, Copy)]
struct Isle {
    middle: Point,
    radius: i64,
}

impl Isle {
    /// The power distance: negative inside the isle, and least for the isle that a point belongs
    /// to.
    fn power(&self, at: Point) -> i64 {
        (at - self.middle).length_squared() - self.radius * self.radius
    }
}

/// Each next isle is the largest that is found to fit, up to a limit.
fn scatter(canvas: &Canvas, rng: &mut SeededRng) -> Vec<Isle> {
    let count = (1 + canvas.feature_size() * 2 / (3 * CELL)).min(16);
    let largest = canvas.radius() * 100 / (count * 120 * 120).isqrt();
    let mut isles: Vec<Isle> = Vec::new();
    while isles.len() < count as usize {
        let limit = largest + rng.within(largest * 2 / 5);
        let reach = canvas.radius() - largest / 2;
        let places = (0..TRIES).map(|_| Point::new(rng.within(reach), rng.within(reach)));
        let fitted = |middle| Isle { middle, radius: room(canvas, &isles, middle, largest) };
        let best = places.map(fitted).max_by_key(|isle| isle.radius.min(limit));
        let Some(Isle { middle, radius }) = best else { break };
        let radius = radius.min(limit).max(CELL);
        isles.push(Isle { middle, radius });
        isles.extend(canvas.is_symmetric().then_some(Isle { middle: -middle, radius }));
    }
    isles
}

/// The radius of an isle at `middle` that leaves straits to the others and to the map's edges.
fn room(canvas: &Canvas, isles: &[Isle], middle: Point, largest: i64) -> i64 {
    let strait = CELL * 3 / 2 + largest / 4;
    let to_edge = (canvas.radius() - CELL / 2 - middle.x.abs().max(middle.y.abs())) * 5 / 6;
    let to_corner = canvas.radius() * 11 / 10 - middle.length();
    let to_twin = canvas.is_symmetric().then(|| middle.length() - strait / 2);
    let to_others = isles.iter().map(|isle| (isle.middle - middle).length() - isle.radius - strait);
    to_others.chain(to_twin).fold(to_edge.min(to_corner), i64::min)
}

/// The isle's edges in the relative neighbourhood graph, which connects all isles with a few loops.
fn neighbours(middle: Point, isles: &[Isle]) -> Vec<Point> {
    let middles = isles.iter().map(|isle| isle.middle);
    let gap = |a: Point, b: Point| (a - b).length_squared();
    let is_direct = |&other: &Point| {
        middles.clone().all(|third| gap(middle, third).max(gap(other, third)) >= gap(middle, other))
    };
    middles.clone().filter(|&other| other != middle).filter(is_direct).collect()
}
