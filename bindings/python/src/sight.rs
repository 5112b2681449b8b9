//! What an explorer sees now, as planes of a byte for each cell.

use explorandum_engine::{Observation, Offset, Terrain, View};

pub const PLANES: usize = 4;
const RIVALS: usize = 3;
/// A row of a tile is stored int_in_range, and what follows overwrites any of it that is out of range.
const TILE: usize = 8;

/// The bits of each byte, lowest first.
static SPREAD: [[u8; TILE]; 256] = {
    let mut table = [[0; TILE]; 256];
    let mut index = 0;
    while index < 256 * TILE {
        table[index / TILE][index % TILE] = ((index / TILE) >> (index % TILE)) as u8 & 1;
        index += 1;
    }
    table
};

pub fn plane(terrain: Terrain) -> usize {
    match terrain {
        Terrain::Land => 0,
        Terrain::Water => 1,
        Terrain::Mountain => 2,
    }
}

pub fn side(radius: u32) -> usize {
    2 * radius as usize + 1
}

#[derive(Clone)]
pub struct Sight {
    pub radius: u32,
    bytes: Box<[u8]>,
}

impl Sight {
    pub fn new(radius: u32) -> Self {
        Self { radius, bytes: vec![0; PLANES * side(radius).pow(2) + TILE].into() }
    }

    pub fn planes(&self) -> &[u8] {
        &self.bytes[..self.bytes.len() - TILE]
    }

    /// A narrower view than this radius leaves the rim blank.
    #[inline]
    pub fn look(&mut self, observation: &Observation<'_>) {
        let side = side(self.radius);
        if observation.view.radius() < self.radius {
            self.copy_cells(&observation.view);
        } else if side < TILE {
            observation.view.for_each_tile(|tile| self.spread(&[tile], 1));
        } else {
            let mut tiles = Vec::with_capacity((side / TILE + 2).pow(2));
            observation.view.for_each_tile(|tile| tiles.push(tile));
            self.spread(&tiles, tiles.len().isqrt());
        }
        self.bytes[RIVALS * side * side..].fill(0);
        for rival in observation.others.iter() {
            self.set(RIVALS, rival.position - observation.position);
        }
    }

    #[inline]
    fn set(&mut self, plane: usize, cell: Offset) {
        let side = side(self.radius);
        let [x, y] = [cell.x, cell.y].map(|along| (along + self.radius as i32) as usize);
        self.bytes[(plane * side + y) * side + x] = 1;
    }

    fn copy_cells(&mut self, view: &View<'_>) {
        self.bytes.fill(0);
        view.cells().for_each(|(cell, terrain)| self.set(plane(terrain), cell));
    }

    #[inline(always)]
    fn spread(&mut self, tiles: &[[u64; 3]], across: usize) {
        let side = side(self.radius);
        let margin = (TILE * across - 1 - side) / 2;
        let mut row_start = 0;
        for plane in 0..RIVALS {
            for row in margin..margin + side {
                let band = &tiles[row / TILE % across * across..][..across];
                for (column, tile) in band.iter().enumerate() {
                    let bits = (tile[plane] >> (row % TILE * TILE)) as u8;
                    let (bits, x) = if column == 0 {
                        (bits >> margin, 0)
                    } else {
                        (bits, TILE * column - margin)
                    };
                    self.bytes[row_start + x..][..TILE].copy_from_slice(&SPREAD[usize::from(bits)]);
                }
                row_start += side;
            }
        }
    }
}
