//! The survey, on drawn cases.

use crate::support::{CAPE, any_rows, drawing, island, seeded};
use explorandum_core::Position;
use explorandum_maps::{Regions, Survey, survey};
use proptest::prelude::*;

fn surveyed(drawing: &str) -> Survey {
    survey(island(drawing).map())
}

#[track_caller]
fn assert_shares(drawing: &str, smallest: f64, largest: f64) {
    let found = surveyed(drawing);
    let error = (found.smallest_share - smallest).abs() + (found.largest_share - largest).abs();
    assert!(error < 1e-9, "{drawing}\n{found:?}");
}

#[test]
fn counts_each_terrain() {
    let cape = surveyed(CAPE);
    assert_eq!((cape.land, cape.water, cape.mountains, cape.arrival_points), (11, 8, 2, 2));
    assert_eq!((cape.regions, cape.unreachable_land, cape.first_unreachable), (1, 0, None));
    assert_eq!((cape.inland_arrival_points, cape.first_inland), (0, None));
}

#[test]
fn a_diagonal_passes_between_impassable_cells() {
    let found = surveyed("S^~\n~.^\n^~.");
    assert_eq!((found.regions, found.unreachable_land), (1, 0));
}

#[test]
fn finds_land_that_no_arrival_point_reaches() {
    let found = surveyed("S.^..\n~~^^^\n.~~S.");
    assert_eq!((found.regions, found.unreachable_land), (4, 3));
    assert_eq!(found.first_unreachable, Some(Position::new(3, 0)));
}

#[test]
fn a_point_with_no_walk_to_the_others_is_stranded_on_an_islet_of_any_size() {
    for islet in [0, 1, 5, 9, 10, 200] {
        let land = ".".repeat(islet);
        for (drawing, x) in
            [(format!("S........S~S{land}"), 11), (format!("S{land}~S........S"), 0)]
        {
            let found = surveyed(&drawing);
            let stranded = (found.stranded_arrival_points, found.first_stranded);
            assert_eq!(stranded, (1, Some(Position::new(x, 0))), "{drawing}");
        }
    }
}

#[test]
fn the_main_region_has_the_most_points_and_then_the_most_land() {
    for (drawing, stranded) in [
        ("S..", &[][..]),
        ("S.S~...", &[]),
        ("S", &[0]),
        ("S~S", &[0, 2]),
        ("S.~S..", &[0]),
        ("S.~S.", &[3]),
        ("SS...~SSS^S.", &[0, 1, 10]),
    ] {
        let island = island(drawing);
        let regions = Regions::of(island.map());
        assert_eq!(
            Vec::from_iter(regions.stranded_arrival_points().map(|at| at.x)),
            stranded,
            "{drawing}"
        );
    }
}

#[test]
fn water_at_a_corner_or_beyond_the_edge_is_coast() {
    let found = surveyed("~.^...\n.S.SSS\n......");
    assert_eq!((found.inland_arrival_points, found.first_inland), (2, Some(Position::new(3, 1))));
}

#[test]
fn shares_are_of_the_reachable_land() {
    assert_shares("S..~...", 1.0, 1.0);
    assert_shares("SS..~...", 0.5, 1.5);
}

#[test]
fn shares_go_by_hours_and_not_by_steps() {
    assert_shares("S~~\n~.S", 2.0 / 3.0, 4.0 / 3.0);
}

#[test]
fn equally_near_cells_are_divided() {
    assert_shares("S.S", 1.0, 1.0);
    assert_shares("S...S\n.....\n..^..\n.....\nS...S", 1.0, 1.0);
    assert_shares("S.S\n~.~\n~.~\n~.~", 1.0, 1.0);
    assert_shares("S.S.", 0.75, 1.25);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn turning_a_map_keeps_its_shares(rows in any_rows()) {
        let column = |x: usize| rows.iter().rev().map(|row| row[x]).collect();
        let turned: Vec<_> = (0..rows[0].len()).map(column).collect();
        let found = surveyed(&drawing(&rows));
        assert_shares(&drawing(&turned), found.smallest_share, found.largest_share);
        prop_assert!(found.smallest_share < 1.0 + 1e-9 && found.largest_share > 1.0 - 1e-9);
    }
}
