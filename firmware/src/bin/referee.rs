//! Referees a seeded game between built-in bots, on the map that `EXPLORANDUM_MAP` names.
//! It sends the replay as the game goes, so that it needs no RAM for it.

#![no_std]
#![no_main]

use explorandum_bots::memory::Tile;
use explorandum_bots::search::Slot;
use explorandum_bots::{Bot, Coast, Frontier, NoNotes, Random};
use explorandum_core::replay::{Event, Writer};
use explorandum_core::{Game, Map, Seat, Setup, SetupError, SightTable, Starts, sight_table};
use explorandum_firmware::board::entry;
use explorandum_firmware::{HexLines, Stopwatch, fail, ram, report_ram, report_result, run, start};

include!(concat!(env!("OUT_DIR"), "/game.rs"));

const TILES: usize = 12;
const SLOTS: usize = 64;

type Pool = [Tile; TILES];
type Slots = [Slot; SLOTS];
type Bots = (Frontier<Pool, Slots>, Coast<Pool, Slots>, [Random; PLAYERS - 2]);

const NAMES: [&str; PLAYERS] = ["frontier", "coast", "random", "random", "random", "random"];

static SIGHT: SightTable<'_> = sight_table!(RANGE);

const _: () = assert!(ram::has_room_for(size_of::<([u64; WORDS], Bots)>()), "{}", TOO_LARGE);

#[entry]
fn main() -> ! {
    run(referee)
}

fn referee() {
    // The bots borrow their storage, since moving it into them would take twice the stack.
    let mut frontier_tiles = [Tile::EMPTY; TILES];
    let mut frontier_slots = [Slot::EMPTY; SLOTS];
    let mut coast_tiles = [Tile::EMPTY; TILES];
    let mut coast_slots = [Slot::EMPTY; SLOTS];
    let mut frontier = Frontier::new(&mut frontier_tiles, &mut frontier_slots);
    let mut coast = Coast::new(&mut coast_tiles, &mut coast_slots);
    let mut randoms: [Random; PLAYERS - 2] = Default::default();
    let [third, fourth, fifth, sixth] = &mut randoms;
    let bots: &mut [&mut dyn Bot; PLAYERS] =
        &mut [&mut frontier, &mut coast, third, fourth, fifth, sixth];
    let writer = begin(bots);
    play(bots, writer);
}

/// Each part has a frame of its own, so that only the game is on the stack under the bots' calls.
#[inline(never)]
fn play(bots: &mut [&mut dyn Bot; PLAYERS], mut writer: Writer<HexLines>) {
    let mut storage = [0; WORDS];
    let Ok(game) = &mut land(&mut storage) else { fail(format_args!("the game cannot start")) };
    let stopwatch = take_turns(game, bots, &mut writer);
    report(game, writer, &stopwatch);
}

#[inline(never)]
fn begin(bots: &mut [&mut dyn Bot; PLAYERS]) -> Writer<HexLines> {
    let Some(setup) = &set_up() else { fail(format_args!("the game cannot be set up")) };
    Seat::all().zip(bots).for_each(|(seat, bot)| bot.begin(&setup.briefing(seat)));
    let Ok(writer) = Writer::new(HexLines::default(), setup, MAP_NAME, NAMES);
    writer
}

#[inline(never)]
fn land(storage: &mut [u64]) -> Result<Game<'_, PLAYERS>, SetupError> {
    let Some(setup) = &set_up() else { fail(format_args!("the game cannot be set up")) };
    start(setup, &SIGHT, storage)
}

#[inline(never)]
fn take_turns(
    game: &mut Game<'_, PLAYERS>,
    bots: &mut [&mut dyn Bot; PLAYERS],
    writer: &mut Writer<HexLines>,
) -> Stopwatch {
    let mut stopwatch = Stopwatch::default();
    // Borrowed where it lies, since a copy would take as much stack again.
    while let Some((seat, observation)) = &stopwatch.time(|| game.turn()) {
        let action = bots[seat.index()].turn(observation, &mut NoNotes);
        if stopwatch.time(|| game.submit(action)).is_err() {
            fail(format_args!("a move was refused"));
        }
        let Ok(()) = writer.event(Event::Action(action));
    }
    stopwatch
}

#[inline(never)]
fn report(game: &mut Game<'_, PLAYERS>, writer: Writer<HexLines>, stopwatch: &Stopwatch) {
    let Ok(_) = writer.finish_game(game);
    report_result(game);
    // Each finished move ends in one observation. Those of hour 0 are neither timed nor counted.
    let observations = game.explorers().iter().map(|explorer| explorer.moves).sum();
    stopwatch.report("engine observations", observations);
    report_ram(size_of::<Bots>());
}

/// The build has checked the map and the settings, so no flash is spent on error messages.
#[inline(never)]
fn set_up() -> Option<Setup<'static>> {
    Setup::new(Map::from_bytes(FILE).ok()?, RANGE, HOURS, SEED, Starts::Dealt(PLAYERS)).ok()
}
