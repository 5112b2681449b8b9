//! Feeds the claim resolver any stream of observations, and compares it with the plain model.

#![no_main]

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use arbitrary::Arbitrary;
use explorandum_core::*;
use explorandum_fuzz::Sight;
use explorandum_model::{ClaimGrid, Stencil, digest, mix};
use libfuzzer_sys::fuzz_target;

/// A stream ends after about this many cells have been seen.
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
    /// The salt for a pattern of hidden cells. The explorer's own cell is always visible.
    shadows: Option<u8>,
}

/// The cells that one pattern of shadows leaves, for the resolver and for the oracle.
struct Pattern {
    visible: Visible<'static>,
    stencil: Stencil,
}

impl Pattern {
    /// Returns the cached pattern, building it on first use.
    fn of(sight: Sight, shadows: Option<u8>) -> &'static Self {
        static MADE: [[OnceLock<Pattern>; 257]; Sight::COUNT] =
            [const { [const { OnceLock::new() }; _] }; _];
        MADE[sight.index()][shadows.map_or(256, usize::from)].get_or_init(|| {
            let range = sight.table().range();
            let is_visible = |cell: Offset| {
                let place = (cell.x + 200 * cell.y) as u64;
                let hides = |salt| mix(place << 8 | u64::from(salt)).is_multiple_of(3);
                cell == Offset::ZERO || !shadows.is_some_and(hides)
            };
            let radius = range.radius() as i32;
            let square =
                (-radius..=radius).flat_map(|y| (-radius..=radius).map(move |x| Offset::new(x, y)));
            let cells =
                Vec::from_iter(square.filter(|&cell| range.contains(cell) && is_visible(cell)));
            let storage = vec![0; Visible::words_needed(range)].leak();
            Self {
                visible: Visible::from_fn(range, storage, is_visible).unwrap(),
                stencil: Stencil::new(range.radius(), &cells),
            }
        })
    }
}

#[derive(Clone, Copy)]
struct Observed {
    hour: u16,
    seat: Seat,
    from: Position,
    pattern: &'static Pattern,
}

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

    fn stream(&self, input: &Input) -> Vec<Observed> {
        let affordable = (CELL_BUDGET / (3 * self.sight.range().squared() + 1)).min(200) as usize;
        let mut hour = 0;
        let observe = |look: &Look| {
            hour += u16::from(look.starts_an_hour);
            let x = u32::from(look.place.0) % self.size.width();
            let y = u32::from(look.place.1) % self.size.height();
            Observed {
                hour,
                seat: Seat::new(usize::from(look.seat) % Seat::COUNT).unwrap(),
                from: Position::new(x as i32, y as i32),
                pattern: Pattern::of(input.sight, look.shadows),
            }
        };
        input.looks.iter().take(affordable).map(observe).collect()
    }

    fn storage(&self) -> Vec<u64> {
        vec![u64::MAX; Claims::words_needed(self.size, self.sight.range())]
    }

    fn resolve<'a>(&self, stream: &[Observed], storage: &'a mut [u64]) -> Claims<'a> {
        let mut claims = Claims::new(self.size, self.sight, self.seed, storage).unwrap();
        let mut sightings = Vec::with_capacity(stream.len());
        for hour in hours(stream) {
            sightings.clear();
            sightings.extend(
                hour.iter().map(|seen| Sighting::new(seen.seat, seen.from, seen.pattern.visible)),
            );
            claims.settle(&sightings).unwrap();
        }
        claims
    }

    fn oracle(&self, stream: &[Observed]) -> ClaimGrid {
        let sightings =
            stream.iter().map(|seen| (seen.hour, seen.seat, seen.from, &seen.pattern.stencil));
        ClaimGrid::new(self.size, self.sight.range().radius(), &Vec::from_iter(sightings))
    }
}

fn hours(stream: &[Observed]) -> impl Iterator<Item = &[Observed]> {
    stream.chunk_by(|one, other| one.hour == other.hour)
}

fn shuffled(stream: &[Observed], mut salt: u64) -> Vec<Observed> {
    let mut stream = stream.to_vec();
    for hour in stream.chunk_by_mut(|one, other| one.hour == other.hour) {
        for last in 1..hour.len() {
            salt = mix(salt);
            hour.swap(last, salt as usize % (last + 1));
        }
    }
    stream
}

/// Each observation twice in its hour, and once more in the next.
fn repeated(stream: &[Observed]) -> Vec<Observed> {
    let now = hours(stream).chain([&[][..]]);
    let before = [&[][..]].into_iter().chain(hours(stream));
    let mut repeated = Vec::with_capacity(3 * stream.len());
    for (hour, (now, before)) in (0..).zip(now.zip(before)) {
        for part in [now, before, now] {
            repeated.extend(part.iter().map(|&seen| Observed { hour, ..seen }));
        }
    }
    repeated
}

fn check_first_to_stand_alone(stream: &[Observed], claims: &Claims<'_>) {
    let mut is_visited = [[false; 24]; 24];
    for hour in hours(stream) {
        for first in hour {
            let is_new = !std::mem::replace(
                &mut is_visited[first.from.y as usize][first.from.x as usize],
                true,
            );
            if is_new
                && hour.iter().all(|other| other.from != first.from || other.seat == first.seat)
            {
                let owner = claims.get(first.from).map(|claim| claim.owner);
                assert_eq!(owner, Some(first.seat), "the first to stand alone on a cell owns it");
            }
        }
    }
}

/// Prints each new widest tie, which is how CI knows that the fuzzer reaches the draw.
fn announce_tie(widest: u32) {
    static WIDEST: AtomicU32 = AtomicU32::new(1);
    for seats in WIDEST.fetch_max(widest, Ordering::Relaxed) + 1..=widest {
        eprintln!("reached a tie of at least {seats}");
    }
}

fuzz_target!(|input: Input| {
    let board = Board::new(&input);
    let stream = board.stream(&input);
    let oracle = board.oracle(&stream);
    let expected = oracle.claims(board.seed);
    announce_tie(oracle.widest_tie());

    let mut storage = board.storage();
    let claims = board.resolve(&stream, &mut storage);
    let mut owners = Vec::with_capacity(expected.len());
    claims
        .iter()
        .for_each(|(cell, claim)| owners.push((cell, claim.distance.squared(), claim.owner)));
    assert_eq!(owners, expected, "the resolver agrees with the model");
    check_first_to_stand_alone(&stream, &claims);

    let tally = claims.tally();
    assert_eq!(tally.digest().0, digest(&expected));
    let mut counts = [0; Seat::COUNT];
    expected.iter().for_each(|(_, _, owner)| counts[owner.index()] += 1);
    assert!(Seat::all().map(|seat| tally.cells(seat)).eq(counts), "the counts add up");

    let mut other = board.storage();
    board.resolve(&shuffled(&stream, input.shuffle), &mut other);
    assert!(other == storage, "order within an hour does not matter");
    board.resolve(&repeated(&stream), &mut other);
    assert!(other == storage, "a repeated observation changes nothing");
});
