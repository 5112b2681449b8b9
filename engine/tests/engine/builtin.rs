use explorandum_bots::memory::Tile;
use explorandum_bots::search::Slot;
use explorandum_bots::{Coast, Frontier};
use explorandum_engine::*;

/// The limits lie between the steps in which storage grows, and the smaller ones are reached.
#[test]
fn storage_that_grows_gives_the_game_of_storage_that_has_its_final_size() {
    let map = Map::load("gen:maze,size=120,seed=1").unwrap();
    for (tiles, slots) in [(5, 100), (100, 700), (150, 2500), (8192, 32_768)] {
        let play = |bots: &mut [Box<dyn Bot + Send>]| {
            let range = "3".parse().unwrap();
            let mut game = Game::new(&map, range, Hour(12_000), 1, Starts::Dealt(2)).unwrap();
            game.play_out(bots);
            (game.digest(), game.explorers().to_vec())
        };
        let growing = |name| Builtin::create_named(&format!("{name}:tiles={tiles},slots={slots}"));
        let (pool, slots) = (vec![Tile::EMPTY; tiles], vec![Slot::EMPTY; slots]);
        let frontier = Box::new(Frontier::new(pool.clone(), slots.clone()));
        assert_eq!(
            play(&mut [growing("frontier").unwrap(), growing("coast").unwrap()]),
            play(&mut [frontier, Box::new(Coast::new(pool, slots))]),
        );
    }
}
