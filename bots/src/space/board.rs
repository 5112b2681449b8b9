use core::array;
use core::fmt::{self, Write};

use explorandum_core::{Direction, Position};

const SIDE: usize = u32::BITS as usize;

/// Walls and free cells, from `0,0` to `31,31`, in 128 bytes. Everything beyond is wall.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    /// Bit `x` of row `y` is set if the cell is free.
    rows: [u32; SIDE],
}

impl Board {
    /// The most columns, and the most rows.
    pub const SIDE: i32 = SIDE as i32;

    pub(super) const CELLS: usize = SIDE * SIDE;

    /// A board whose free cells are those that `is_free` accepts.
    pub fn from_fn(mut is_free: impl FnMut(Position) -> bool) -> Self {
        let row = |y| {
            let bits = (0..Self::SIDE).map(|x| u32::from(is_free(Position::new(x, y as i32))) << x);
            bits.sum()
        };
        Self { rows: array::from_fn(row) }
    }

    /// Whether a cycle can enter `cell`.
    #[inline]
    pub fn is_free(&self, cell: Position) -> bool {
        locate(cell).is_some_and(|(row, bit)| self.rows[row] & bit != 0)
    }

    /// Makes `cell` a wall.
    #[inline]
    pub fn add_wall(&mut self, cell: Position) {
        if let Some((row, bit)) = locate(cell) {
            self.rows[row] &= !bit;
        }
    }

    /// The free cells beside `cell`, as a bit for each of [`Direction::ORTHOGONAL`].
    #[inline]
    pub(super) fn exits(&self, cell: Position) -> usize {
        let Some((y, bit)) = locate(cell) else { return 0 };
        let row = |y: usize| self.rows.get(y).copied().unwrap_or(0);
        let beside = [row(y.wrapping_sub(1)), row(y) >> 1, row(y + 1), row(y) << 1];
        beside.iter().rfold(0, |exits, row| exits << 1 | usize::from(row & bit != 0))
    }

    /// How many cells can be reached from `start` by orthogonal steps in `ways`. The start counts,
    /// free or not.
    pub(super) fn count_reached(&self, start: Position, ways: &[Direction]) -> u32 {
        let Some((row, bit)) = locate(start) else { return 0 };
        let [north, east, south, west] =
            Direction::ORTHOGONAL.map(|way| if ways.contains(&way) { u32::MAX } else { 0 });
        // A spare row at each end gives every row two neighbours.
        let mut reached = [0; SIDE + 2];
        reached[row + 1] = bit;
        loop {
            let grown: [u32; SIDE] = array::from_fn(|y| {
                let above = reached[y];
                let level = reached[y + 1];
                let below = reached[y + 2];
                let entered = below & north | level << 1 & east | above & south | level >> 1 & west;
                level | entered & self.rows[y]
            });
            if grown == reached[1..=SIDE] {
                return grown.iter().map(|row| row.count_ones()).sum();
            }
            reached[1..=SIDE].copy_from_slice(&grown);
        }
    }
}

/// A cell's row, and its bit there.
#[inline]
fn locate(cell: Position) -> Option<(usize, u32)> {
    let side = 0..Board::SIDE;
    (side.contains(&cell.x) && side.contains(&cell.y)).then(|| (cell.y as usize, 1 << cell.x))
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows.iter().try_for_each(|row| {
            f.write_char('\n')?;
            (0..SIDE).try_for_each(|x| f.write_char(if row >> x & 1 == 0 { '#' } else { '.' }))
        })
    }
}
