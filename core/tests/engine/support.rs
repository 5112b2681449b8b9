use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use explorandum_core::*;
use explorandum_model::World;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn range(text: &str) -> Range {
    text.parse().unwrap()
}

pub(crate) fn seat(index: usize) -> Seat {
    Seat::new(index).unwrap()
}

pub(crate) fn table(range: Range) -> SightTable<'static> {
    static BUILT: LazyLock<Mutex<HashMap<Range, SightTable>>> = LazyLock::new(Mutex::default);
    let build = || SightTable::build(range, dirty(SightTable::words_needed(range))).unwrap();
    *BUILT.lock().unwrap().entry(range).or_insert_with(build)
}

/// Storage whose contents the engine must not rely on.
pub(crate) fn dirty(words: usize) -> &'static mut [u64] {
    vec![0x7a5c_3e1f_9d8b_6042; words].leak()
}

pub(crate) fn packed(world: &World) -> Map<'static> {
    Map::from_bytes(world.packed().leak()).unwrap()
}

pub(crate) fn drawn(drawing: &str) -> Map<'static> {
    packed(&World::drawn(drawing))
}

pub(crate) fn start(setup: &Setup<'static>) -> Game<'static> {
    Game::new(setup, table(setup.range()), dirty(setup.words_needed())).unwrap()
}

pub(crate) fn claims_of(claims: &Claims) -> Vec<(Position, u32, Seat)> {
    claims.iter().map(|(cell, claim)| (cell, claim.distance.squared(), claim.owner)).collect()
}

/// Islands from open to nearly solid, each with at least one arrival point.
pub(crate) fn worlds(max_side: usize) -> impl Strategy<Value = World> {
    let mountains = prop::sample::select(vec![0, 1, 3, 10, 25, 45, 80]);
    (1..=max_side, 1..=max_side, mountains).prop_flat_map(|(width, height, mountains)| {
        let symbol = (0..100u8).prop_map(move |roll| match roll {
            roll if roll < mountains => b'^',
            roll if roll >= 88 => b'~',
            _ => b'.',
        });
        let cells = prop::collection::vec(symbol, width * height);
        (cells, 0..width * height).prop_map(move |(mut cells, arrival)| {
            cells[arrival] = b'S';
            let rows: Vec<_> = cells.chunks(width).map(String::from_utf8_lossy).collect();
            World::drawn(&rows.join("\n"))
        })
    })
}

/// Whole and fractional ranges, zero included.
pub(crate) fn ranges(max: u32) -> impl Strategy<Value = Range> {
    // Both sides of where cells get wide, and of where the window gains its first and second ring.
    let sides = [207_244, 4 << 16, 12 << 16].map(|first| [first - 1, first]).concat();
    let thresholds = prop::sample::select(sides).prop_map(move |bits| bits.min(max << 16));
    let bits = prop_oneof![
        (0..=max).prop_map(|whole| whole << 16),
        0..=max << 16,
        0..=3u32 << 16,
        thresholds
    ];
    bits.prop_map(|bits| Range::from_bits(bits).unwrap())
}

pub(crate) fn actions() -> impl Strategy<Value = Action> {
    let step = prop::sample::select(Direction::ALL.to_vec()).prop_map(Action::Step);
    prop_oneof![100 => step, 15 => Just(Action::Wait), 1 => Just(Action::Retire)]
}
