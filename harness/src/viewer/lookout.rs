//! Asks core what can be seen from a cell.

use explorandum_core::{Map, Position, SightTable, Visible};

pub(super) struct Lookout<'a> {
    map: Map<'a>,
    sight: SightTable<'a>,
    storage: Vec<u64>,
}

impl<'a> Lookout<'a> {
    pub(super) fn new(map: Map<'a>, sight: SightTable<'a>) -> Self {
        Self { map, sight, storage: vec![0; Visible::words_needed(sight.range())] }
    }

    #[inline]
    pub(super) fn visit_visible(&mut self, from: Position, mut visit: impl FnMut(Position)) {
        let visible = self.sight.look(&self.map, from, &mut self.storage);
        let visible = visible.expect("the storage has the size that core asked for");
        visible.cells().for_each(|offset| visit(from + offset));
    }
}
