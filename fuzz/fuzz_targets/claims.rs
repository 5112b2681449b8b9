//! Feeds the claim resolver any stream of observations, and holds it against the plain model.

#![no_main]

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use arbitrary::Arbitrary;
use explorandum_core::*;
use explorandum_fuzz::Sight;
use explorandum_model::{Ledger, mix};
use libfuzzer_sys::fuzz_target;

/// The model keeps every sighting, so a stream ends after this many.
const CELL_BUDGET: u32 = 30_000;

#[derive(Arbitrary, Debug)]
struct Input {
    seed: u64,
    sight: Sight,
    size: (u8, u8),
    shuffle: u64,
    looks: Vec<Look>,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
struct Look {
    starts_an_hour: bool,
    seat: u8,
    place: (u8, u8),
    /// The salt for a pattern of hidden cells. Her own cell is always visible.
    shadows: Option<u8>,
}

struct Observed {
    seat: Seat,
    from: Position,
    cells: HashSet<Offset>,
}

type Stream<'a> = Vec<Vec<&'a Observed>>;
type Owners = Vec<(Position, u32, Seat)>;

struct Board {
    size: Size,
    sight: SightTable<'static>,
    seed: u64,
}

impl Board {
    fn new(input: &Input) -> Self {
        let side = |byte: u8| u32::from(byte % 24) + 1;
        Self {
            size: Size::new(side(input.size.0), side(input.size.1)).unwrap(),
            sight: input.sight.table(),
            seed: input.seed,
        }
    }

    fn observe(&self, look: Look) -> Observed {
        let (x, y) = (
            u32::from(look.place.0) % self.size.width(),
            u32::from(look.place.1) % self.size.height(),
        );
        let radius = self.sight.range().radius() as i32;
        let square =
            (-radius..=radius).flat_map(|y| (-radius..=radius).map(move |x| Offset::new(x, y)));
        let is_hidden = |cell: Offset| {
            let place = (cell.x + 200 * cell.y) as u64;
            cell != Offset::ZERO
                && look
                    .shadows
                    .is_some_and(|salt| mix(place << 8 | u64::from(salt)).is_multiple_of(3))
        };
        Observed {
            seat: Seat::new(usize::from(look.seat) % Seat::COUNT).unwrap(),
            from: Position::new(x as i32, y as i32),
            cells: square
                .filter(|&cell| self.sight.range().contains(cell) && !is_hidden(cell))
                .collect(),
        }
    }

    fn resolve(&self, stream: &Stream) -> (Owners, Tally) {
        let range = self.sight.range();
        let mut storage = vec![u64::MAX; Claims::words_needed(self.size, range)];
        let mut claims = Claims::new(self.size, self.sight, self.seed, &mut storage).unwrap();
        for hour in stream {
            let mut views = vec![vec![0; Visible::words_needed(range)]; hour.len()];
            let sightings = hour.iter().zip(&mut views).map(|(observed, view)| {
                let visible = Visible::from_fn(range, view, |cell| observed.cells.contains(&cell));
                Sighting::new(observed.seat, observed.from, visible.unwrap())
            });
            claims.settle(&sightings.collect::<Vec<_>>()).unwrap();
        }
        let owners =
            claims.iter().map(|(cell, claim)| (cell, claim.distance.squared(), claim.owner));
        (owners.collect(), claims.tally())
    }
}

fn ledger(stream: &Stream) -> Ledger {
    let mut ledger = Ledger::default();
    for (hour, observations) in (0..).zip(stream) {
        for observed in observations {
            ledger.record(
                hour,
                observed.seat,
                observed.from,
                &Vec::from_iter(observed.cells.iter().copied()),
            );
        }
    }
    ledger
}

fn shuffled<'a>(stream: &Stream<'a>, mut salt: u64) -> Stream<'a> {
    let mut stream = stream.clone();
    for hour in &mut stream {
        hour.sort_by_cached_key(|_| {
            salt = mix(salt);
            salt
        });
    }
    stream
}

/// Each observation twice in its hour, and once more in the next.
fn repeated<'a>(stream: &Stream<'a>) -> Stream<'a> {
    let none = Vec::new();
    let now = stream.iter().chain([&none]);
    let before = [&none].into_iter().chain(stream);
    now.zip(before).map(|(now, before)| [&now[..], before, now].concat()).collect()
}

fn check_first_to_stand_alone(stream: &Stream, owners: &Owners) {
    let owner: HashMap<_, _> = owners.iter().map(|&(cell, _, seat)| (cell, seat)).collect();
    let mut trodden = HashSet::new();
    for hour in stream {
        for first in hour.iter().filter(|observed| trodden.insert(observed.from)) {
            if hour.iter().all(|other| other.from != first.from || other.seat == first.seat) {
                assert_eq!(
                    owner[&first.from], first.seat,
                    "the first to stand alone on a cell owns it"
                );
            }
        }
    }
}

/// Says so on each new record, which is how CI knows that the fuzzer gets to the draw.
fn announce_widest_tie(ledger: &Ledger) {
    static WIDEST: AtomicUsize = AtomicUsize::new(1);
    let widest = ledger.contenders().map(|(_, _, seats)| seats.len()).max().unwrap_or(0);
    for seats in WIDEST.fetch_max(widest, Ordering::Relaxed) + 1..=widest {
        eprintln!("reached a tie of at least {seats}");
    }
}

fuzz_target!(|input: Input| {
    let board = Board::new(&input);
    let affordable = (CELL_BUDGET / (3 * board.sight.range().squared() + 1)).min(200) as usize;
    let looks = input.looks.iter().take(affordable);
    let observed: Vec<_> = looks.map(|&look| (look.starts_an_hour, board.observe(look))).collect();
    let hours = observed.chunk_by(|_, (starts_an_hour, _)| !starts_an_hour);
    let stream: Stream =
        hours.map(|hour| hour.iter().map(|(_, observed)| observed).collect()).collect();

    let (owners, tally) = board.resolve(&stream);
    let ledger = ledger(&stream);
    assert_eq!(owners, ledger.claims(board.seed), "the resolver agrees with the model");
    assert_eq!(tally.digest().0, ledger.digest(board.seed));
    assert_eq!(
        owners,
        board.resolve(&shuffled(&stream, input.shuffle)).0,
        "order within an hour is nothing"
    );
    assert_eq!(
        owners,
        board.resolve(&repeated(&stream)).0,
        "a repeated observation changes nothing"
    );
    check_first_to_stand_alone(&stream, &owners);
    for seat in Seat::all() {
        let owned = owners.iter().filter(|(_, _, owner)| *owner == seat).count();
        assert_eq!(tally.cells(seat) as usize, owned, "the counts add up");
    }
    announce_widest_tie(&ledger);
});
