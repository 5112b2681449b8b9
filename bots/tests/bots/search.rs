//! The search against Bellman and Ford's algorithm, which shares nothing with it.

use std::collections::HashMap;

use explorandum_bots::search::*;
use explorandum_core::Offset;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Edges = HashMap<(u32, u32), u32>;

struct Network<'a>(&'a Edges);

impl Graph for Network<'_> {
    type Node = u32;

    fn successors(&self, node: u32) -> impl Iterator<Item = u32> {
        self.0.keys().filter(move |&&(from, _)| from == node).map(|&(_, to)| to)
    }
}

fn reference(edges: &Edges, sources: &[u32]) -> HashMap<u32, u32> {
    let mut costs: HashMap<_, _> = sources.iter().map(|&source| (source, 0u32)).collect();
    loop {
        let before = costs.clone();
        for (&(from, to), &step) in edges {
            if let Some(cost) = before.get(&from).map(|cost| cost.saturating_add(step)) {
                costs.entry(to).and_modify(|best| *best = cost.min(*best)).or_insert(cost);
            }
        }
        if costs == before {
            return costs;
        }
    }
}

/// Checks each answer's cost, order and path, and gives how many there were.
fn check<G: Graph>(
    mut search: Search<G, impl FnMut(G::Node, G::Node) -> u32>,
    edges: &Edges,
    sources: &[u32],
) -> usize {
    sources.iter().for_each(|&source| search.add_source(G::Node::from_key(source)));
    let mut expected = reference(edges, sources);
    let reached: Vec<_> = search.by_ref().collect();
    assert!(reached.is_sorted_by_key(|reached| reached.cost));
    for Reached { node, cost, .. } in &reached {
        assert_eq!(expected.remove(&node.key()), Some(*cost));
        let path: Vec<_> = search.path_back(*node).map(Node::key).collect();
        assert!(path[0] == node.key() && sources.contains(path.last().unwrap()));
        let steps = path.windows(2).map(|step| edges[&(step[1], step[0])]);
        assert_eq!(steps.fold(0, u32::saturating_add), *cost);
    }
    assert_eq!(search.ran_out(), !expected.is_empty());
    assert!(expected.keys().all(|&key| search.path_back(G::Node::from_key(key)).next().is_none()));
    reached.len()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn graphs_agree_with_the_reference_in_any_storage(
        edges in prop::collection::hash_map((0..40u32, 0..40u32), prop_oneof![9 => 0..12u32, 1 => any::<u32>()], 0..150),
        sources in prop::collection::vec(0..40u32, 0..4),
        scarce in 0..50usize,
    ) {
        let reachable = reference(&edges, &sources).len();
        let mut slots = vec![Slot::EMPTY; Slot::needed(reachable)];
        let cost = |from, to| edges[&(from, to)];
        // The second run shows that the first left its slots clean.
        for _ in 0..2 {
            prop_assert_eq!(check(Search::new(Network(&edges), cost, &mut slots), &edges, &sources), reachable);
        }
        check(Search::new(Network(&edges), cost, &mut vec![Slot::EMPTY; scarce]), &edges, &sources);
    }

    #[test]
    fn grids_agree_with_the_reference(
        land in prop::collection::hash_set((-6..6, -6..6), 1..110),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 1..4),
    ) {
        let mut land: Vec<_> = land.into_iter().map(|(x, y)| Offset::new(x, y)).collect();
        land.sort_by_key(|cell| cell.key());
        let mut edges = Edges::new();
        for (from, to) in land.iter().flat_map(|&from| land.iter().map(move |&to| (from, to))) {
            if let squared @ (1 | 2) = (to - from).length_squared() {
                edges.insert((from.key(), to.key()), squared + 1);
            }
        }
        let sources: Vec<_> = picks.iter().map(|pick| pick.get(&land).key()).collect();
        let mut slots = vec![Slot::EMPTY; Slot::needed(land.len())];
        let search = Search::new(Grid::new(|cell: Offset| land.contains(&cell)), hours, &mut slots);
        prop_assert_eq!(check(search, &edges, &sources), reference(&edges, &sources).len());
    }
}

#[test]
fn a_slot_has_its_documented_size() {
    assert_eq!(size_of::<Slot>(), 20);
}
