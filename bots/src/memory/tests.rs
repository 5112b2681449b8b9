//! Compares recording a view by tiles with recording it by cells.

extern crate std;

use std::vec;
use std::vec::Vec;

use explorandum_core::{Around, Hour, Others, Terrain, View};
use explorandum_model::mix;

use super::*;

fn terrain(cell: Offset) -> Terrain {
    [Terrain::Land, Terrain::Water, Terrain::Mountain][(mix(cell.key().into()) % 3) as usize]
}

fn state(memory: &Memory<Vec<Tile>>) -> impl PartialEq + core::fmt::Debug {
    (&memory.pool, memory.used, memory.next_candidate, memory.has_forgotten)
}

#[test]
fn tiles_leave_the_pool_exactly_as_cells_do() {
    for case in 0..72 {
        let radius = [0, 1, 3, 4, 11, 12][case % 6];
        let pool = vec![Tile::EMPTY; [1, 5, 40, 300][case / 6 % 4]];
        let one_visible_in = [1, 2, 30][case / 24];
        let (mut fast, mut plain) = (Memory::new(pool.clone()), Memory::new(pool));
        let mut here = Offset::ZERO;
        for step in (0..100).map(|step| 1000 * case as u64 + step) {
            here = here + Direction::ALL[(mix(step / 9) % 8) as usize].offset();
            let symbol = |offset: Offset| {
                let is_visible = mix(step << 32 | u64::from(offset.key())) % one_visible_in;
                if is_visible == 0 { terrain(here + offset).symbol() } else { b'?' }
            };
            let row = |y| Vec::from_iter((-radius..=radius).map(|x| symbol(Offset::new(x, y))));
            let text = Vec::from_iter((-radius..=radius).map(row)).join(&b'/');
            let around = Around::new(Direction::ALL.map(|to| terrain(here + to.offset())));
            let view = View::from_text(&text).unwrap();
            let observation =
                Observation::new(Hour(0), here, around, view, Others::from_slice(&[]));
            fast.observe_by_tile(&observation);
            plain.observe_by_cell(&observation);
            assert_eq!(state(&fast), state(&plain), "case {case}");
        }
    }
}
