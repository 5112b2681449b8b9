//! What every generated map promises, and what each style does.

use std::collections::HashSet;

use explorandum_core::{Direction, Map, Position, Terrain};
use explorandum_maps::{Island, Recipe, Style, survey};
use proptest::prelude::*;

fn recipe(style: Style, size: u32, seed: u64, is_symmetric: bool) -> Recipe {
    let recipe = Recipe::new(style, size, seed).unwrap();
    if is_symmetric { recipe.symmetric() } else { recipe }
}

fn any_recipe(is_symmetric: impl Strategy<Value = bool>) -> impl Strategy<Value = Recipe> {
    let size = prop_oneof![6 => Recipe::MIN_SIZE..24, 3 => 24..100_u32, 1 => 100..280_u32];
    (prop::sample::select(Style::ALL), size, any::<u64>(), is_symmetric)
        .prop_map(|(style, size, seed, is_symmetric)| recipe(style, size, seed, is_symmetric))
}

fn beside(at: Position) -> [Position; 4] {
    Direction::ORTHOGONAL.map(|toward| at + toward.offset())
}

fn flood(start: Position, admits: impl Fn(Position) -> bool) -> HashSet<Position> {
    let mut reached = HashSet::from([start]);
    let mut pending = vec![start];
    while let Some(at) = pending.pop() {
        pending.extend(beside(at).into_iter().filter(|&next| admits(next) && reached.insert(next)));
    }
    reached
}

fn open_sea(map: Map<'_>) -> HashSet<Position> {
    flood(Position::new(0, 0), |at| map.size().contains(at) && map.terrain(at) == Terrain::Water)
}

proptest! {
    #![proptest_config(crate::support::seeded(600))]

    #[test]
    fn the_survey_finds_nothing(recipe in any_recipe(any::<bool>())) {
        let found = survey(recipe.generate().map());
        prop_assert_eq!((found.regions, found.unreachable_land, found.inland_arrival_points), (1, 0, 0));
    }

    #[test]
    fn arrival_points_are_distinct_and_on_the_outer_coast(recipe in any_recipe(any::<bool>())) {
        let island = recipe.generate();
        let map = island.map();
        let size = recipe.size();
        let expected = match size {
            ..24 => size / 4 * 2,
            24..112 => 12,
            _ => (size / 16 * 2).min(32),
        };
        prop_assert_eq!((map.size().width(), map.size().height()), (size, size));
        prop_assert_eq!(map.arrival_points().count() as u32, expected);
        let sea = open_sea(map);
        prop_assert!(map.arrival_points().all(|at| beside(at).iter().any(|next| sea.contains(next))));
    }

    #[test]
    fn a_half_turn_leaves_a_symmetric_map_as_it_is(recipe in any_recipe(Just(true))) {
        let island = recipe.generate();
        let map = island.map();
        let last = recipe.size() as i32 - 1;
        let cell = |at| (map.terrain(at), map.is_arrival_point(at));
        prop_assert!(map.size().cells().all(|at| cell(at) == cell(Position::new(last - at.x, last - at.y))));
    }

    #[test]
    fn a_recipe_reads_back(recipe in any_recipe(any::<bool>())) {
        prop_assert_eq!(recipe.to_string().parse(), Ok(recipe));
    }
}

fn samples(style: Style) -> impl Iterator<Item = Island> {
    (0..8).map(move |seed| recipe(style, 80, seed, seed % 2 == 0).generate())
}

#[test]
fn arrival_points_keep_their_distance() {
    for island in Style::ALL.iter().flat_map(|&style| samples(style)) {
        let points: Vec<_> = island.map().arrival_points().collect();
        let crowds =
            |a: &Position, b: &Position| a != b && (a.x - b.x).pow(2) + (a.y - b.y).pow(2) < 25;
        assert!(!points.iter().any(|a| points.iter().any(|b| crowds(a, b))), "{island:?}");
    }
}

/// The styles from most to least of the cells that `counts`, for each cell of land.
fn ranked(counts: impl Fn(Map<'_>, &HashSet<Position>, Position) -> bool) -> Vec<Style> {
    let per_mille = |island: Island| {
        let map = island.map();
        let sea = open_sea(island.map());
        map.size().cells().filter(|&at| counts(map, &sea, at)).count() as u32 * 1000
            / map.land_cells()
    };
    let mut styles = Style::ALL.to_vec();
    styles
        .sort_by_cached_key(|&style| std::cmp::Reverse(samples(style).map(per_mille).sum::<u32>()));
    styles
}

#[test]
fn coast_has_the_longest_coast_of_the_single_islands() {
    let mut styles =
        ranked(|map, sea, at| map.is_land(at) && beside(at).iter().any(|next| sea.contains(next)));
    styles.retain(|&style| style != Style::Isles);
    assert_eq!(styles[0], Style::Coast);
}

#[test]
fn lakes_has_the_most_inland_shore() {
    let is_lake = |map: Map<'_>, sea: &HashSet<_>, at| {
        map.terrain(at) == Terrain::Water && !sea.contains(&at)
    };
    let styles = ranked(|map, sea, at| {
        map.is_land(at) && beside(at).iter().any(|&next| is_lake(map, sea, next))
    });
    assert_eq!(styles[0], Style::Lakes);
}

#[test]
fn maze_and_then_ranges_have_the_most_mountains() {
    let styles = ranked(|map, _, at| map.terrain(at) == Terrain::Mountain);
    assert_eq!(styles[..2], [Style::Maze, Style::Ranges]);
}

/// Whether there is only land within `reach` columns and rows.
fn is_open(map: Map<'_>, at: Position, reach: i32) -> bool {
    (-reach..=reach)
        .all(|y| (-reach..=reach).all(|x| map.is_land(Position::new(at.x + x, at.y + y))))
}

#[test]
fn plain_has_the_most_open_ground_and_maze_the_least() {
    let styles = ranked(|map, _, at| is_open(map, at, 2));
    assert_eq!((styles.first(), styles.last()), (Some(&Style::Plain), Some(&Style::Maze)));
}

/// How much of the open ground, in percent, is in its largest piece.
fn largest_open_piece(island: Island) -> usize {
    let map = island.map();
    let mut open: HashSet<_> = map.size().cells().filter(|&at| is_open(map, at, 2)).collect();
    let all = open.len();
    let mut largest = 0;
    while let Some(&start) = open.iter().next() {
        let piece = flood(start, |at| open.contains(&at));
        largest = largest.max(piece.len());
        open.retain(|at| !piece.contains(at));
    }
    100 * largest / all
}

#[test]
fn isles_and_ranges_fall_apart_without_their_isthmuses_and_passes() {
    let mean = |style| samples(style).map(largest_open_piece).sum::<usize>() / 8;
    let [plain, isles, ranges] = [Style::Plain, Style::Isles, Style::Ranges].map(mean);
    assert!(plain > 90 && isles < 60 && ranges < 60, "{plain} {isles} {ranges}");
}

/// Results name their maps by recipe, so these never change. To draw other maps, add a style.
#[test]
fn recipes_give_the_maps_that_they_always_gave() {
    let fnv = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = |&style: &Style| {
        let cases =
            [(12, 0, false), (21, 1, true), (64, 2, false), (64, 2, true), (601, u64::MAX, false)];
        let islands =
            cases.map(|(size, seed, half_turn)| recipe(style, size, seed, half_turn).generate());
        let bytes = islands.iter().flat_map(|island| island.map().as_bytes());
        format!("{style} {:016x}", bytes.fold(0xcbf2_9ce4_8422_2325, fnv))
    };
    assert_eq!(
        Style::ALL.iter().map(hash).collect::<Vec<_>>(),
        [
            "coast 81851906e72a3f49",
            "lakes 14c4ee51ac555069",
            "ranges 70e0c156b76b6dc0",
            "maze b33fb8724affe305",
            "isles cf5319717d1a510b",
            "plain e822f28f6e2fc3dc"
        ]
    );
}

#[test]
fn a_bad_recipe_is_refused_with_the_fix() {
    for (text, fix) in [
        ("coast,seed=1", "begins with `gen:`"),
        ("gen:", "the styles are coast, lakes, ranges, maze, isles, plain"),
        ("gen:maze", "add one, such as `,seed=1`"),
        ("gen:maze,seed=-1", "`-1` is not a seed"),
        ("gen:maze,seed=1,size=11", "from 12 to 4096"),
        ("gen:maze,seed=1,size=4097", "from 12 to 4096"),
        ("gen:maze,seed=1,size=big", "the size `big`"),
        ("gen:maze,seed=1,seed=2", "`seed` twice"),
        ("gen:maze,seed=1,\u{1b}", "`\\u{1b}`; its settings are size=N, seed=S and symmetric"),
    ] {
        let message = text.parse::<Recipe>().unwrap_err().to_string();
        assert!(message.contains(fix), "{message}");
    }
}
