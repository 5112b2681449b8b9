//! All that an explorer has seen, and the part of it that lies around the explorer.

use explorandum_engine::{Offset, Terrain};

use crate::sight::{PLANES, plane, side};

const NEARNESS: usize = 3;
/// The code of an unseen cell. Any other is four times its least squared distance, plus its plane.
const UNSEEN: u16 = u16::MAX;

#[derive(Clone)]
pub struct Memory {
    pub radius: u32,
    pub window: Box<[f32]>,
    sight: u32,
    /// The north-west cell. The explorer is not told the map's size, so the grid grows as it walks.
    corner: Offset,
    width: usize,
    cells: Vec<u16>,
}

impl Memory {
    pub fn new(radius: u32, sight: u32) -> Self {
        let window = vec![0.0; PLANES * side(radius).pow(2)].into();
        Self { radius, window, sight, corner: Offset::ZERO, width: 1, cells: vec![UNSEEN] }
    }

    pub fn forget(&mut self) {
        self.cells.clear();
        self.cells.push(UNSEEN);
        (self.corner, self.width) = (Offset::ZERO, 1);
    }

    pub fn add(&mut self, here: Offset, seen: impl Iterator<Item = (Offset, Terrain)>) {
        self.make_room(here);
        seen.for_each(|(Offset { x, y }, terrain)| {
            let index = self.index(here.x + x, here.y + y);
            let code = 4 * (x * x + y * y) as u16 + plane(terrain) as u16;
            self.cells[index] = self.cells[index].min(code);
        });
        self.draw_window(here);
    }

    fn index(&self, x: i32, y: i32) -> usize {
        (y - self.corner.y) as usize * self.width + (x - self.corner.x) as usize
    }

    fn make_room(&mut self, here: Offset) {
        let margin = self.radius.max(self.sight) as i32;
        // Grows by 50%, so that a long walk copies little.
        let grow = |first: i32, length: usize, middle: i32| {
            let (end, spare) = (first + length as i32, length as i32 / 2);
            let start = if middle - margin < first { middle - margin - spare } else { first };
            let end = if middle + margin >= end { middle + margin + spare + 1 } else { end };
            (start, (end - start) as usize)
        };
        let (left, width) = grow(self.corner.x, self.width, here.x);
        let (top, height) = grow(self.corner.y, self.cells.len() / self.width, here.y);
        if width * height == self.cells.len() {
            return;
        }
        let old_cells = std::mem::replace(&mut self.cells, vec![UNSEEN; width * height]);
        let (old_corner, old_width) = (self.corner, self.width);
        (self.corner, self.width) = (Offset::new(left, top), width);
        for (row, y) in old_cells.chunks(old_width).zip(old_corner.y..) {
            let start = self.index(old_corner.x, y);
            self.cells[start..start + old_width].copy_from_slice(row);
        }
    }

    /// Fills the window around `here`. No branch is needed for [`UNSEEN`], which is in no terrain's
    /// plane and is far out of sight.
    fn draw_window(&mut self, here: Offset) {
        let (radius, side) = (self.radius as i32, side(self.radius));
        let out_of_sight = (self.sight + 1) as f32;
        for row in 0..side {
            let start = self.index(here.x - radius, here.y - radius + row as i32);
            let codes = &self.cells[start..start + side];
            let start_in = |plane: usize| (plane * side + row) * side;
            for plane in 0..NEARNESS {
                for (value, &code) in self.window[start_in(plane)..].iter_mut().zip(codes) {
                    *value = f32::from(u8::from(code % 4 == plane as u16));
                }
            }
            for (value, &code) in self.window[start_in(NEARNESS)..].iter_mut().zip(codes) {
                *value = (1.0 - f32::from(code / 4).sqrt() / out_of_sight).max(0.0);
            }
        }
    }
}
