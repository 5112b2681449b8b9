//! The tile memory against a plain map of every cell.

use std::collections::HashMap;

use explorandum_bots::memory::*;
use explorandum_core::*;
use explorandum_model::mix;

const RADIUS: i32 = 4;

fn terrain(cell: Offset) -> Terrain {
    [Terrain::Land, Terrain::Water, Terrain::Mountain]
        [mix((cell.x * 9999 + cell.y) as u64) as usize % 3]
}

/// Hides a third of the cells, and other ones from each place.
fn is_visible(from: Offset, offset: Offset) -> bool {
    offset == Offset::ZERO || terrain(from + from + offset) != Terrain::Water
}

fn square() -> impl Iterator<Item = Offset> {
    (-RADIUS..=RADIUS).flat_map(|y| (-RADIUS..=RADIUS).map(move |x| Offset::new(x, y)))
}

fn observe(memory: &mut Memory<Vec<Tile>>, here: Offset) {
    let symbol =
        |offset| if is_visible(here, offset) { terrain(here + offset).symbol() } else { b'?' };
    let cells: Vec<_> = square().map(symbol).collect();
    let text = cells.chunks(2 * RADIUS as usize + 1).collect::<Vec<_>>().join(&b'/');
    let around = Around::new(Direction::ALL.map(|to| terrain(here + to.offset())));
    let view = View::from_text(&text).unwrap();
    memory.observe(&Observation::new(Hour(0), here, around, view, Others::from_slice(&[])));
}

/// A walk with long straight runs, into negative coordinates too.
fn walk(steps: u64) -> impl Iterator<Item = Offset> {
    (0..steps).scan(Offset::ZERO, |here, step| {
        *here = *here + Direction::ALL[mix(step / 9) as usize % 8].offset();
        Some(*here)
    })
}

#[test]
fn with_room_it_knows_each_cell_and_its_nearest_sighting() {
    let mut memory = Memory::new(vec![Tile::EMPTY; 400]);
    let mut nearest: HashMap<Offset, Option<u32>> = HashMap::new();
    for here in walk(600) {
        observe(&mut memory, here);
        for offset in square().filter(|&offset| offset.steps() == 1 || is_visible(here, offset)) {
            let now = is_visible(here, offset).then(|| offset.length_squared());
            let best = nearest.entry(here + offset).or_default();
            *best = best.iter().copied().chain(now).min();
        }
    }
    assert!(!memory.has_forgotten() && nearest.values().any(Option::is_none));
    for cell in (-150..150).flat_map(|y| (-150..150).map(move |x| Offset::new(x, y))) {
        let expected = nearest.get(&cell).map_or((None, None), |&best| (Some(terrain(cell)), best));
        assert_eq!((memory.get(cell).terrain(), memory.get(cell).nearest_squared()), expected);
    }
    memory.clear();
    assert!(nearest.keys().all(|&cell| memory.get(cell).terrain().is_none()));
}

#[test]
fn when_full_it_forgets_far_tiles_and_is_never_wrong() {
    for tiles in [9, 20, 50] {
        let mut memory = Memory::new(vec![Tile::EMPTY; tiles]);
        for here in walk(3000) {
            observe(&mut memory, here);
            assert!(
                square()
                    .all(|offset| !is_visible(here, offset) || memory.get(here + offset).is_seen())
            );
        }
        assert!(memory.has_forgotten() && memory.get(Offset::ZERO).terrain().is_none());
        assert!(
            walk(3000)
                .all(|cell| memory.get(cell).terrain().is_none_or(|known| known == terrain(cell)))
        );
    }
}

#[test]
fn an_empty_pool_knows_nothing() {
    let mut memory = Memory::new(Vec::new());
    observe(&mut memory, Offset::ZERO);
    assert!(memory.has_forgotten() && memory.get(Offset::ZERO).terrain().is_none());
}
