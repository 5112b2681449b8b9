//! The shortcuts change no answer, so these tests count the work that they save.

extern crate std;

use core::ops::ControlFlow;
use std::vec;

use super::*;
use crate::{MapBuilder, Size, Terrain};

const MIDDLE: Position = Position::new(70, 70);

/// How many tiles a look at range 64 loads, with mountains on the offsets that `is_wall` accepts.
fn tiles_loaded(is_wall: impl Fn(Offset) -> bool) -> usize {
    let size = Size::new(141, 141).unwrap();
    let mut bytes = vec![0; Map::bytes_needed(size)];
    let mut builder = MapBuilder::new(size, &mut bytes).unwrap();
    for cell in size.cells().filter(|&cell| is_wall(cell - MIDDLE)) {
        builder.set(cell, Terrain::Mountain);
    }
    builder.set_arrival_point(MIDDLE);
    let map = builder.finish().unwrap();
    let (mut scratch, mut loaded) = (vec![0; LONGEST.window.tiles()], 0);
    let count = |_: &Tile, _| {
        loaded += 1;
        ControlFlow::Continue(())
    };
    let _ = LONGEST.scan(&map, MIDDLE, &mut scratch, |tile| tile.disc, count);
    loaded
}

static LONGEST: std::sync::LazyLock<SightTable> = std::sync::LazyLock::new(|| {
    let storage = vec![0; SightTable::words_needed(Range::MAX)];
    SightTable::build(Range::MAX, storage.leak()).unwrap()
});

#[test]
fn nothing_is_loaded_behind_a_near_wall() {
    let all = tiles_loaded(|_| false);
    assert_eq!(all, LONGEST.tiles.len());
    for distance in 1..=3 {
        assert_eq!(tiles_loaded(|cell| cell.steps() == distance), 1);
    }
    assert_eq!(tiles_loaded(|cell| (5..=7).contains(&cell.steps())), 9);
    for way in crate::Direction::ORTHOGONAL.map(crate::Direction::offset) {
        let beside_a_ridge = tiles_loaded(|cell| cell.x * way.x + cell.y * way.y == 1);
        assert!(beside_a_ridge < all * 2 / 3, "{beside_a_ridge} of {all}");
    }
}

#[test]
fn tables_are_as_large_as_documented() {
    let bytes = [3, 10, 30, 64]
        .map(|d| 8 * SightTable::words_needed_without_simd(Range::whole(d).unwrap()));
    assert_eq!(bytes, [744, 15_640, 205_440, 1_426_864]);
}

#[test]
fn chips_see_the_same_as_hosts() {
    let size = Size::new(90, 90).unwrap();
    for (squared_range, one_in) in [1, 9, 15, 16, 143, 144, 400, 4096]
        .into_iter()
        .flat_map(|squared| [3, 12, 90].map(|one_in| (squared, one_in)))
    {
        let range =
            Range::from_bits((((squared_range as u64) << 32) - 1).isqrt() as u32 + 1).unwrap();
        let mut table = vec![0; SightTable::words_needed(range)];
        let sight = SightTable::build(range, &mut table).unwrap();
        let mut bytes = vec![0; Map::bytes_needed(size)];
        let mut builder = MapBuilder::new(size, &mut bytes).unwrap();
        let is_mountain = |cell: &Position| {
            crate::random::mix((cell.x + 90 * cell.y) as u64).is_multiple_of(one_in)
        };
        size.cells().filter(is_mountain).for_each(|cell| builder.set(cell, Terrain::Mountain));
        builder.set_arrival_point(Position::new(0, 0));
        let map = builder.finish().unwrap();
        let [mut on_host, mut on_chip, mut scratch] =
            [1, 2, 3].map(|garbage| vec![garbage; sight.window.tiles()]);
        for from in size.cells().step_by(37).filter(|&cell| map.terrain(cell) != Terrain::Mountain)
        {
            sight.fill(&map, from, &mut on_host, &mut scratch);
            sight.fill_tile_by_tile(&map, from, &mut on_chip, &mut scratch);
            assert_eq!(on_host, on_chip, "from {from} at range {range}");
            if let [only] = on_host[..] {
                let hidden = sight.hidden_by_each(map.mountains.patch(from + Window::corner(0, 0)));
                assert_eq!(only, Tile::unpack(&sight.tiles[0]).disc & !hidden);
            }
        }
    }
}

#[test]
fn a_slot_leads_to_its_corner() {
    for window in (0..=64).map(Window::with_radius) {
        assert!(window.corners().eq((0..window.tiles()).map(|slot| window.corner_of(slot))));
    }
}
