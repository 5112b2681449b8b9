//! A set of cells that empties in time that grows with its content, not with the map.

pub(super) struct CellSet {
    words: Vec<u64>,
    occupied: Vec<usize>,
}

impl CellSet {
    pub(super) fn new(area: usize) -> Self {
        Self { words: vec![0; area.div_ceil(64)], occupied: Vec::new() }
    }

    /// Says whether the cell is new to the set.
    #[inline]
    pub(super) fn insert(&mut self, cell: usize) -> bool {
        let before = self.words[cell / 64];
        if before == 0 {
            self.occupied.push(cell / 64);
        }
        self.words[cell / 64] |= 1 << (cell % 64);
        self.words[cell / 64] != before
    }

    /// Takes out all the cells, in ascending order.
    pub(super) fn take(&mut self) -> Vec<usize> {
        self.occupied.sort_unstable();
        let mut cells = Vec::new();
        for index in self.occupied.drain(..) {
            let mut word = std::mem::take(&mut self.words[index]);
            while word != 0 {
                cells.push(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
        cells
    }
}
