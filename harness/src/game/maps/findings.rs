//! The messages for what a map's survey finds.

use explorandum_engine::{Map, Position};
use explorandum_maps::{Regions, Survey};

use crate::util::text;

/// The first of some cells, and how many there are.
type Cells = (Option<Position>, u32);

pub(crate) fn findings(survey: &Survey) -> impl Iterator<Item = String> + use<> {
    let inland = (survey.first_inland, survey.inland_arrival_points);
    region_findings(
        (survey.first_unreachable, survey.unreachable_land),
        (survey.first_stranded, survey.stranded_arrival_points),
    )
    .chain(finding(inland, "arrival point", "inland, with no water beside"))
}

/// Returns the findings that spoil a game, without the cost of a whole survey.
pub(super) fn quick_findings(map: &Map) -> impl Iterator<Item = String> + use<> {
    let regions = Regions::of(*map.packed());
    region_findings(count(regions.unreachable_land()), count(regions.stranded_arrival_points()))
}

fn count(mut cells: impl Iterator<Item = Position>) -> Cells {
    cells.next().map_or((None, 0), |first| (Some(first), 1 + cells.count() as u32))
}

fn region_findings(unreachable: Cells, stranded: Cells) -> impl Iterator<Item = String> {
    let unreachable = finding(unreachable, "land cell", "cannot be reached from any arrival point");
    let stranded =
        finding(stranded, "arrival point", "stranded, with no move or no walk to the others");
    unreachable.into_iter().chain(stranded)
}

fn finding((first, count): Cells, noun: &str, what: &str) -> Option<String> {
    Some(format!("{} {what}; the first is {}", text::count(count, noun), first?))
}
