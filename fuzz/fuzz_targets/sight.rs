//! What is visible on any island, and what is available on it, against the plain model.

#![no_main]

use explorandum_core::*;
use explorandum_fuzz::{Landscape, Sight};

/// The model counts available cells by looking from every land cell.
const AVAILABLE_BUDGET: u32 = 1500;

libfuzzer_sys::fuzz_target!(|input: (Sight, u64, Landscape)| {
    let (sight, garbage, landscape) = input;
    let (sight, (world, from)) = (sight.table(), landscape.draw(140));
    let range = sight.range();
    let packed = world.packed();
    let map = Map::from_bytes(&packed).unwrap();
    let mut storage = vec![garbage; Visible::words_needed(range)];

    let visible = sight.look(&map, from, &mut storage).unwrap();
    let mut cells: Vec<_> = visible.cells().collect();
    cells.sort_by_key(|cell| (cell.y, cell.x));
    assert_eq!(cells, world.visible(from, range));
    assert_eq!(visible.count() as usize, cells.len());
    assert!(cells.iter().all(|&cell| visible.contains(cell)));

    if map.land_cells() * (range.squared() + 1) <= AVAILABLE_BUDGET {
        assert_eq!(sight.available(&map, &mut storage).unwrap() as usize, world.available(range));
    }
});
