//! Lends the core its storage from the heap.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use explorandum_core::{Game, Map, Range, Setup, SightTable, Visible};

const SIZED_BY_CORE: &str = "the storage has the size that core asked for";

/// The table for a range, built once for the life of the process.
fn sight(range: Range) -> SightTable<'static> {
    static BUILT: Mutex<BTreeMap<Range, SightTable>> = Mutex::new(BTreeMap::new());
    let build = || {
        let storage = vec![0; SightTable::words_needed(range)].leak();
        SightTable::build(range, storage).expect(SIZED_BY_CORE)
    };
    *BUILT.lock().unwrap_or_else(PoisonError::into_inner).entry(range).or_insert_with(build)
}

/// A game at hour 0 in `storage`, which grows to fit.
pub(crate) fn start<'a>(setup: &Setup<'a>, storage: &'a mut Vec<u64>) -> Game<'a> {
    storage.resize(setup.words_needed(), 0);
    Game::new(setup, sight(setup.range()), storage).expect(SIZED_BY_CORE)
}

/// The number of cells that can be claimed.
pub(crate) fn available(map: Map<'_>, range: Range) -> u32 {
    sight(range).available(&map, &mut vec![0; Visible::words_needed(range)]).expect(SIZED_BY_CORE)
}
