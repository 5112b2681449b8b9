//! What a map's author should look at, in words.

use explorandum_engine::{Map, Position};
use explorandum_maps::{Regions, Survey};

use crate::util::text;

/// The first of some cells, and how many there are.
type Cells = (Option<Position>, u32);

pub(crate) fn findings(survey: &Survey) -> impl Iterator<Item = String> + use<> {
    let inland = (survey.first_inland, survey.inland_arrival_points);
    spoilers(
        (survey.first_unreachable, survey.unreachable_land),
        (survey.first_stranded, survey.stranded_arrival_points),
    )
    .chain(finding(inland, "arrival point", "inland, with no water beside"))
}

/// Those of the findings that spoil a game.
pub(super) fn quick_findings(map: &Map) -> impl Iterator<Item = String> + use<> {
    let regions = Regions::of(*map.packed());
    spoilers(regions.unreachable_land, regions.stranded_arrival_points)
}

fn spoilers(unreachable: Cells, stranded: Cells) -> impl Iterator<Item = String> {
    let unreachable = finding(unreachable, "land cell", "cannot be reached from any arrival point");
    let stranded =
        finding(stranded, "arrival point", "stranded, with little or no land to walk on");
    unreachable.into_iter().chain(stranded)
}

fn finding((first, count): Cells, noun: &str, what: &str) -> Option<String> {
    Some(format!("{} {what}; the first is {}", text::count(count, noun), first?))
}
