//! The pieces of land with no walk between them.

use std::cmp::Reverse;
use std::mem;

use explorandum_core::{Map, Position};

use super::graph::LandGraph;

/// A map's connected regions of land: the part of a [`survey`](crate::survey()) that is quick
/// enough to run before every game.
///
/// The main region is the one with the most arrival points. A tie goes to the one with more land,
/// and then to the first in reading order.
///
/// ```
/// use explorandum_core::Position;
/// use explorandum_maps::{Regions, parse};
///
/// let island = parse(b"S.S~S....~.")?.island;
/// let regions = Regions::of(island.map());
/// assert!(regions.stranded_arrival_points().eq([Position::new(4, 0)]));
/// assert!(regions.unreachable_land().eq([Position::new(10, 0)]));
/// # Ok::<(), explorandum_maps::ParseError>(())
/// ```
pub struct Regions<'a> {
    pub(super) graph: LandGraph<'a>,
    count: u32,
    /// Both are indexed like the graph's cells.
    is_unreachable: Vec<bool>,
    is_cut_off: Vec<bool>,
}

impl<'a> Regions<'a> {
    /// Finds the regions, in time and memory that grow with the map's area.
    pub fn of(map: Map<'a>) -> Self {
        let graph = LandGraph::new(map);
        let mut is_point = vec![false; graph.len()];
        graph.arrival_points().for_each(|point| is_point[point] = true);

        let mut unvisited = graph.land();
        let mut count = 0;
        let measure = |start| {
            let (mut points, mut land) = (0_u32, 0_u32);
            flood(&graph, &mut unvisited, start, |cell| {
                points += u32::from(is_point[cell]);
                land += 1;
            });
            count += u32::from(land > 0);
            (points, land, Reverse(start))
        };
        let main = graph.arrival_points().map(measure).max();
        let is_unreachable = unvisited.clone();
        for start in 0..graph.len() {
            count += u32::from(unvisited[start]);
            flood(&graph, &mut unvisited, start, |_| {});
        }

        let mut is_cut_off = graph.land();
        if let Some((_, 2.., Reverse(start))) = main {
            flood(&graph, &mut is_cut_off, start, |_| {});
        }
        Self { graph, count, is_unreachable, is_cut_off }
    }

    /// Returns the number of regions.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Lists the land that no walk from any arrival point reaches, in reading order.
    pub fn unreachable_land(&self) -> impl Iterator<Item = Position> {
        self.graph.map.size().cells().filter(|&at| self.is_unreachable[self.graph.index(at)])
    }

    /// Lists the arrival points that have no move or are outside the main region, in reading order.
    pub fn stranded_arrival_points(&self) -> impl Iterator<Item = Position> {
        self.graph.map.arrival_points().filter(|&at| self.is_cut_off[self.graph.index(at)])
    }
}

/// Visits each cell of the region of `start` that is still `unvisited`, and clears its flag.
fn flood(
    graph: &LandGraph<'_>,
    unvisited: &mut [bool],
    start: usize,
    mut visit: impl FnMut(usize),
) {
    let mut pending = Vec::from_iter(mem::take(&mut unvisited[start]).then_some(start as u32));
    while let Some(cell) = pending.pop() {
        visit(cell as usize);
        let around = graph.moves(cell as usize).map(|(next, _)| next as u32);
        pending.extend(around.filter(|&next| mem::take(&mut unvisited[next as usize])));
    }
}
