//! The estimators on boards small enough to work out by hand, and the explorer that uses them.

use std::collections::HashSet;

use explorandum_bots::memory::Tile;
use explorandum_bots::search::Slot;
use explorandum_bots::space::Estimator::{Cardinal, Flood, Scouts, Sectors};
use explorandum_bots::space::Turn::{Forward, Left, Right};
use explorandum_bots::space::{Board, Cycle, Cyclist, Estimates, Estimator, Turn};
use explorandum_bots::{Bot, NoNotes};
use explorandum_core::*;
use explorandum_model::World;

const SCOUTS: Estimator = Scouts { walkers: Estimator::DEFAULT_WALKERS };
const ESTIMATORS: [Estimator; 4] = [Sectors, SCOUTS, Cardinal, Flood];

/// `.` is free, `#` is a wall, `o` is the opponent, and one of `^>v<` is the cycle.
fn estimate(estimator: Estimator, rows: &[&str]) -> Estimates {
    let symbol = |cell: Position| rows.get(cell.y as usize)?.chars().nth(cell.x as usize);
    let cells = || Size::new(32, 32).unwrap().cells();
    let find = |wanted| cells().find(|&cell| symbol(cell) == Some(wanted));
    let mut arrows = "^>v<".chars().zip(Direction::ORTHOGONAL);
    let cycle = arrows.find_map(|(arrow, heading)| Some(Cycle::new(find(arrow)?, heading)));
    let board = Board::from_fn(|cell| symbol(cell).is_some_and(|symbol| !"#o".contains(symbol)));
    estimator.estimate(&board, cycle.unwrap(), find('o'), 1)
}

/// The cells to the left, forward and right, with 0 for a wall; and the choice.
fn judge(estimator: Estimator, rows: &[&str]) -> ([f64; 3], Option<Turn>) {
    let estimates = estimate(estimator, rows);
    let cells = |turn| f64::from(estimates.thousandths(turn).unwrap_or(0)) / 1000.0;
    (Turn::ALL.map(cells), estimates.choice())
}

#[test]
#[rustfmt::skip]
fn sectors_takes_the_second_largest_side() {
    // Left is 1 column of 3, forward 2 rows of 5, and right 3 columns of 3.
    let rows = [".....",
                ".....",
                ".^..."];
    assert_eq!(judge(Sectors, &rows), ([3.0, 10.0, 9.0], Some(Right)));
}

#[test]
#[rustfmt::skip]
fn sectors_fills_in_all_directions_but_stays_on_its_side() {
    // Forward curls back south to 6 cells. Left has 1: the way to the 1 below leaves that side.
    let rows = ["#...",
                "#.#.",
                "#.##",
                ".^.#",
                "##.#",
                "...#"];
    assert_eq!(judge(Sectors, &rows), ([1.0, 6.0, 3.0], Some(Right)));
}

#[test]
#[rustfmt::skip]
fn sectors_halves_each_side_that_holds_the_opponent() {
    // The opponent is both ahead, (10 - 1) / 2, and to the right, (9 - 1) / 2.
    let rows = ["....o",
                ".....",
                ".^..."];
    assert_eq!(judge(Sectors, &rows), ([3.0, 4.5, 4.0], Some(Right)));
    // Level with the cycle it is only to the right, and counts though walled off: 1 / 2.
    let rows = ["#.###",
                ".^.#o"];
    assert_eq!(judge(Sectors, &rows), ([1.0, 1.0, 0.5], Some(Forward)));
}

#[test]
fn sectors_takes_the_smaller_of_two_moves() {
    assert_eq!(judge(Sectors, &["...^.."]), ([3.0, 0.0, 2.0], Some(Right)));
}

#[test]
#[rustfmt::skip]
fn scouts_measure_corridors_exactly() {
    // No walker has a choice. Facing south, left is east.
    let rows = [".v...",
                "#.##.",
                "#.###"];
    for walkers in [0, 1, 30, u16::MAX] {
        assert_eq!(judge(Scouts { walkers }, &rows), ([4.0, 2.0, 1.0], Some(Left)));
    }
}

#[test]
#[rustfmt::skip]
fn scouts_take_each_branch_equally_often() {
    // From the crossing a walker covers 2, 3 or 7 cells: a mean of 4, give or take 0.02.
    let rows = ["#.######",
                "#.######",
                "........",
                "#^######"];
    let ([_, forward, _], _) = judge(Scouts { walkers: 10_000 }, &rows);
    assert!((forward - 4.0).abs() < 0.1, "{forward}");
}

#[test]
#[rustfmt::skip]
fn a_scout_is_trapped_by_its_own_trail_only() {
    // Each walker goes once round the ring of 8, one way or the other.
    let rows = ["#...",
                ">.#.",
                "#..."];
    assert_eq!(judge(SCOUTS, &rows), ([0.0, 8.0, 0.0], Some(Forward)));
}

#[test]
#[rustfmt::skip]
fn cardinal_averages_the_scanners_beside_a_move() {
    // Without the cycle's cell, NW has 2 x 2 - 1 = 3, NE 7, SW 5 and SE 11.
    // North is (3 + 7) / 2, east (7 + 11) / 2, and south (5 + 11) / 2.
    let rows = [".....",
                ".>...",
                ".....",
                "....."];
    assert_eq!(judge(Cardinal, &rows), ([5.0, 9.0, 8.0], Some(Forward)));
}

#[test]
#[rustfmt::skip]
fn a_scanner_cannot_turn_back() {
    // NW has 1 + 2. NE has 2 up and 2 across, but not the cell below those. SW has 1.
    let rows = ["#...",
                "#.#.",
                ".^##"];
    assert_eq!(judge(Cardinal, &rows), ([2.0, 3.5, 0.0], Some(Forward)));
}

#[test]
#[rustfmt::skip]
fn flood_prefers_a_corridor_to_a_larger_fork() {
    // Left is (5 + 5) / 2. Right has 6 cells, but no path of more than 3: (6 + 3) / 2.
    let rows = ["######.##",
                "######.##",
                ".....^..#",
                "######.##",
                "######.##"];
    assert_eq!(judge(Flood, &rows), ([5.0, 0.0, 4.5], Some(Left)));
}

#[test]
#[rustfmt::skip]
fn flood_keeps_the_path_that_it_finds_and_not_the_best() {
    // Of 5 cells, the deepest branch has 2 east, 1 north and 1 west: (5 + 4) / 2.
    // A path that turned north at once would cover all 5.
    let rows = ["#..#",
                ">..."];
    assert_eq!(judge(Flood, &rows), ([0.0, 4.5, 0.0], Some(Forward)));
}

#[test]
fn flood_walks_the_largest_board() {
    // From a corner the walk spirals through all 1,023 other cells.
    let cycle = Cycle::new(Position::new(0, 0), Direction::E);
    let estimates = Flood.estimate(&Board::from_fn(|_| true), cycle, None, 0);
    assert_eq!(estimates.thousandths(Forward), Some(1_023_000));
}

#[test]
fn ties_go_forward_and_then_left() {
    for estimator in ESTIMATORS {
        assert_eq!(estimate(estimator, &["#.#", ".^.", "#.#"]).choice(), Some(Forward));
        assert_eq!(estimate(estimator, &[".^."]).choice(), Some(Left));
    }
}

#[test]
fn a_wall_is_never_chosen() {
    for estimator in ESTIMATORS {
        assert_eq!(estimate(estimator, &["#^."]).choice(), Some(Right));
        assert_eq!(estimate(estimator, &["<.."]).choice(), None);
    }
}

#[test]
fn cells_far_off_the_board_are_walls() {
    let board = Board::from_fn(|_| true);
    let far = Position::new(i32::MIN, i32::MAX);
    for estimator in ESTIMATORS {
        let choice =
            |cell| estimator.estimate(&board, Cycle::new(cell, Direction::SW), Some(far), 0);
        assert_eq!(choice(far).choice(), None);
        assert_eq!(choice(Position::new(5, -1)).choice(), Some(Forward));
    }
}

/// Dead ends, and land that only a diagonal step reaches.
const ISLAND: &str = "\
....~~.........~..
.^^.~.~.^^^^.~.~..
.S...~~.^....~~.~~
..^.~~~.^^^^......";

fn cyclist(estimator: Estimator, tiles: usize, slots: usize) -> impl Bot {
    Cyclist::new(estimator, vec![Tile::EMPTY; tiles], vec![Slot::EMPTY; slots])
}

/// The explorer's position and action on each turn of a game alone. No step may be blocked.
fn explore(bot: &mut impl Bot, range: u32, seed: u64) -> Vec<(Offset, Action)> {
    let bytes = World::drawn(ISLAND).packed();
    let range = Range::whole(range).unwrap();
    let map = Map::from_bytes(&bytes).unwrap();
    let setup = Setup::new(map, range, Hour(600), seed, Starts::Dealt(1)).unwrap();
    let mut table = vec![0; SightTable::words_needed(range)];
    let sight = SightTable::build(range, &mut table).unwrap();
    let mut storage = vec![0; setup.words_needed()];
    let mut game = Game::new(&setup, sight, &mut storage).unwrap();
    bot.begin(&setup.briefing(Seat::FIRST));
    let mut turns = Vec::new();
    while let Some((_, observation)) = game.turn() {
        let action = bot.turn(&observation, &mut NoNotes);
        assert!(!matches!(action, Action::Step(to) if !observation.around.is_open(to)));
        turns.push((observation.position, action));
        game.submit(action).unwrap();
    }
    turns
}

#[test]
fn boxed_in_it_finds_the_rest_of_the_land_and_then_retires() {
    for estimator in ESTIMATORS {
        for (range, seed) in [(0, 1), (1, 2), (5, 3), (20, 4)] {
            let turns = explore(&mut cyclist(estimator, 64, 256), range, seed);
            let walked: HashSet<_> = turns.iter().map(|&(cell, _)| cell).collect();
            assert_eq!(walked.len(), World::drawn(ISLAND).land().len(), "{estimator:?}");
            assert_eq!(turns.last().unwrap().1, Action::Retire);
        }
    }
}

#[test]
fn short_of_storage_it_keeps_walking() {
    for estimator in ESTIMATORS {
        for (tiles, slots) in [(0, 0), (1, 256), (64, 16)] {
            let turns = explore(&mut cyclist(estimator, tiles, slots), 2, 1);
            assert!(turns.len() >= 600 / 3, "{estimator:?} stopped early");
            assert!(turns.iter().all(|(_, action)| matches!(action, Action::Step(_))));
        }
    }
}

#[test]
fn the_seed_alone_decides_its_game() {
    let mut bot = cyclist(SCOUTS, 64, 256);
    let [first, other, again] = [1, 2, 1].map(|seed| explore(&mut bot, 3, seed));
    assert_eq!(first, again);
    assert_ne!(first, other);
}

/// The bot's first move on open land, with rivals at these places.
fn first_move(estimator: Estimator, seed: u32, rivals: &[Offset]) -> Action {
    let rivals: Vec<_> =
        Seat::all().skip(1).zip(rivals).map(|(s, &at)| Rival::new(s, at)).collect();
    let (around, view) = (Around::new([Terrain::Land; 8]), View::from_text(b".").unwrap());
    let others = Others::from_slice(&rivals);
    let mut bot = cyclist(estimator, 16, 16);
    bot.begin(&Briefing::new(Seat::FIRST, rivals.len() + 1, Range::MAX, Hour(9), seed));
    bot.turn(&Observation::new(Hour(0), Offset::ZERO, around, view, others), &mut NoNotes)
}

#[test]
fn sectors_heeds_the_nearest_rival() {
    for seed in 0..8 {
        // Alone, all three sides have 15 x 31 cells, so the move shows the heading.
        let Action::Step(ahead) = first_move(Sectors, seed, &[]) else { panic!("no step") };
        let at = |eighths, steps| {
            let step = ahead.turned(eighths).offset();
            Offset::new(step.x * steps, step.y * steps)
        };
        // A rival ahead halves forward, which leaves left and right on top.
        let left = Action::Step(ahead.turned(-2));
        assert_eq!(first_move(Sectors, seed, &[at(0, 40)]), left);
        assert_eq!(first_move(Sectors, seed, &[at(4, 3), at(0, 2)]), left);
        assert_eq!(first_move(Sectors, seed, &[at(4, 2), at(0, 3)]), Action::Step(ahead));
        assert_eq!(first_move(Flood, seed, &[at(0, 2)]), first_move(Flood, seed, &[]));
    }
}
