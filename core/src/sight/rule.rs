//! The geometry of sight, from which the tables are built. None of it runs during a turn.

use crate::Offset;

/// Whether the line through the explorer's cell and `toward` touches `cell`, corners included.
pub(super) const fn line_touches(toward: Offset, cell: Offset) -> bool {
    2 * (cell.x * toward.y - cell.y * toward.x).abs() <= toward.x.abs() + toward.y.abs()
}

/// The cells between the explorer and a target where a mountain would hide the target.
pub(super) struct Between {
    /// The target, mirrored into the south-east quadrant, where the walk is done.
    far: Offset,
    signs: Offset,
    next: Offset,
    first_in_row: Option<i32>,
}

impl Between {
    pub(super) const fn new(target: Offset) -> Self {
        Self {
            far: Offset::new(target.x.abs(), target.y.abs()),
            signs: Offset::new(target.x.signum(), target.y.signum()),
            next: Offset::ZERO,
            first_in_row: None,
        }
    }

    /// The touched cells of a row are a run, which starts no further west than the row above's.
    pub(super) const fn next(&mut self) -> Option<Offset> {
        while self.next.y <= self.far.y {
            let cell = self.next;
            self.next.x += 1;
            if cell.x <= self.far.x && line_touches(self.far, cell) {
                if self.first_in_row.is_none() {
                    self.first_in_row = Some(cell.x);
                }
                let is_origin = cell.x == 0 && cell.y == 0;
                let is_target = cell.x == self.far.x && cell.y == self.far.y;
                if !is_origin && !is_target {
                    return Some(Offset::new(cell.x * self.signs.x, cell.y * self.signs.y));
                }
            } else if let Some(first) = self.first_in_row.take() {
                self.next = Offset::new(first, cell.y + 1);
            }
        }
        None
    }
}

/// The full circle is cut into 64 sectors. The edges go through the corners of the nearest cells,
/// so that a near wall blocks whole sectors and leaves none half open at its joints.
const fn sector_edge(index: u32) -> Offset {
    const OCTANT: [(i32, i32); 9] =
        [(1, 0), (15, 1), (7, 1), (5, 1), (3, 1), (7, 3), (5, 3), (7, 5), (1, 1)];
    let step = index as usize % 16;
    let (x, y) = if step <= 8 { OCTANT[step] } else { (OCTANT[16 - step].1, OCTANT[16 - step].0) };
    match index / 16 % 4 {
        0 => Offset::new(x, y),
        1 => Offset::new(-y, x),
        2 => Offset::new(-x, -y),
        _ => Offset::new(y, -x),
    }
}

const EDGES: [Offset; 64] = {
    let mut edges = [Offset::ZERO; 64];
    each!(index in 0, 64 => { edges[index] = sector_edge(index as u32); });
    edges
};

/// A ray between each sector's edges.
const MIDDLES: [Offset; 64] = {
    let mut middles = [Offset::ZERO; 64];
    each!(index in 0, 64 => {
        let (from, to) = (EDGES[index], EDGES[(index + 1) % 64]);
        let (from_steps, to_steps) = (from.steps() as i32, to.steps() as i32);
        middles[index] = Offset::new(from.x * to_steps + to.x * from_steps, from.y * to_steps + to.y * from_steps);
    });
    middles
};

/// The rays that pass through or touch `cell`.
const fn touching(rays: &[Offset; 64], cell: Offset) -> u64 {
    let mut touching = 0;
    each!(index in 0, 64 => {
        let ray = rays[index];
        if cell.x * ray.x + cell.y * ray.y > 0 && line_touches(ray, cell) {
            touching |= 1 << index;
        }
    });
    touching
}

/// The sectors in which a mountain on `cell` hides everything behind it.
pub(super) const fn sectors_blocked_by(cell: Offset) -> u64 {
    let edges = touching(&EDGES, cell);
    edges & edges.rotate_right(1)
}

/// Returns [`sectors_blocked_by`] for the first half of each sector and for the second. Two mountains
/// together can block a sector that neither blocks alone.
pub(super) const fn halves_blocked_by(cell: Offset) -> [u64; 2] {
    let edges = touching(&EDGES, cell);
    let middles = touching(&MIDDLES, cell);
    [edges & middles, middles & edges.rotate_right(1)]
}

/// The sectors that any part of `cell` lies in.
pub(super) const fn sectors_holding(cell: Offset) -> u64 {
    let edges = touching(&EDGES, cell);
    let mut sectors = edges | edges.rotate_right(1);
    let mut index = 0;
    while index < 64 {
        let from = EDGES[index];
        let to = EDGES[(index + 1) % 64];
        let holds_centre = from.x * cell.y >= from.y * cell.x && cell.x * to.y >= cell.y * to.x;
        sectors |= (holds_centre as u64) << index;
        index += 1;
    }
    sectors
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Otherwise a tile in blocked sectors could be skipped though it shades an open one.
    #[test]
    fn a_cell_lies_in_the_sectors_of_all_that_it_hides() {
        for (x, y) in (-30..=30).flat_map(|x| (-30..=30).map(move |y| (x, y))) {
            let far_behind = sectors_holding(Offset::new(1000 * x, 1000 * y));
            let mut between = Between::new(Offset::new(x, y));
            while let Some(cell) = between.next() {
                assert_ne!(sectors_holding(cell) & far_behind, 0, "{cell} hides {x},{y}");
            }
        }
    }
}
