use explorandum_core::*;
use explorandum_model::{self as model, World};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::*;

fn assert_same_game(world: &World, range: Range, hours: u32, places: &[Index], moves: &[Action]) {
    let starts: Vec<_> = places.iter().map(|place| *place.get(&world.land())).collect();
    let mut moves = moves.iter().cycle();
    let expected = model::Game::play(world, range, hours, &starts, |_| *moves.next().unwrap());

    let setup = Setup::new(packed(world), range, Hour(hours), 9, Starts::Given(&starts)).unwrap();
    let mut game = start(&setup);
    for (turn, action) in &expected.turns {
        let (seat, observation) = game.turn().unwrap();
        assert_eq!(&model::Turn::observed(seat, &observation), turn);
        let text = observation.view.to_string();
        assert_eq!(View::from_text(text.as_bytes()), Some(observation.view));
        game.submit(*action).unwrap();
    }
    assert!(game.turn().is_none() && game.submit(Action::Wait).is_err());
    assert_eq!(game.hour(), Hour(hours));
    assert_eq!(claims_of(game.claims()), expected.ledger.claims(9));
    for (explorer, walker) in game.explorers().iter().zip(&expected.walkers) {
        assert_eq!(explorer.position, walker.position);
        assert_eq!((explorer.moves, explorer.blocked), (walker.moves, walker.blocked));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn games_equal_the_model(
        world in worlds(16),
        range in ranges(7),
        hours in 0..40u32,
        places in prop_oneof![9 => prop::collection::vec(any::<Index>(), 1..7), 1 => prop::collection::vec(any::<Index>(), 32)],
        moves in prop::collection::vec(actions(), 1..60),
    ) {
        assert_same_game(&world, range, hours, &places, &moves);
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn games_at_the_longest_range_equal_the_model(
        world in worlds(40),
        places in prop::collection::vec(any::<Index>(), 3),
        moves in prop::collection::vec(actions(), 9),
    ) {
        assert_same_game(&world, Range::MAX, 5, &places, &moves);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_fork_plays_the_same_game_and_leaves_its_source_alone(
        world in worlds(16),
        range in ranges(13),
        players in 1..7usize,
        moves in prop::collection::vec(actions(), 0..80),
        moment in any::<Index>(),
    ) {
        let setup = Setup::new(packed(&world), range, Hour(30), 9, Starts::Dealt(players)).unwrap();
        let play = |game: &mut Game, moves: &[Action]| {
            moves.iter().for_each(|&action| _ = game.submit(action));
            let views = Seat::all().filter_map(|seat| game.observation(seat));
            (format!("{:?}", Vec::from_iter(views)), game.explorers().to_vec(), claims_of(game.claims()))
        };
        let (before, after) = moves.split_at(moment.index(moves.len() + 1));
        let mut game = start(&setup);
        play(&mut game, before);
        let mut twin = game.fork(dirty(setup.words_needed())).unwrap();
        play(&mut game.fork(dirty(setup.words_needed())).unwrap(), &moves);

        let expected = play(&mut start(&setup), &moves);
        assert_eq!(play(&mut twin, after), expected);
        assert_eq!(play(&mut game, after), expected);
        let needed = setup.words_needed();
        assert_eq!(game.fork(dirty(needed - 1)).unwrap_err().needed, needed);
    }
}

#[test]
fn a_diagonal_passes_between_two_mountains() {
    let setup = Setup::new(drawn("S^ ^."), range("0"), Hour(3), 0, Starts::Dealt(1)).unwrap();
    let mut game = start(&setup);
    assert_eq!(game.turn().unwrap().1.around.to_string(), "~~^.^~~~");
    game.submit(Action::Step(Direction::SE)).unwrap();
    assert_eq!(game.explorers()[0].position, Position::new(1, 1));
}

#[test]
fn the_limits_are_named() {
    let map = drawn("S~");
    let refusal = |hours, starts| {
        Setup::new(map, range("1"), Hour(hours), 0, starts).unwrap_err().to_string()
    };
    assert_eq!(refusal(1, Starts::Dealt(0)), "a game takes 1 to 32 explorers, not 0");
    assert_eq!(refusal(1, Starts::Shared(33)), "a game takes 1 to 32 explorers, not 33");
    assert_eq!(
        refusal(10_000_001, Starts::Dealt(1)),
        "a game lasts at most 10000000 hours, not 10000001"
    );
    assert_eq!(
        refusal(1, Starts::Given(&[Position { x: 1, y: 0 }])),
        "the start 1,0 is not on land"
    );
    assert!(Setup::new(map, Range::MAX, Hour::LIMIT, 0, Starts::Dealt(32)).is_ok());
}

#[test]
fn the_wrong_table_or_too_little_storage_is_refused() {
    let setup = Setup::new(drawn("S"), range("2"), Hour(1), 0, Starts::Dealt(2)).unwrap();
    let needed = setup.words_needed();
    let other_table = Game::new(&setup, table(range("2.5")), dirty(needed));
    assert_eq!(other_table.unwrap_err(), SetupError::SightTable);
    let too_little = Game::new(&setup, table(range("2")), dirty(needed - 1));
    assert!(matches!(too_little, Err(SetupError::Storage(error)) if error.needed == needed));
}

#[test]
fn storage_is_about_one_or_two_bytes_a_cell() {
    let bytes = |side, d, players| {
        8 * Game::words_needed(Size::new(side, side).unwrap(), range(d), players)
    };
    assert_eq!(bytes(40, "3", 6), 46 * 46 + 20 + 7 * 8);
    assert_eq!(bytes(40, "3.2", 6), 2 * 46 * 46 + 32 + 7 * 8);
    assert!(bytes(4096, "64", 32) < 4096 * 4096 * 22 / 10);
}

#[test]
fn a_game_with_few_seats_plays_the_same_and_refuses_more() {
    let setup = |players| {
        Setup::new(drawn("S..S"), range("2"), Hour(4), 1, Starts::Dealt(players)).unwrap()
    };
    let duel = |setup: &Setup<'static>| {
        Game::<2>::with_seats(setup, table(setup.range()), dirty(setup.words_needed()))
    };
    assert_eq!(duel(&setup(2)).unwrap().claims().tally(), start(&setup(2)).claims().tally());
    assert_eq!(duel(&setup(3)).unwrap_err(), SetupError::Seats(3));
}

#[test]
fn debug_output_tells_a_bot_nothing_more() {
    let starts = [Position::new(0, 0), Position::new(4, 0)];
    let setup = Setup::new(drawn("S.^.."), range("1"), Hour(1), 0, Starts::Given(&starts)).unwrap();
    let game = start(&setup);
    let observation = game.turn().unwrap().1;
    assert_eq!(format!("{:?} {:?}", observation.view, observation.others), "View(?~?/~../?~?) []");
}
