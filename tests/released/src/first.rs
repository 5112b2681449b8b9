//! Core, maps, bots and the protocol, as the first release has them.

use std::convert::Infallible;
use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use explorandum_bots::memory::{Memory, Tile};
use explorandum_bots::search::{Grid, Search, Slot, hours};
use explorandum_bots::space::{Board, Cycle, Cyclist, Estimator};
use explorandum_bots::*;
use explorandum_core::replay::{Event, Fault, Outcome, Replay, ReplayError, Sink, Writer};
use explorandum_core::*;
use explorandum_maps::{Bundled, Format, Island, ReadError, Recipe, Style, parse, read, survey};
use explorandum_protocol::{End, Hello, LineBuffer, Message, Reply, TurnLine, longest_line};

const RANGE: Range = Range::whole(2).unwrap();
static SIGHT: SightTable<'static> = sight_table!(RANGE);

struct Bytes(Vec<u8>);

impl Sink for Bytes {
    type Error = Infallible;

    fn put(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        self.0.extend(bytes);
        Ok(())
    }
}

/// Takes the first open step, and hears of the game only through the protocol's lines.
struct Wired;

impl Bot for Wired {
    fn begin(&mut self, briefing: &Briefing) {
        let line = Hello::new(*briefing, 1000, 0).to_string();
        let Ok(Some(Message::Hello(hello))) = Message::parse(line.as_bytes()) else { panic!() };
        assert_eq!((hello.briefing, hello.turn_ms, hello.game_ms), (*briefing, 1000, 0));
    }

    fn turn(&mut self, observation: &Observation<'_>, notes: &mut dyn Notes) -> Action {
        let mut buffer = LineBuffer::<{ longest_line(2) }>::new();
        TurnLine(observation).to_string().bytes().for_each(|byte| _ = buffer.push(byte));
        let line = buffer.push(b'\n').unwrap().unwrap();
        let Ok(Some(Message::Turn(turn))) = Message::parse(line) else { panic!() };
        assert_eq!(turn.observation(), *observation);
        notes.mark(Mark::new(observation.position, Some(Colour([1, 2, 3]))));
        let action = turn.observation().around.open().next().map_or(Action::Wait, Action::Step);
        let reply = Reply::Act { action, hour: Some(observation.hour) }.to_string();
        let Ok(Some(Reply::Act { action, .. })) = Reply::parse(&reply) else { panic!() };
        action
    }
}

fn start<'a>(setup: &Setup<'a>, storage: &'a mut [u64]) -> Game<'a> {
    Game::new(setup, SIGHT, storage).unwrap()
}

#[test]
fn a_referee_plays_records_and_verifies() {
    let island = Bundled::find("tiny").unwrap().island();
    let setup = Setup::new(island.map(), RANGE, Hour(20), 7, Starts::Dealt(2)).unwrap();
    let moves = [Action::Step(Direction::E), Action::Wait, Action::Step(Direction::SW)];
    let mut bots: [Box<dyn Bot>; 2] = [Box::new(Wired), Box::new(Script::new(moves))];
    Seat::all().zip(&mut bots).for_each(|(seat, bot)| bot.begin(&setup.briefing(seat)));

    // A length that is written out must stay enough.
    let mut storage = [0; 59];
    let mut game = start(&setup, &mut storage);
    let Ok(mut writer) = Writer::new(Bytes(Vec::new()), &setup, "tiny", ["a", "b"]);
    while let Some((seat, observation)) = game.turn() {
        let action = bots[seat.index()].turn(&observation, &mut NoNotes);
        let Ok(()) = writer.event(Event::Note("why"));
        let Ok(()) = writer.event(Event::Action(action));
        game.submit(action).unwrap();
    }
    let _: GameOver = game.submit(Action::Retire).unwrap_err();
    let claims: &Claims<'_> = game.claims();
    let tally: Tally = claims.tally();
    let explorer: Explorer = game.explorers()[1];
    assert_eq!(
        format!("{} {} {}", tally.digest(), tally.cells(Seat::FIRST), game.hour()),
        "587b745bb0c2b245 45 20"
    );
    assert_eq!((explorer.moves, explorer.blocked), (3, 1));
    assert_eq!(claims.get(explorer.position).unwrap().distance.squared(), 0);
    assert_eq!(claims.bounds(), (Position::new(-2, -2), Position::new(13, 10)));

    let available = SIGHT.available(&setup.map(), &mut [0; Visible::words_needed(RANGE)]).unwrap();
    let mut outcome = Outcome::new(&tally, 2, available);
    outcome.seats_mut()[1].failure = Some((Fault::Crashed, Hour(6)));
    let Ok(Bytes(bytes)) = writer.finish(&outcome);
    let replay = Replay::from_bytes(&bytes).unwrap();
    assert_eq!((replay.setup(), replay.map_name(), replay.outcome()), (&setup, "tiny", &outcome));
    assert_eq!(Vec::from_iter(replay.names()), ["a", "b"]);
    assert_eq!(replay.events().count(), 2 * replay.actions().count());
    replay.verify(&mut start(&setup.until(Hour::LIMIT), &mut storage)).unwrap();
    assert_eq!(Replay::from_bytes(&bytes[..20]).unwrap_err(), ReplayError::Truncated);
    assert_eq!(End::new(3, 9).to_string(), "end cells=3 available=9");
}

#[test]
fn claims_are_resolved_without_a_game() {
    let size = Size::new(3, 1).unwrap();
    let mut bytes = vec![0; Map::bytes_needed(size)];
    let mut builder = MapBuilder::new(size, &mut bytes).unwrap();
    builder.set_arrival_point(Position::new(0, 0));
    builder.set(Position::new(1, 0), Terrain::Mountain);
    let map = builder.finish().unwrap();

    let mut table = vec![0; SightTable::words_needed(RANGE)];
    let sight = SightTable::build(RANGE, &mut table).unwrap();
    let mut view = [0; Visible::words_needed(RANGE)];
    let visible = sight.look(&map, Position::new(0, 0), &mut view).unwrap();
    assert!(visible.contains(Offset::new(1, 0)) && !visible.contains(Offset::new(2, 0)));

    let mut storage = vec![0; Claims::words_needed(size, RANGE)];
    let mut claims = Claims::new(size, sight, 1, &mut storage).unwrap();
    claims.settle(&[Sighting::new(Seat::FIRST, Position::new(0, 0), visible)]).unwrap();
    assert_eq!(claims.iter().count() as u32, visible.count());
    let short: StorageError = Claims::new(size, sight, 1, &mut []).unwrap_err();
    assert_eq!(short.needed, Claims::words_needed(size, RANGE));
}

#[test]
fn maps_are_made_saved_and_read() {
    let recipe = Recipe::new(Style::Lakes, 16, 1).unwrap().symmetric();
    assert_eq!("gen:lakes,seed=1,size=16,symmetric".parse(), Ok(recipe));
    let island = recipe.generate();
    assert_eq!(survey(island.map()).land, 110);
    for format in [Format::Text, Format::Xml, Format::Packed] {
        let mut bytes = Vec::new();
        explorandum_maps::write(island.map(), format, &mut bytes).unwrap();
        let parsed = parse(&bytes).unwrap();
        assert_eq!((parsed.island, parsed.warnings), (Island::from(island.map()), Vec::new()));
    }
    assert!(matches!(read("no such file".as_ref()), Err(ReadError::Io(_))));
}

#[test]
fn the_built_in_bots_and_their_tools_take_lent_storage() {
    let tiles = || vec![Tile::EMPTY; 16];
    let slots = || vec![Slot::EMPTY; Slot::needed(200)];
    let workspace = vec![0; Effort::LEAST.workspace_needed()];
    let bots: [Box<dyn Bot>; 5] = [
        Box::new(Random::default()),
        Box::new(Frontier::new(tiles(), slots())),
        Box::new(Coast::new(tiles(), slots())),
        Box::new(Cyclist::new(Estimator::Scouts { walkers: 3 }, tiles(), slots())),
        Box::new(Pioneer::new(Effort::LEAST, tiles(), slots(), workspace).unwrap()),
    ];
    let island = parse(b"S...\n").unwrap().island;
    let setup = Setup::new(island.map(), RANGE, Hour(9), 1, Starts::Shared(1)).unwrap();
    let mut storage = vec![0; setup.words_needed()];
    let game = start(&setup, &mut storage);
    let observation = game.observation(Seat::FIRST).unwrap();
    for mut bot in bots {
        bot.begin(&setup.briefing(Seat::FIRST));
        assert_eq!(bot.turn(&observation, &mut NoNotes), Action::Step(Direction::E));
    }

    let mut navigator = Navigator::new([Tile::EMPTY; 4], [Slot::EMPTY; 16]);
    navigator.begin(&setup.briefing(Seat::FIRST));
    navigator.observe(&observation);
    let is_far = |memory: &Memory<_>, cell| u32::from(memory.get(cell).nearest_squared() > Some(1));
    assert_eq!(navigator.seek(9, is_far), Sought::Found(Offset::new(2, 0)));
    assert_eq!(navigator.step(&observation), Action::Step(Direction::E));

    let mut slots = slots();
    let mut search = Search::new(Grid::new(|cell| island.map().is_land(cell)), hours, &mut slots);
    search.add_source(Position::new(0, 0));
    assert_eq!(search.last().unwrap().cost, 6);
    let cycle = Cycle::new(Position::new(1, 1), Direction::N);
    assert!(Board::from_fn(|_| true).is_free(cycle.cell()));
}

/// These hold by building.
const _: () = {
    const fn is_a_value<T: Clone + Debug + Eq + Hash + Send + Sync + Unpin>() {}
    const fn survives_unwinding<T: UnwindSafe + RefUnwindSafe>() {}
    const fn crosses_threads<T: Debug + Send + Sync>() {}
    const fn is_copied<T: Copy + Send + Sync>() {}
    const fn fits_a_static<T: Clone + Send + Sync + 'static>() {}
    is_a_value::<(Island, Recipe, Position, Offset, Range, Hour, Seat, Action, Digest)>();
    survives_unwinding::<(Island, Setup<'_>, Replay<'_>, Tally)>();
    crosses_threads::<(Game<'_>, Claims<'_>, Replay<'_>, Setup<'_>)>();
    is_copied::<(Map<'_>, SightTable<'_>, Visible<'_>, Observation<'_>, Claim, Explorer)>();
    fits_a_static::<(Random, Frontier<[Tile; 1], [Slot; 4]>)>();
    let _: fn() -> std::process::ExitCode = explorandum::main;
};
