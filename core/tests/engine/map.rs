use explorandum_core::*;
use explorandum_model::World;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_packed_map_holds_its_terrain(world in worlds(20)) {
        let map = packed(&world);
        for cell in Size::new(40, 40).unwrap().cells().map(|cell| cell + Offset::new(-10, -10)) {
            prop_assert_eq!(map.terrain(cell), world.terrain(cell));
        }
        prop_assert!(map.arrival_points().eq(map.size().cells().filter(|&cell| map.is_arrival_point(cell))));
        prop_assert_eq!(map.land_cells() as usize, world.land().len());
    }

    #[test]
    fn changed_bytes_are_refused_or_are_exactly_another_map(world in worlds(20), at: Index, bit in 0..8u8) {
        let mut bytes = world.packed();
        *at.get_mut(&mut bytes) ^= 1 << bit;
        if let Ok(map) = Map::from_bytes(&bytes) {
            let mut rebuilt = vec![0; bytes.len()];
            let mut builder = MapBuilder::new(map.size(), &mut rebuilt).unwrap();
            map.size().cells().for_each(|cell| builder.set(cell, map.terrain(cell)));
            map.arrival_points().for_each(|cell| builder.set_arrival_point(cell));
            prop_assert_eq!(builder.finish(), Ok(map));
        }
    }
}

#[test]
fn the_packed_form_is_pinned() {
    let gap = [0; 8].as_slice();
    let expected = [
        b"\x89XMP\x01\x03\0\x02\0",
        gap,
        &[0b011, 0b100],
        gap,
        gap,
        &[0b100, 0],
        gap,
        &[0b100_001],
    ];
    assert_eq!(World::drawn("S.^ ~~S").packed(), expected.concat());
}

#[test]
fn what_is_no_map_is_refused() {
    let mut bytes = World::drawn("S").packed();
    assert_eq!(Map::from_bytes(b"S.."), Err(MapError::NotPacked));
    assert_eq!(Map::from_bytes(&bytes[..bytes.len() - 1]), Err(MapError::Damaged));
    bytes[4] = 2;
    assert_eq!(Map::from_bytes(&bytes), Err(MapError::Newer(2)));

    let size = Size::new(1, 1).unwrap();
    assert_eq!(MapBuilder::new(size, &mut bytes).unwrap().finish(), Err(MapError::NoLand));
    let mut builder = MapBuilder::new(size, &mut bytes).unwrap();
    builder.set(Position::new(0, 0), Terrain::Land);
    assert_eq!(builder.finish(), Err(MapError::NoArrivalPoint));
    assert!(
        Size::new(4096, 4096).is_ok() && Size::new(4097, 1).is_err() && Size::new(1, 0).is_err()
    );
}
