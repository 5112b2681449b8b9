//! Canyons cut through solid rock by a walk that backtracks from room to room.

use explorandum_core::Terrain::{Land, Mountain};

use crate::generate::canvas::Canvas;
use crate::generate::noise::{Noise, UNIT, Warp};
use crate::generate::point::{CELL, Point};
use crate::generate::rng::SeededRng;
use crate::generate::sea::Inland;

/// How many dead ends in a hundred break through to make a loop.
const LOOP_PERCENT: usize = 25;

pub(super) fn paint(canvas: &mut Canvas, rng: &mut SeededRng) {
    let pitch = CELL * 3 / 2 + canvas.feature_size() * 9 / 20;
    let mut rooms = Rooms::lay_out(canvas, rng, pitch);
    raise_rock(canvas, rng, pitch);
    for room in 0..rooms.places.len() {
        for ends in rooms.explore(room, rng) {
            canvas.stroke(Mountain, Land, ends, pitch * 27 / 100);
        }
    }
}

/// Cliffs separate the beaches, so that nobody can walk around the maze.
fn raise_rock(canvas: &mut Canvas, rng: &mut SeededRng, pitch: i64) {
    let beaches = Noise::new(canvas, rng, pitch, 40);
    let inland = Inland::measure(canvas);
    let beach = |at| (beaches.at(at) + UNIT).min(2 * UNIT) * pitch / (4 * UNIT);
    canvas.replace(Land, Mountain, |at| inland.at(at) > beach(at));
}

/// A bent grid. Its outermost rooms are off the map, so each one on land has four neighbours.
struct Rooms {
    side: usize,
    is_symmetric: bool,
    places: Vec<Point>,
    is_unvisited: Vec<bool>,
}

impl Rooms {
    fn lay_out(canvas: &Canvas, rng: &mut SeededRng, pitch: i64) -> Self {
        let side = 2 * (canvas.radius() / pitch) as usize + 6;
        let warp = Warp::new(canvas, rng, pitch * 4, pitch * 3 / 10);
        let line = |line: usize| (2 * line as i64 + 1 - side as i64) * pitch / 2;
        let place = |room| warp.of(Point::new(line(room % side), line(room / side)));
        let places: Vec<_> = (0..side * side).map(place).collect();
        let is_inner = |room| [room % side, room / side].iter().all(|n| (1..side - 1).contains(n));
        let is_on_land = |room| is_inner(room) && canvas.is_land(canvas.cell(places[room]));
        let is_unvisited = (0..places.len()).map(is_on_land).collect();
        Self { side, is_symmetric: canvas.is_symmetric(), places, is_unvisited }
    }

    /// The canyons to all the unvisited rooms that can be reached from `start`.
    fn explore(&mut self, start: usize, rng: &mut SeededRng) -> Vec<[Point; 2]> {
        let mut trail = Vec::from_iter(self.is_unvisited[start].then_some(start));
        let mut canyons = Vec::new();
        while let Some(&room) = trail.last() {
            let is_new = self.visit(room);
            let around = [room - self.side, room + 1, room + self.side, room - 1];
            let open: Vec<_> = around.into_iter().filter(|&next| self.is_unvisited[next]).collect();
            let onward = rng.pick(&open);
            let breach = rng.pick(&around).filter(|_| is_new && rng.chance(LOOP_PERCENT));
            canyons.extend(onward.or(breach).map(|next| [self.places[room], self.places[next]]));
            match onward {
                Some(next) => trail.push(next),
                None => trail.truncate(trail.len() - 1),
            }
        }
        canyons
    }

    /// Marks a room as visited, and returns whether this is the first visit.
    fn visit(&mut self, room: usize) -> bool {
        let is_new = std::mem::take(&mut self.is_unvisited[room]);
        if self.is_symmetric {
            self.is_unvisited[self.places.len() - 1 - room] = false;
        }
        is_new
    }
}
