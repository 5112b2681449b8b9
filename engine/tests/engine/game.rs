use explorandum_engine::*;
use explorandum_model as model;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_clone_plays_the_same_game_and_leaves_its_source_alone(
        mut game in games(),
        mut recycled in games(),
        moves in moves(),
        other_moves in moves(),
        moment in any::<Index>(),
    ) {
        let mut unforked = game.clone();
        play(&mut unforked, &moves);
        let (before, after) = moves.split_at(moment.index(moves.len()));
        play(&mut game, before);
        let mut twin = game.clone();
        recycled.clone_from(&game);
        play(&mut game.clone(), &other_moves);
        for copy in [&mut twin, &mut recycled, &mut game] {
            play(copy, after);
            assert_eq!((copy.digest(), position(copy)), (unforked.digest(), position(&unforked)));
        }
    }

    #[test]
    fn the_running_scores_equal_a_count_after_every_move(mut game in games(), moves in moves()) {
        for action in moves {
            let mut counted = vec![0; game.explorers().len()];
            game.claims().for_each(|(_, claim)| counted[claim.owner.index()] += 1);
            assert_eq!(game.scores(), counted);
            let _ = game.submit(action);
        }
    }

    #[test]
    fn it_plays_as_the_model_does(moves in moves(), bits in 0..5u32 << 16, seed in any::<u64>()) {
        let drawing = "S..^.S\n.~....\n..^^..\nS....S";
        let range = Range::from_bits(bits).unwrap();
        let mut game = Game::new(&drawn(drawing), range, Hour(25), seed, Starts::Dealt(5)).unwrap();
        let starts = Vec::from_iter(game.explorers().iter().map(|explorer| explorer.start));
        let mut moves = moves.iter().cycle();
        let world = model::World::drawn(drawing);
        let expected = model::Game::play(&world, range, 25, &starts, |_| *moves.next().unwrap());
        for (turn, action) in &expected.turns {
            let (seat, observation) = game.turn().unwrap();
            assert_eq!(&model::Turn::observed(seat, &observation), turn);
            game.submit(*action).unwrap();
        }
        assert!(game.is_over());
        assert_eq!(game.digest().0, expected.ledger.digest(seed));
    }
}

#[test]
fn a_game_outlives_its_map_and_goes_to_another_thread() {
    let range = "3".parse().unwrap();
    let mut game = Game::new(&drawn("S..."), range, Hour(9), 1, Starts::Dealt(2)).unwrap();
    let mut bots = [Builtin::create_named("frontier").unwrap()];
    let played = std::thread::spawn(move || {
        game.play_out(&mut bots);
        game
    });
    let explorers = played.join().unwrap().explorers().to_vec();
    assert_eq!((explorers[0].position, explorers[1].moves), (Position::new(3, 0), 0));
}

#[test]
fn a_file_is_loaded_with_its_warnings_and_errors_are_safe_to_print() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cove.txt"), "~..\n").unwrap();
    let map = Map::load(folder.path().join("cove.txt")).unwrap();
    assert_eq!((map.name(), map.warnings().len()), ("cove", 1));
    assert!(matches!(Map::load(folder.path()), Err(LoadError::Folder(_))));
    assert!(matches!(Map::load("gen:lakes"), Err(LoadError::Recipe(_))));
    let refusal = Map::load("\x1b[2J").unwrap_err().to_string();
    assert!(refusal.starts_with("there is no map file `\\u{1b}[2J`, and the bundled"), "{refusal}");
}
