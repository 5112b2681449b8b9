//! It has a program to itself, since it counts all that the program allocates.

use std::sync::Mutex;

use explorandum_engine::*;

#[global_allocator]
static ALLOCATOR: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

#[test]
fn a_built_in_bot_takes_memory_for_what_it_has_seen() {
    let _turn = ONE_AT_A_TIME.lock();
    let (map, range) = (Map::load("haven").unwrap(), "3".parse().unwrap());
    let mut game = Game::new(&map, range, Hour(500), 1, Starts::Dealt(2)).unwrap();
    let before = ALLOCATOR.current_usage();
    let mut bots = ["frontier", "coast"].map(|name| Builtin::create_named(name).unwrap());
    game.play_out(&mut bots);
    let held = ALLOCATOR.current_usage() - before;
    assert!(held < 64 << 10, "{held}");
}

#[test]
fn games_at_changing_ranges_leave_memory_level() {
    let _turn = ONE_AT_A_TIME.lock();
    let map = Map::load("tiny").unwrap();
    let held_after = |games: std::ops::Range<u32>| {
        for game in games {
            // Each of the ranges from 0 to 4 comes once, and out of order.
            let range = Range::from_bits(game * 7919 % (4 << 16)).unwrap();
            let game = Game::new(&map, range, Hour(9), game.into(), Starts::Dealt(2)).unwrap();
            std::hint::black_box(game.clone().available());
        }
        ALLOCATOR.current_usage()
    };
    let early = held_after(0..1000);
    let late = held_after(1000..100_000);
    println!("{early} bytes after 1,000 games, and {late} after 100,000");
    assert!(late < early + (64 << 10));
}
