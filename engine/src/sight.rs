//! Sight tables, shared between the games of one range.

use std::sync::{Arc, Mutex, PoisonError};

use explorandum_core::{Map, Position, Range, SightTable, Visible};
use self_cell::{MutBorrow, self_cell};

/// The number of unused tables that stay cached, since the next game is likely to need one.
const MAX_IDLE_TABLES: usize = 16;

pub(crate) const SIZED_BY_CORE: &str = "the storage has the size that core asked for";

self_cell! {
    pub(crate) struct Sight {
        owner: MutBorrow<Vec<u64>>,
        #[covariant]
        dependent: SightTable,
    }
}

impl Sight {
    pub(crate) fn shared(range: Range) -> Arc<Self> {
        /// The most recently used comes first.
        static TABLES: Mutex<Vec<Arc<Sight>>> = Mutex::new(Vec::new());
        let mut tables = TABLES.lock().unwrap_or_else(PoisonError::into_inner);
        let known = tables.iter().position(|sight| sight.table().range() == range);
        let sight = known.map_or_else(|| Arc::new(Self::build(range)), |at| tables.remove(at));
        tables.insert(0, sight.clone());
        let mut idle = 0;
        tables.retain(|sight| {
            let is_in_use = Arc::strong_count(sight) > 1;
            idle += usize::from(!is_in_use);
            is_in_use || idle <= MAX_IDLE_TABLES
        });
        sight
    }

    fn build(range: Range) -> Self {
        let storage = MutBorrow::new(vec![0; SightTable::words_needed(range)]);
        Self::new(storage, |words| {
            SightTable::build(range, words.borrow_mut()).expect(SIZED_BY_CORE)
        })
    }

    #[inline]
    pub(crate) fn table(&self) -> &SightTable<'_> {
        self.borrow_dependent()
    }

    pub(crate) fn available(&self, map: &Map<'_>) -> u32 {
        self.table().available(map, &mut self.scratch()).expect(SIZED_BY_CORE)
    }

    pub(crate) fn look<T>(
        &self,
        map: &Map<'_>,
        from: Position,
        read: impl FnOnce(Visible<'_>) -> T,
    ) -> T {
        read(self.table().look(map, from, &mut self.scratch()).expect(SIZED_BY_CORE))
    }

    fn scratch(&self) -> Vec<u64> {
        vec![0; Visible::words_needed(self.table().range())]
    }
}
