//! It has a program to itself, since it counts all that the program allocates.

use explorandum_engine::*;

#[global_allocator]
static ALLOCATOR: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

#[test]
fn games_at_changing_ranges_leave_memory_level() {
    let map = Map::load("tiny").unwrap();
    let held_after = |games: std::ops::Range<u32>| {
        for game in games {
            // Each of the ranges from 0 to 4 comes once, and out of order.
            let range = Range::from_bits(game * 7919 % (4 << 16)).unwrap();
            let game = Game::new(&map, range, Hour(9), game.into(), Starts::Dealt(2)).unwrap();
            assert!(game.clone().available() > 0);
        }
        ALLOCATOR.current_usage()
    };
    let early = held_after(0..1000);
    let late = held_after(1000..100_000);
    println!("{early} bytes after 1,000 games, and {late} after 100,000");
    assert!(late < early + (64 << 10));
}
