use explorandum_core::*;
use explorandum_model::World;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::*;

fn look(sight: SightTable, map: &Map, from: Position) -> Vec<Offset> {
    let visible = sight.look(map, from, dirty(Visible::words_needed(sight.range()))).unwrap();
    let mut cells: Vec<_> = visible.cells().collect();
    assert!(cells.iter().all(|&cell| visible.contains(cell)));
    assert_eq!(visible.count() as usize, cells.len());
    cells.sort_by_key(|cell| (cell.y, cell.x));
    cells
}

fn available(map: &Map, range: Range) -> u32 {
    table(range).available(map, dirty(Visible::words_needed(range))).unwrap()
}

fn view_from_arrival(drawing: &str, d: &str) -> String {
    let setup = Setup::new(drawn(drawing), range(d), Hour(1), 0, Starts::Dealt(1)).unwrap();
    start(&setup).turn().unwrap().1.view.to_string().replace('/', " ")
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn sight_equals_the_model(world in worlds(45), range in ranges(24), place: Index) {
        let from = *place.get(&world.land());
        prop_assert_eq!(look(table(range), &packed(&world), from), world.visible(from, range));
    }

    #[test]
    fn available_equals_the_model(world in worlds(13), range in ranges(7)) {
        prop_assert_eq!(available(&packed(&world), range) as usize, world.available(range));
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn far_sight_equals_the_model(
        world in worlds(140),
        d in prop::sample::select(vec!["64", "63.99998", "43.5", "30"]),
        place: Index,
    ) {
        let from = *place.get(&world.land());
        prop_assert_eq!(look(table(range(d)), &packed(&world), from), world.visible(from, range(d)));
    }

    #[test]
    fn far_available_equals_the_model(world in worlds(8), range in ranges(22)) {
        prop_assert_eq!(available(&packed(&world), range) as usize, world.available(range));
    }
}

#[test]
fn touching_a_corner_hides() {
    assert_eq!(view_from_arrival("S^. ... ...", "2.9"), "~~~~? ~~~?? ~~.^? ~~.?? ~~..?");
}

#[test]
fn a_hidden_mountain_casts_its_shadow() {
    // The mountain on 1,1 is behind the one on 1,0, and is all that hides 1,2.
    let sees_1_2 = |drawing| {
        look(table(range("3")), &drawn(drawing), Position::new(0, 0)).contains(&Offset::new(1, 2))
    };
    assert!(sees_1_2("S^ .. .."));
    assert!(!sees_1_2("S^ .^ .."));
}

#[test]
fn a_lone_rock_is_available_from_afar() {
    let world = World::drawn("S~~~~~~~~^");
    assert_eq!(available(&packed(&world), range("9")) as usize, world.available(range("9")));
}

#[test]
fn more_sea_around_an_island_changes_nothing() {
    let tight = available(&drawn("S.^ ..."), range("4"));
    assert_eq!(available(&drawn("~~~~~~ ~S.^~~ ~...~~ ~~~~~~"), range("4")), tight);
}

#[test]
fn a_static_table_equals_one_built_at_run_time() {
    static SIGHT: SightTable = sight_table!(Range::whole(12).unwrap());
    let world = World::drawn("..^.......... S...^....^... .^........... ......^......");
    for from in world.land() {
        assert_eq!(
            look(SIGHT, &packed(&world), from),
            look(table(range("12")), &packed(&world), from)
        );
    }
}

#[test]
fn a_table_prints_as_its_range() {
    let printed = format!("{:?}", table(range("9")));
    assert!(printed.starts_with("SightTable { range: ") && printed.len() < 50, "{printed}");
}

#[test]
fn short_storage_is_refused() {
    let d = range("9");
    let map = drawn("S");
    let needed = SightTable::words_needed(d);
    assert_eq!(SightTable::build(d, dirty(needed - 1)).unwrap_err().needed, needed);
    let needed = Visible::words_needed(d);
    let refused = table(d).look(&map, Position::new(0, 0), dirty(needed - 1));
    assert_eq!(refused.unwrap_err().needed, needed);
    assert!(table(d).available(&map, dirty(needed - 1)).is_err());
}

#[test]
fn looking_from_far_off_the_map_shows_open_sea() {
    for x in [i32::MIN, -5000, 5000, 1 << 19, i32::MAX] {
        for y in [i32::MIN, 0, i32::MAX] {
            assert_eq!(look(table(range("5")), &drawn("S^"), Position::new(x, y)).len(), 81);
        }
    }
}
