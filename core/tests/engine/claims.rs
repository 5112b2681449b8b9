use explorandum_core::*;
use explorandum_model::{ClaimGrid, Ledger, Stencil};
use proptest::prelude::*;

use crate::support::*;

/// A seat, its position, and a salt that hides a quarter of the cells if it is odd.
type Look = (usize, (i32, i32), u64);

fn sighting(range: Range, (index, (x, y), salt): Look) -> (Sighting<'static>, Vec<Offset>) {
    let is_visible = |cell: Offset| {
        salt % 2 == 0
            || !explorandum_model::mix(salt ^ (cell.x * 999 + cell.y) as u64).is_multiple_of(4)
    };
    let visible = Visible::from_fn(range, dirty(Visible::words_needed(range)), is_visible).unwrap();
    (Sighting::new(seat(index), Position::new(x, y), visible), visible.cells().collect())
}

fn settle(range: Range, seed: u64, hours: &[Vec<Look>]) -> Claims<'static> {
    let size = Size::new(9, 9).unwrap();
    let storage = dirty(Claims::words_needed(size, range));
    let mut claims = Claims::new(size, table(range), seed, storage).unwrap();
    for looks in hours {
        let sightings: Vec<_> = looks.iter().map(|&look| sighting(range, look).0).collect();
        claims.settle(&sightings).unwrap();
    }
    claims
}

fn streams() -> impl Strategy<Value = Vec<Vec<Look>>> {
    let look = (0..Seat::COUNT, (0..9, 0..9), any::<u64>());
    prop::collection::vec(prop::collection::vec(look, 0..9), 0..5)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn claims_equal_the_model(range in ranges(13), seed: u64, hours in streams()) {
        let mut ledger = Ledger::default();
        for (hour, looks) in (0..).zip(&hours) {
            for &look @ (index, (x, y), _) in looks {
                ledger.record(hour, seat(index), Position::new(x, y), &sighting(range, look).1);
            }
        }
        let claims = settle(range, seed, &hours);
        prop_assert_eq!(claims_of(&claims), ledger.claims(seed));
        prop_assert_eq!(claims.tally().digest().0, ledger.digest(seed));
    }

    #[test]
    fn the_fuzzers_oracle_equals_the_model(range in ranges(13), seed: u64, hours in streams()) {
        let mut ledger = Ledger::default();
        let mut sightings = Vec::new();
        for (hour, looks) in (0..).zip(&hours) {
            for &look @ (index, (x, y), _) in looks {
                let cells = sighting(range, look).1;
                ledger.record(u32::from(hour), seat(index), Position::new(x, y), &cells);
                let stencil = &*Box::leak(Box::new(Stencil::new(range.radius(), &cells)));
                sightings.push((hour, seat(index), Position::new(x, y), stencil));
            }
        }
        let claim_grid = ClaimGrid::new(Size::new(9, 9).unwrap(), range.radius(), &sightings);
        prop_assert_eq!(claim_grid.claims(seed), ledger.claims(seed));
        let widest = ledger.contenders().map(|(_, _, seats)| seats.len()).max().unwrap_or(0);
        prop_assert_eq!(claim_grid.widest_tie() as usize, widest);
    }

    /// Rows of under eight cells stay wide at any range.
    #[test]
    fn claims_on_a_strip_equal_the_model(range in ranges(3), width in 1..10, hours in streams()) {
        let size = Size::new(width as u32, 9).unwrap();
        let mut claims = Claims::new(size, table(range), 1, dirty(Claims::words_needed(size, range))).unwrap();
        let mut ledger = Ledger::default();
        for (hour, looks) in (0..).zip(&hours) {
            let sightings = looks.iter().map(|&(index, (x, y), salt)| {
                let (sighting, cells) = sighting(range, (index, (x % width, y), salt));
                ledger.record(hour, seat(index), Position::new(x % width, y), &cells);
                sighting
            });
            claims.settle(&Vec::from_iter(sightings)).unwrap();
        }
        prop_assert_eq!(claims_of(&claims), ledger.claims(1));
    }

    #[test]
    fn order_within_an_hour_changes_nothing(
        range in ranges(9),
        (looks, shuffled) in streams().prop_flat_map(|hours| (Just(hours.concat()), Just(hours.concat()).prop_shuffle())),
    ) {
        prop_assert_eq!(claims_of(&settle(range, 5, &[looks])), claims_of(&settle(range, 5, &[shuffled])));
    }
}

/// Pearson's statistic against equal counts.
fn chi_squared(counts: &[u32]) -> f64 {
    let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
    counts.iter().map(|&count| (f64::from(count) - expected).powi(2) / expected).sum()
}

#[test]
fn the_draw_is_uniform_over_cells() {
    // The limits are the 99.9th percentiles for 1, 2, 4 and 31 degrees of freedom.
    let fields = [(vec![0, 1], 10.83), (vec![3, 4, 31], 13.82), (vec![1, 2, 8, 9, 20], 18.47)];
    for (seats, limit) in fields.into_iter().chain([((0..32).collect(), 61.1)]) {
        let looks = seats.iter().map(|&index| (index, (4, 4), 0)).collect();
        let tally = settle(Range::MAX, 11, &[looks]).tally();
        let counts: Vec<_> = seats.iter().map(|&index| tally.cells(seat(index))).collect();
        assert_eq!(counts.iter().sum::<u32>(), 12_853);
        assert!(chi_squared(&counts) < limit, "{counts:?}");
    }
}

#[test]
fn a_three_way_draw_is_uniform_over_seeds_and_independent_between_neighbours() {
    let mut pairs = [0; 9];
    for seed in 0..4500 {
        let claims =
            settle(range("1"), seed, &[vec![(0, (4, 4), 0), (1, (4, 4), 0), (2, (4, 4), 0)]]);
        let owner = |x| claims.get(Position::new(x, 4)).unwrap().owner.index();
        pairs[3 * owner(4) + owner(5)] += 1;
    }
    assert!(chi_squared(&pairs) < 26.12, "{pairs:?}");
}

#[test]
fn nearer_beats_earlier_which_beats_later() {
    let claims = settle(range("3"), 0, &[vec![(5, (2, 4), 0)], vec![(1, (6, 4), 0)]]);
    let owners: Vec<_> = (2..=6).map(|x| claims.get(Position::new(x, 4)).unwrap().owner).collect();
    assert_eq!(owners, [5, 5, 5, 1, 1].map(seat));
    assert_eq!(format!("{:.3}", claims.get(Position::new(3, 5)).unwrap().distance), "1.414");
    assert_eq!(claims.get(Position::new(3, 5)).unwrap().distance.to_bits(), 92_681);
}

#[test]
fn cells_beyond_the_margin_are_unclaimed() {
    let claims = settle(range("2"), 0, &[vec![(0, (0, 4), 0), (0, (8, 4), 0)]]);
    assert!(
        claims.get(Position::new(-2, 4)).is_some() && claims.get(Position::new(10, 4)).is_some()
    );
    for (x, y) in [(-3, 5), (11, 3), (i32::MAX, 0), (0, i32::MIN)] {
        assert_eq!(claims.get(Position::new(x, y)), None);
    }
}

#[test]
fn a_refused_hour_changes_nothing() {
    let mut claims = settle(range("2"), 0, &[]);
    let good = sighting(range("2"), (0, (1, 1), 0)).0;
    let off_the_map = sighting(range("2"), (0, (9, 1), 0)).0;
    let further = sighting(range("3"), (0, (1, 1), 0)).0;
    assert_eq!(
        claims.settle(&[good, off_the_map]),
        Err(SightingError::OffTheMap(Position::new(9, 1)))
    );
    assert!(claims.settle(&[sighting(range("2"), (0, (1, 9), 0)).0]).is_err());
    assert_eq!(claims.settle(&[good, further]), Err(SightingError::OtherRange));
    assert_eq!(claims.iter().count(), 0);
}
