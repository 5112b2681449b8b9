//! The navigator's work in a long game, counted in cells and not in time.

use std::cell::Cell;

use explorandum_bots::memory::Tile;
use explorandum_bots::search::Slot;
use explorandum_bots::{Navigator, Sought};
use explorandum_core::*;

const RANGE: Range = Range::whole(2).unwrap();
const LENGTH: i32 = 3000;

/// It walks a strip to its end, and then to and fro. Each seek looks at the whole strip, and finds
/// a goal that is further than a route holds.
#[test]
fn far_goals_cost_a_bounded_number_of_cells_a_move_and_are_still_reached() {
    let strip = format!("S{}", ".".repeat(LENGTH as usize));
    let island = explorandum_maps::parse(strip.as_bytes()).unwrap().island;
    let setup = Setup::new(island.map(), RANGE, Hour(1_000_000), 1, Starts::Dealt(1)).unwrap();
    let mut storage = vec![0; setup.words_needed()];
    let mut game = Game::new(&setup, sight_table!(RANGE), &mut storage).unwrap();
    let mut navigator = Navigator::new(vec![Tile::EMPTY; 1000], vec![Slot::EMPTY; 8000]);
    navigator.begin(&setup.briefing(Seat::FIRST));
    let looked_at = Cell::new(0);
    let mut goal = LENGTH;
    let mut arrivals = 0;
    while let Some((_, observation)) = game.turn() {
        navigator.observe(&observation);
        if observation.position.x == goal {
            goal = LENGTH - goal;
            arrivals += 1;
        }
        if navigator.destination().is_none() {
            let sought = navigator.seek(u32::MAX, |memory, cell| {
                looked_at.set(looked_at.get() + 1);
                u32::from(cell.x == goal || !memory.get(cell).is_walked())
            });
            assert!(matches!(sought, Sought::Found(_)), "{sought:?}");
        }
        game.submit(navigator.step(&observation)).unwrap();
    }
    // A search for every 128 steps would take over 17 cells a move.
    assert!(looked_at.get() < 15 * game.explorers()[0].moves, "{}", looked_at.get());
    assert_eq!(arrivals, 500_000 / LENGTH);
}
