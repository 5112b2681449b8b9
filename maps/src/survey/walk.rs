//! The quickest walks from the arrival points to every cell.

use std::mem;

use super::graph::LandGraph;

const UNREACHED: u32 = u32::MAX;

/// A move takes at most 3 hours, so no more hours than this have arrivals pending.
const QUEUES: usize = 4;

pub(super) struct Walk<'a> {
    graph: &'a LandGraph<'a>,
    /// The hours to each cell from its nearest arrival point.
    hours: Vec<u32>,
    /// The reachable cells, nearest first.
    reached: Vec<u32>,
}

impl<'a> Walk<'a> {
    /// Dijkstra's algorithm with a queue for each hour, which takes linear time.
    pub(super) fn from_arrival_points(graph: &'a LandGraph<'a>) -> Self {
        let mut walk = Self { graph, hours: vec![UNREACHED; graph.len()], reached: Vec::new() };
        let mut queues = [const { Vec::new() }; QUEUES];
        graph.arrival_points().for_each(|point| walk.offer(point, 0, &mut queues));
        let mut hour = 0;
        while queues.iter().any(|queue| !queue.is_empty()) {
            for cell in mem::take(&mut queues[hour as usize % QUEUES]) {
                walk.arrive(cell as usize, hour, &mut queues);
            }
            hour += 1;
        }
        walk
    }

    fn arrive(&mut self, cell: usize, hour: u32, queues: &mut [Vec<u32>; QUEUES]) {
        if self.hours[cell] == hour {
            self.reached.push(cell as u32);
            self.graph.moves(cell).for_each(|(next, hours)| self.offer(next, hour + hours, queues));
        }
    }

    fn offer(&mut self, cell: usize, hour: u32, queues: &mut [Vec<u32>; QUEUES]) {
        if hour < self.hours[cell] {
            self.hours[cell] = hour;
            queues[hour as usize % QUEUES].push(cell as u32);
        }
    }

    /// Each arrival point's land, as a multiple of an even split.
    ///
    /// From the farthest cell inward, each hands what it holds to the cells that its quickest walks
    /// come from, in equal parts. No direction or point is preferred, so symmetry is kept.
    pub(super) fn shares(&self) -> impl Iterator<Item = f64> {
        let mut land = vec![1.0; self.graph.len()];
        for cell in self.reached.iter().rev().map(|&cell| cell as usize) {
            let sources = self.sources(cell);
            let part = land[cell] / sources.clone().count().max(1) as f64;
            sources.for_each(|source| land[source] += part);
        }
        let even = self.reached.len() as f64 / self.graph.arrival_points().count() as f64;
        self.graph.arrival_points().map(move |point| land[point] / even)
    }

    fn sources(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.graph.moves(cell).filter_map(move |(source, hours)| {
            (self.hours[source] + hours == self.hours[cell]).then_some(source)
        })
    }
}
