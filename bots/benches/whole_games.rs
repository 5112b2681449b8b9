//! Whole games of six `random` bots at d = 3, beside the same games' observations alone.

use std::hint::black_box;
use std::time::{Duration, Instant};

use explorandum_bots::{Bot, NoNotes, Random};
use explorandum_core::*;

const RANGE: Range = Range::whole(3).unwrap();
static SIGHT: SightTable = sight_table!(RANGE);
const PLAYERS: usize = 6;
const HOURS: Hour = Hour(1000);
const GAMES: u64 = 40;
/// The two sides take turns. The round with the median ratio counts, since a shared machine's speed
/// drifts more between rounds than within one.
const ROUNDS: usize = 31;

/// Who stood where, by the hour.
type Arrivals = Vec<Vec<(Seat, Position)>>;

/// From the landing to the last hour's claims. `watch` is shown the game before each turn.
fn play<'a>(
    setup: &Setup<'a>,
    storage: &'a mut [u64],
    mut watch: impl FnMut(&Game<'_>),
) -> Game<'a> {
    let mut bots: [Random; PLAYERS] = Default::default();
    Seat::all().zip(&mut bots).for_each(|(seat, bot)| bot.begin(&setup.briefing(seat)));
    let mut game = Game::new(setup, black_box(SIGHT), storage).unwrap();
    while let Some((seat, observation)) = game.turn() {
        watch(&game);
        let action = bots[seat.index()].turn(&observation, &mut NoNotes);
        game.submit(action).unwrap();
    }
    watch(&game);
    game
}

fn record(setup: &Setup<'_>, storage: &mut [u64]) -> (Arrivals, Digest) {
    let (mut arrivals, mut before) = (Arrivals::new(), [None; PLAYERS]);
    let game = play(setup, storage, |game| {
        let places = Seat::all().zip(game.explorers()).map(|(seat, at)| (seat, at.position));
        let moved = places.filter(|&(seat, at)| before[seat.index()].replace(at) != Some(at));
        arrivals.extend(Some(Vec::from_iter(moved)).filter(|hour| !hour.is_empty()));
    });
    (arrivals, game.claims().tally().digest())
}

/// Sight and claims, and nothing else.
fn observe<'a>(setup: &Setup<'_>, arrivals: &Arrivals, storage: &'a mut [u64]) -> Claims<'a> {
    let map = setup.map();
    let sight = black_box(SIGHT);
    let mut claims = Claims::new(map.size(), sight, setup.seed(), storage).unwrap();
    let mut views = [[0; Visible::words_needed(RANGE)]; PLAYERS];
    for hour in arrivals {
        let mut sightings = heapless::Vec::<_, PLAYERS>::new();
        for (&(seat, from), view) in hour.iter().zip(&mut views) {
            let _ =
                sightings.push(Sighting::new(seat, from, sight.look(&map, from, view).unwrap()));
        }
        claims.settle(&sightings).unwrap();
    }
    claims
}

fn time(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

fn main() {
    println!("map         ns a turn  observation  ratio  million turns a second");
    let mut worst = 0.0f64;
    for bundled in explorandum_maps::bundled() {
        let island = bundled.island();
        let setup = |seed| Setup::new(island.map(), RANGE, HOURS, seed, Starts::Dealt(PLAYERS));
        let setups: Vec<_> = (0..GAMES).map(|seed| setup(seed).unwrap()).collect();
        let storage = &mut vec![0; setups[0].words_needed()];
        let records: Vec<_> = setups.iter().map(|setup| record(setup, storage)).collect();
        for (setup, (arrivals, digest)) in setups.iter().zip(&records) {
            assert_eq!(observe(setup, arrivals, storage).tally().digest(), *digest);
        }
        let mut rounds = [(); ROUNDS].map(|()| {
            let whole = time(|| {
                setups.iter().for_each(|setup| _ = black_box(play(setup, storage, |_| {})))
            });
            let alone = time(|| {
                for (setup, (arrivals, _)) in setups.iter().zip(&records) {
                    black_box(observe(setup, arrivals, storage));
                }
            });
            [whole, alone]
        });
        rounds.sort_by_key(|[whole, alone]| 1000 * whole.as_nanos() / alone.as_nanos());
        let turns = records.iter().flat_map(|(arrivals, _)| arrivals).flatten().count();
        let [whole, alone] = rounds[ROUNDS / 2].map(|time| time.as_secs_f64() * 1e9 / turns as f64);
        let name = bundled.name();
        let ratio = whole / alone;
        let rate = 1e3 / whole;
        println!("{name:<12}{whole:>9.1}{alone:>13.1}{ratio:>7.2}{rate:>24.1}");
        worst = worst.max(ratio);
    }
    println!("worst {worst:.2}");
}
