//! The coast, and each cell's distance from water.

use std::collections::VecDeque;

use explorandum_core::Terrain;

use super::canvas::Canvas;
use super::point::{CELL, Point};

/// The land that shares a side with the open sea, in reading order. A lake's shore is not coast.
pub(super) fn coast(canvas: &Canvas) -> Vec<Point> {
    let mut is_sea: Vec<_> = canvas.cells().map(|cell| canvas.is_rim(cell)).collect();
    let touches = |is_sea: &[bool], cell| canvas.beside(cell).iter().any(|&next| is_sea[next]);
    let mut pending: VecDeque<_> =
        canvas.cells().filter(|&cell| !is_sea[cell] && touches(&is_sea, cell)).collect();
    while let Some(cell) = pending.pop_front() {
        if !is_sea[cell] && canvas.terrain(cell) == Terrain::Water {
            is_sea[cell] = true;
            pending.extend(canvas.beside(cell));
        }
    }
    let coast = canvas.cells().filter(|&cell| canvas.is_land(cell) && touches(&is_sea, cell));
    coast.map(|cell| canvas.point(cell)).collect()
}

/// How far each place is from water, by steps of 3 along a side and 4 across a corner.
pub(super) struct Inland {
    side: usize,
    thirds: Vec<u16>,
}

impl Inland {
    pub(super) fn measure(canvas: &Canvas) -> Self {
        let side = canvas.side();
        let start = |cell| if canvas.terrain(cell) == Terrain::Water { 0 } else { u16::MAX };
        let mut thirds: Vec<_> = canvas.cells().map(start).collect();
        for _sweep in 0..2 {
            for cell in canvas.cells() {
                if thirds[cell] > 0 {
                    let steps = [(1, 3), (side - 1, 4), (side, 3), (side + 1, 4)];
                    let ways = steps.map(|(back, length)| thirds[cell - back] + length);
                    thirds[cell] = ways.into_iter().fold(thirds[cell], u16::min);
                }
            }
            thirds.reverse();
        }
        Self { side, thirds }
    }

    pub(super) fn at(&self, point: Point) -> i64 {
        let line = |coordinate: i64| ((coordinate + self.side as i64 * CELL / 2) / CELL) as usize;
        i64::from(self.thirds[line(point.y) * self.side + line(point.x)]) * CELL / 3
    }
}
