use explorandum_engine::*;
use explorandum_model::{self as model, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn drawn(drawing: &str) -> Map {
    Map::new("drawn", explorandum_maps::parse(drawing.as_bytes()).unwrap().island)
}

/// New games on small maps, crowded enough for many ties.
pub(crate) fn games() -> impl Strategy<Value = Game> {
    let maps = prop::sample::select(vec!["cape", "tiny", "gen:maze,size=14,seed=1", "atoll"]);
    let ranges = prop_oneof![9 => 0..6u32 << 16, 1 => 0..=Range::MAX.to_bits()];
    let players = prop_oneof![9 => 1..7usize, 1 => Just(Seat::COUNT)];
    (maps, ranges, 0..50u32, any::<u64>(), players, any::<bool>()).prop_map(
        |(map, range, hours, seed, players, is_shared)| {
            let starts = if is_shared { Starts::Shared(players) } else { Starts::Dealt(players) };
            let range = Range::from_bits(range).unwrap();
            Game::new(&Map::load(map).unwrap(), range, Hour(hours), seed, starts).unwrap()
        },
    )
}

pub(crate) fn moves() -> impl Strategy<Value = Vec<Action>> {
    let step = prop::sample::select(Direction::ALL.to_vec()).prop_map(Action::Step);
    let action = prop_oneof![100 => step, 15 => Just(Action::Wait), 1 => Just(Action::Retire)];
    prop::collection::vec(action, 1..120)
}

/// Submits as many of `moves` as the game has turns for.
pub(crate) fn play(game: &mut Game, moves: &[Action]) {
    moves.iter().for_each(|&action| _ = game.submit(action));
}

/// All that can be told of a game but its counts of moves.
pub(crate) fn position(game: &Game) -> String {
    let observations = Vec::from_iter(Seat::all().filter_map(|seat| game.observation(seat)));
    let next = game.turn().map(|(seat, _)| seat);
    format!("{next:?} {observations:?} {:?} {:?}", game.scores(), Vec::from_iter(game.claims()))
}

/// Plays `moves` over and over. Each seat that retires and is even counts as crashed.
pub(crate) fn recorded(mut game: Game, moves: &[Action]) -> Replay {
    let names = ["ann", "bob"].into_iter().cycle().take(game.explorers().len());
    let mut recorder = Recorder::new(Vec::new(), &game, names).unwrap();
    let mut crashes = Vec::new();
    for &action in moves.iter().cycle() {
        let Some((seat, _)) = game.turn() else { break };
        if action == Action::Retire && seat.index() % 2 == 0 {
            crashes.push((seat, game.hour()));
        }
        recorder.submit(&mut game, action).unwrap();
    }
    let mut outcome = game.outcome();
    for (seat, hour) in crashes {
        outcome.seats_mut()[seat.index()].failure = Some((Fault::Crashed, hour));
    }
    Replay::from_bytes(recorder.finish_with(&game, &outcome).unwrap()).unwrap()
}

pub(crate) fn world(map: &Map) -> World {
    let symbol = |x, y| char::from(map.terrain(Position::new(x as i32, y as i32)).symbol());
    let row = |y| (0..map.size().width()).map(|x| symbol(x, y)).chain([' ']).collect::<String>();
    World::drawn(&(0..map.size().height()).map(row).collect::<String>())
}

/// The same game as the plain model plays it.
pub(crate) fn modelled(replay: &Replay, world: &World) -> model::Game {
    let (game, mut actions) = (replay.end(), replay.actions());
    let starts = Vec::from_iter(game.explorers().iter().map(|explorer| explorer.start));
    model::Game::play(world, game.range(), game.hours().0, &starts, |_| actions.next().unwrap())
}

/// The model's sight takes time in the fourth power of the range.
pub(crate) fn is_quick_to_model(game: &Game) -> bool {
    game.range().radius() as usize * game.explorers().len() <= 160 && game.range().radius() <= 24
}
