//! Whole games with any moves, against the plain model, their own forks and their own replays.

#![no_main]

use arbitrary::Arbitrary;
use explorandum_core::replay::{Event, Outcome, Replay};
use explorandum_core::*;
use explorandum_fuzz::{Landscape, Sight, record};
use explorandum_model as model;

/// The cells that the model may have to look at in one game.
const CELL_BUDGET: u32 = 8000;

#[derive(Arbitrary, Debug)]
struct Input<'a> {
    sight: Sight,
    players: u8,
    hours: u8,
    seed: u64,
    shares_the_start: bool,
    /// The turn before which the game is forked.
    fork_at: u8,
    landscape: Landscape,
    note: &'a str,
    /// The moves, which repeat when they run out.
    moves: &'a [u8],
}

fn action(byte: u8) -> Action {
    match byte {
        0..224 => Action::Step(Direction::ALL[usize::from(byte % 8)]),
        224..252 => Action::Wait,
        _ => Action::Retire,
    }
}

fn other_moves(actions: &[Action]) -> Vec<Action> {
    let other = |&action| match action {
        Action::Step(direction) => Action::Step(direction.turned(3)),
        _ => Action::Step(Direction::E),
    };
    actions.iter().map(other).collect()
}

fn check_owned_game(setup: &Setup<'_>, actions: &[Action], fork_at: usize, digest: Digest) {
    use explorandum_engine::{Game, Map};
    let play = |game: &mut Game, actions: &[Action]| {
        actions.iter().for_each(|&action| _ = game.submit(action));
        let mut counted = vec![0; game.explorers().len()];
        game.claims().for_each(|(_, claim)| counted[claim.owner.index()] += 1);
        assert_eq!(game.scores(), counted);
        game.digest()
    };
    let map = Map::new("", setup.map().into());
    let starts = Starts::Given(setup.starts());
    let mut game = Game::new(&map, setup.range(), setup.hours(), setup.seed(), starts).unwrap();
    let (before, after) = actions.split_at(fork_at);
    play(&mut game, before);
    play(&mut game.clone(), &other_moves(actions));
    assert_eq!(play(&mut game.clone(), after), digest);
    assert_eq!(play(&mut game, after), digest);
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let (sight, (world, _)) = (input.sight.table(), input.landscape.draw(20));
    let range = sight.range();
    let packed = world.packed();
    let looks = (CELL_BUDGET / (3 * range.squared() + 8)).max(1);
    let players = u32::from(input.players) % looks.min(Seat::COUNT as u32) + 1;
    let hours = u32::from(input.hours).min(looks / players);
    let starts = if input.shares_the_start { Starts::Shared } else { Starts::Dealt };
    let map = Map::from_bytes(&packed).unwrap();
    let starts = starts(players as usize);
    let setup = Setup::new(map, range, Hour(hours), input.seed, starts).unwrap();
    let mut moves = input.moves.iter().copied().map(action).cycle();
    let choose = |_: &model::Turn| moves.next().unwrap_or(Action::Wait);
    let expected = model::Game::play(&world, range, hours, setup.starts(), choose);

    let mut storage = vec![input.seed; setup.words_needed()];
    let mut game = Game::new(&setup, sight, &mut storage).unwrap();
    let mut events = Vec::new();
    let actions = Vec::from_iter(expected.turns.iter().map(|&(_, action)| action));
    let fork_at = usize::from(input.fork_at) % (actions.len() + 1);
    let digest = Digest(expected.ledger.digest(input.seed));
    check_owned_game(&setup, &actions, fork_at, digest);
    for (index, (turn, action)) in expected.turns.iter().enumerate() {
        if index == fork_at {
            let mut spare = vec![!input.seed; setup.words_needed()];
            let mut play_fork = |actions: &[Action]| {
                let mut fork = game.fork(&mut spare).unwrap();
                actions.iter().for_each(|&action| _ = fork.submit(action));
                fork.claims().tally().digest()
            };
            play_fork(&other_moves(&actions));
            assert_eq!(play_fork(&actions[fork_at..]), digest);
        }
        let (seat, observation) = game.turn().expect("the game goes on");
        assert_eq!(&model::Turn::observed(seat, &observation), turn);
        game.submit(*action).unwrap();
        events.extend((*action == Action::Wait).then_some(Event::Note(input.note)));
        events.push(Event::Action(*action));
    }
    assert!(game.turn().is_none());
    for (ours, theirs) in game.explorers().iter().zip(&expected.walkers) {
        assert_eq!(ours.position, theirs.position);
        assert_eq!((ours.moves, ours.blocked), (theirs.moves, theirs.blocked));
    }
    let tally = game.claims().tally();
    assert_eq!(tally.digest(), digest);

    let (names, outcome) = (
        vec![input.note; players as usize],
        Outcome::new(&tally, players as usize, game.count_available()),
    );
    let mut verify = |events: &[Event<'_>]| {
        let bytes = record(&setup, input.note, &names, events, &outcome);
        let replay = Replay::from_bytes(&bytes).unwrap();
        replay.verify(&mut Game::new(replay.setup(), sight, &mut storage).unwrap())
    };
    verify(&events).unwrap();
    verify(&[&events[..], &[Event::Action(Action::Wait)]].concat()).unwrap_err();
    if let Some((_, all_but_the_last)) = events.split_last() {
        verify(all_but_the_last).unwrap_err();
    }
});
