//! What every bundled island promises.

use std::fs;
use std::path::Path;

use crate::support::{CAPE, island};
use explorandum_maps::{Bundled, bundled, survey};

#[test]
fn every_file_is_bundled_and_loads_without_a_warning() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("islands");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), bundled().len());
    for entry in bundled() {
        let file = fs::read(folder.join(entry.name()).with_extension("txt")).unwrap();
        assert_eq!(island(file), entry.island());
    }
}

#[test]
fn the_list_is_sorted_and_fits_a_terminal() {
    assert!(bundled().is_sorted_by(|a, b| a.name() < b.name()));
    assert!(bundled().iter().all(|entry| (1..=58).contains(&entry.about().len())));
}

#[test]
fn find_takes_a_name_in_any_case() {
    assert_eq!(Bundled::find("Haven").map(Bundled::name), Some("haven"));
    assert_eq!(Bundled::find("atlantis"), None);
}

#[test]
fn land_is_connected_and_arrival_points_are_coastal_and_well_spread() {
    for entry in bundled() {
        let name = entry.name();
        let found = survey(entry.island().map());
        assert_eq!((found.regions, found.inland_arrival_points), (1, 0), "{name}");
        assert!(found.arrival_points >= 12 || ["cape", "tiny"].contains(&name), "{name}");
        assert!(found.smallest_share > 0.6 && found.largest_share < 1.5, "{name}: {found:?}");
    }
}

#[test]
fn the_islands_with_a_purpose_have_their_size() {
    let find = |name| Bundled::find(name).unwrap().island();
    let sides = |name| (find(name).map().size().width(), find(name).map().size().height());
    assert_eq!(["atoll", "haven", "tiny"].map(sides), [(40, 40), (38, 30), (12, 9)]);
    assert_eq!(find("cape"), island(CAPE));
}
