//! Makes all the land one piece.
//!
//! Every region grows outward at once. Where two that are still apart meet, the paths by which they
//! came become land: a short isthmus or a pass.

use std::collections::VecDeque;

use explorandum_core::Terrain;

use super::canvas::Canvas;
use super::point::CELL;
use super::regions::{self, NO_REGION, Regions};
use super::rng::SeededRng;

pub(super) fn join_land(canvas: &mut Canvas, rng: &mut SeededRng) {
    regions::remove_small_regions(canvas, 1 + canvas.side() / 6);
    let reach = canvas.feature_size() / 12;
    for cell in Growth::new(canvas).crossings(rng) {
        let at = canvas.point(cell);
        canvas.set(cell, Terrain::Land);
        if reach >= CELL {
            canvas.stroke(Terrain::Water, Terrain::Land, [at, at], reach);
            canvas.stroke(Terrain::Mountain, Terrain::Land, [at, at], reach);
        }
    }
}

struct Growth<'a> {
    canvas: &'a Canvas,
    /// The region that reached each cell.
    owners: Vec<u32>,
    /// For each cell that was reached, which of those beside it leads back to land.
    ways_back: Vec<u8>,
    /// A union-find forest of the regions.
    parents: Vec<u32>,
    pieces: usize,
    front: VecDeque<u32>,
    crossings: Vec<usize>,
}

impl<'a> Growth<'a> {
    fn new(canvas: &'a Canvas) -> Self {
        let Regions { of_cell, all } = Regions::find(canvas);
        let is_edge = |&cell: &usize| {
            canvas.is_land(cell) && !canvas.beside(cell).iter().all(|&next| canvas.is_land(next))
        };
        Self {
            canvas,
            ways_back: vec![0; of_cell.len()],
            owners: of_cell,
            parents: (0..all.len() as u32).collect(),
            pieces: all.len(),
            front: canvas.cells().filter(is_edge).map(|cell| cell as u32).collect(),
            crossings: Vec::new(),
        }
    }

    fn crossings(mut self, rng: &mut SeededRng) -> Vec<usize> {
        while self.pieces > 1
            && let Some(cell) = self.front.pop_front()
        {
            // Random delays make the crossings bend.
            if rng.chance(50) { self.front.push_back(cell) } else { self.grow(cell as usize) }
        }
        self.crossings
    }

    fn grow(&mut self, cell: usize) {
        for (way, next) in self.canvas.beside(cell).into_iter().enumerate() {
            if self.owners[next] != NO_REGION {
                self.meet(cell, next);
            } else if !self.canvas.is_rim(next) {
                self.owners[next] = self.owners[cell];
                self.ways_back[next] = (way as u8 + 2) % 4;
                self.front.push_back(next as u32);
            }
        }
    }

    fn meet(&mut self, one: usize, other: usize) {
        let roots = [one, other].map(|cell| self.root(self.owners[cell]));
        if roots[0] != roots[1] {
            self.parents[roots[0] as usize] = roots[1];
            self.pieces -= 1;
            self.trace_back(one);
            self.trace_back(other);
        }
    }

    fn root(&mut self, mut region: u32) -> u32 {
        while self.parents[region as usize] != region {
            let above = self.parents[self.parents[region as usize] as usize];
            self.parents[region as usize] = above;
            region = above;
        }
        region
    }

    fn trace_back(&mut self, mut cell: usize) {
        while !self.canvas.is_land(cell) {
            self.crossings.push(cell);
            cell = self.canvas.beside(cell)[usize::from(self.ways_back[cell])];
        }
    }
}
