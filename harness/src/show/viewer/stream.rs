//! The bytes that `pages/viewer/reader.js` reads.

#[derive(Default)]
pub(super) struct Stream(Vec<u8>);

impl Stream {
    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Seven bits a byte, the lowest first.
    #[inline]
    pub(super) fn number(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    /// Even numbers go up, and odd ones down.
    pub(super) fn change(&mut self, from: usize, to: usize) {
        self.number(2 * from.abs_diff(to) - usize::from(to < from));
    }

    pub(super) fn block(&mut self, bytes: &[u8]) {
        self.number(bytes.len());
        self.0.extend(bytes);
    }

    /// Ascending cells as runs. They count from the explorer's cell, so that the same shape gives
    /// the same bytes anywhere on the map, and deflates well.
    pub(super) fn cells(&mut self, mut origin: usize, cells: &[usize]) {
        for run in cells.chunk_by(|&cell, &next| next == cell + 1) {
            self.number(run.len());
            self.change(origin, run[0]);
            origin = run[0];
        }
        self.number(0);
    }
}

/// One block for each kept hour. An empty block stands for the one before.
#[derive(Default)]
pub(super) struct HourBlocks {
    pub(super) stream: Stream,
    latest: Vec<u8>,
}

impl HourBlocks {
    pub(super) fn push(&mut self, block: Option<Vec<u8>>) {
        match block.filter(|block| *block != self.latest) {
            Some(block) => {
                self.stream.block(&block);
                self.latest = block;
            }
            None => self.stream.block(&[]),
        }
    }
}
