//! Measures what a map's author should know before anyone plays on it.

mod graph;
mod regions;
mod walk;

use explorandum_core::{Direction, Map, Position, Terrain};

pub use self::regions::Regions;
use self::walk::Walk;

/// The facts about a map that do not depend on the range of sight.
///
/// Land is connected as explorers walk: in eight directions, also diagonally between two
/// impassable cells. "First" means first in reading order.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Survey {
    /// Land cells, arrival points included.
    pub land: u32,
    /// Water cells within the map's edges.
    pub water: u32,
    /// Mountain cells.
    pub mountains: u32,
    /// Arrival points.
    pub arrival_points: u32,
    /// Land cells that no walk from any arrival point reaches.
    pub unreachable_land: u32,
    /// The first of the unreachable land cells.
    pub first_unreachable: Option<Position>,
    /// Connected regions of land.
    pub regions: u32,
    /// Arrival points with no water among their eight neighbours.
    pub inland_arrival_points: u32,
    /// The first of the inland arrival points.
    pub first_inland: Option<Position>,
    /// Arrival points with no move, or no walk to the others: see [`Regions`].
    pub stranded_arrival_points: u32,
    /// The first of the stranded arrival points.
    pub first_stranded: Option<Position>,
    /// The land of the worst placed arrival point, where 1.0 is an even split.
    ///
    /// Each reachable cell goes to the arrival point that is the fewest hours' walk away. Where
    /// the quickest ways back from a cell fork, it is divided equally among them.
    pub smallest_share: f64,
    /// The land of the best placed arrival point, measured like the smallest share.
    pub largest_share: f64,
}

/// Measures `map`, in time and memory that grow with its area.
///
/// ```
/// let island = explorandum_maps::parse(b"S..S~.")?.island;
/// let survey = explorandum_maps::survey(island.map());
/// assert_eq!((survey.regions, survey.unreachable_land, survey.largest_share), (2, 1, 1.0));
/// # Ok::<(), explorandum_maps::ParseError>(())
/// ```
pub fn survey(map: Map<'_>) -> Survey {
    let regions = Regions::of(map);
    let walk = Walk::from_arrival_points(&regions.graph);
    let cells = map.size().cells();
    let land = map.land_cells();
    let mountains = cells.filter(|&at| map.terrain(at) == Terrain::Mountain).count() as u32;
    let (first_unreachable, unreachable_land) = first_and_count(regions.unreachable_land());
    let (first_stranded, stranded_arrival_points) =
        first_and_count(regions.stranded_arrival_points());
    let inland = map.arrival_points().filter(|&point| is_inland(map, point));
    let (first_inland, inland_arrival_points) = first_and_count(inland);
    let (smallest_share, largest_share) = extremes(walk.shares());
    Survey {
        land,
        water: map.size().area() - land - mountains,
        mountains,
        arrival_points: map.arrival_points().count() as u32,
        unreachable_land,
        first_unreachable,
        regions: regions.count(),
        inland_arrival_points,
        first_inland,
        stranded_arrival_points,
        first_stranded,
        smallest_share,
        largest_share,
    }
}

fn is_inland(map: Map<'_>, at: Position) -> bool {
    Direction::ALL.iter().all(|toward| map.terrain(at + toward.offset()) != Terrain::Water)
}

fn first_and_count(cells: impl Iterator<Item = Position>) -> (Option<Position>, u32) {
    cells.fold((None, 0), |(first, count), at| (first.or(Some(at)), count + 1))
}

fn extremes(shares: impl Iterator<Item = f64>) -> (f64, f64) {
    shares.fold((f64::INFINITY, 0.0), |(low, high), share| (low.min(share), high.max(share)))
}
