//! The separate pieces of land.

use explorandum_core::Terrain;

use super::canvas::Canvas;

pub(super) const NO_REGION: u32 = u32::MAX;

/// Cells are in one region when they share a side, so that no path depends on a diagonal squeeze.
pub(super) struct Regions {
    pub(super) of_cell: Vec<u32>,
    pub(super) all: Vec<Region>,
}

#[derive(Default)]
pub(super) struct Region {
    area: usize,
    touches_mountain: bool,
}

impl Regions {
    pub(super) fn find(canvas: &Canvas) -> Self {
        let mut regions = Self { of_cell: vec![NO_REGION; canvas.cells().len()], all: Vec::new() };
        for cell in canvas.cells() {
            if canvas.is_land(cell) && regions.of_cell[cell] == NO_REGION {
                regions.flood(canvas, cell);
            }
        }
        regions
    }

    fn flood(&mut self, canvas: &Canvas, start: usize) {
        let number = self.all.len() as u32;
        let mut region = Region::default();
        let mut pending = std::collections::VecDeque::from([start]);
        self.of_cell[start] = number;
        while let Some(cell) = pending.pop_front() {
            region.area += 1;
            for next in canvas.beside(cell) {
                region.touches_mountain |= canvas.terrain(next) == Terrain::Mountain;
                if canvas.is_land(next) && self.of_cell[next] == NO_REGION {
                    self.of_cell[next] = number;
                    pending.push_back(next);
                }
            }
        }
        self.all.push(region);
    }
}

/// Fills in the regions of fewer than `min_area` cells with what surrounds them. The largest stays.
pub(super) fn remove_small_regions(canvas: &mut Canvas, min_area: usize) {
    let Regions { of_cell, all } = Regions::find(canvas);
    let min_area = all.iter().map(|region| region.area).max().unwrap_or(0).min(min_area);
    for (cell, number) in of_cell.into_iter().enumerate() {
        if let Some(small) = all.get(number as usize).filter(|region| region.area < min_area) {
            let filling = if small.touches_mountain { Terrain::Mountain } else { Terrain::Water };
            canvas.set(cell, filling);
        }
    }
}
