//! Uniform-cost search from any number of sources, in storage that the caller lends.
//!
//! A [`Search`] is an iterator that reaches nodes in order of their cost, so the caller decides
//! what a goal is and when to give up.
//!
//! ```
//! use explorandum_bots::search::{Grid, Search, Slot, hours};
//! use explorandum_core::Offset;
//!
//! let rows = [b"..^.",
//!             b".^^.",
//!             b"...."];
//! let land = Grid::new(|cell: Offset| {
//!     let row = rows.get(cell.y as usize);
//!     row.and_then(|row| row.get(cell.x as usize)) == Some(&b'.')
//! });
//! let mut slots = [Slot::EMPTY; 32];
//! let mut search = Search::new(land, hours, &mut slots);
//! search.add_source(Offset::new(0, 0));
//!
//! let goal = search.find(|reached| reached.node == Offset::new(3, 0)).unwrap();
//! assert_eq!(goal.cost, 2 + 3 + 2 + 3 + 2);
//! assert_eq!(search.path_back(goal.node).count(), 6);
//! ```

mod grid;
mod slots;
mod table;

pub use grid::{Cell, Grid, hours};
pub use slots::Slots;
pub use table::Slot;
use table::Table;

/// A place in a graph, which the search stores as 32 bits.
pub trait Node: Copy {
    /// A number that no other node has. Among equal costs, the lowest key is reached first.
    fn key(self) -> u32;

    /// The node that has this key.
    fn from_key(key: u32) -> Self;
}

impl Node for u32 {
    fn key(self) -> u32 {
        self
    }

    fn from_key(key: u32) -> Self {
        key
    }
}

/// A directed graph. Each [`Search`] supplies its own step costs.
pub trait Graph {
    /// The type of the graph's nodes.
    type Node: Node;

    /// The nodes that are one step from `node`.
    fn successors(&self, node: Self::Node) -> impl Iterator<Item = Self::Node>;
}

impl<G: Graph> Graph for &G {
    type Node = G::Node;

    fn successors(&self, node: G::Node) -> impl Iterator<Item = G::Node> {
        (**self).successors(node)
    }
}

/// A node, and the cost of the cheapest path to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reached<N> {
    /// The node.
    pub node: N,
    /// The sum of the steps from the nearest source. It saturates.
    pub cost: u32,
}

/// A search in progress. Its time and memory depend on the nodes that it discovers, and not on the
/// size of the graph or of the storage.
///
/// When the storage is full the search ends early, and [`ran_out`](Self::ran_out) says so. Every
/// cost that it has given is still the lowest.
#[derive(Debug)]
pub struct Search<'a, G, C> {
    graph: G,
    step_cost: C,
    table: Table<'a>,
    /// The node last reached, whose successors are looked at only if the caller goes on.
    unexpanded: Option<usize>,
    ran_out: bool,
}

impl<'a, G: Graph, C: FnMut(G::Node, G::Node) -> u32> Search<'a, G, C> {
    /// A search with no sources yet. `step_cost(from, to)` may be zero.
    /// [`Slot::needed`] says how many `slots` to lend.
    pub fn new(graph: G, step_cost: C, slots: &'a mut [Slot]) -> Self {
        Self { graph, step_cost, table: Table::new(slots), unexpanded: None, ran_out: false }
    }

    /// Lets paths start at `node`. Add every source before the first call of `next`.
    pub fn add_source(&mut self, node: G::Node) {
        self.ran_out |= !self.table.offer(node.key(), 0, None);
    }

    /// Whether the search ended because its storage was full.
    pub fn ran_out(&self) -> bool {
        self.ran_out
    }

    /// The cheapest path to a node that has been reached, from that node back to its source.
    /// It is empty for any other node.
    pub fn path_back(&self, node: G::Node) -> impl Iterator<Item = G::Node> + Clone {
        self.table.keys_back_from(node.key()).map(G::Node::from_key)
    }

    pub(crate) fn nodes_discovered(&self) -> usize {
        self.table.len()
    }

    /// Returns a reached node's slot, for [`stored_path`].
    pub(crate) fn slot_of(&self, node: G::Node) -> Option<usize> {
        self.table.settled_slot(node.key())
    }
}

/// Returns [`Search::path_back`] from the node in slot `end`. It is valid until the next search.
pub(crate) fn stored_path<N: Node>(slots: &[Slot], end: usize) -> impl Iterator<Item = N> + Clone {
    table::keys_back(slots, Some(end)).map(N::from_key)
}

/// Stores a path for [`stored_path`], and returns the slot of its end.
pub(crate) fn store_path<N: Node>(slots: &mut impl Slots, back: impl Iterator<Item = N>) -> usize {
    table::store_keys(slots, back.map(N::key));
    0
}

impl<G: Graph, C: FnMut(G::Node, G::Node) -> u32> Iterator for Search<'_, G, C> {
    type Item = Reached<G::Node>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(index) = self.unexpanded.take() {
            let (key, cost) = self.table.entry(index);
            let from = G::Node::from_key(key);
            for to in self.graph.successors(from) {
                let cost = cost.saturating_add((self.step_cost)(from, to));
                self.ran_out |= !self.table.offer(to.key(), cost, Some(index));
            }
        }
        if self.ran_out {
            return None;
        }
        self.unexpanded = self.table.settle_cheapest();
        let (key, cost) = self.table.entry(self.unexpanded?);
        Some(Reached { node: G::Node::from_key(key), cost })
    }
}
