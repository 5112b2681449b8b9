//! Replays depend on these values. A failure here means that stored games have changed.

use std::collections::HashSet;

use explorandum_core::*;
use explorandum_model::mix;

use crate::support::*;

fn setup(seed: u64, starts: Starts) -> Setup<'static> {
    Setup::new(drawn("S.S. .S.S ..S."), range("2"), Hour(0), seed, starts).unwrap()
}

#[test]
fn the_deal_is_pinned() {
    let starts: Vec<_> =
        setup(1, Starts::Dealt(7)).starts().iter().map(Position::to_string).collect();
    assert_eq!(starts.join(" "), "1,1 0,0 3,1 2,0 2,2 3,1 1,1");
}

#[test]
fn the_bots_seeds_are_pinned() {
    let seeds = [0, 1, 31].map(|index| setup(1, Starts::Dealt(32)).briefing(seat(index)).seed);
    assert_eq!(seeds, [3_574_963_059, 1_729_372_894, 1_661_555_009]);
    assert_eq!(u64::from(seeds[2]), mix(mix(mix(1) ^ 3) ^ 31) >> 32);
}

#[test]
fn the_draw_and_the_digest_are_pinned() {
    let game = start(&setup(1, Starts::Shared(3)));
    let owners: String = game.claims().iter().map(|(_, claim)| claim.owner.to_string()).collect();
    assert_eq!(owners, "0110012201000");
    assert_eq!(game.claims().tally().digest().to_string(), "fffb7aa3a3b887ea");
}

#[test]
fn every_point_is_dealt_before_any_is_dealt_again() {
    for seed in 0..50 {
        let setup = setup(seed, Starts::Dealt(32));
        for pass in setup.starts().chunks(5) {
            assert_eq!(pass.iter().collect::<HashSet<_>>().len(), pass.len());
            assert!(pass.iter().all(|&start| setup.map().is_arrival_point(start)));
        }
    }
}

#[test]
fn every_order_of_the_deal_is_about_equally_likely() {
    let mut counts = std::collections::HashMap::new();
    for seed in 0..6000 {
        *counts.entry(setup(seed, Starts::Dealt(3)).starts().to_vec()).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 5 * 4 * 3);
    assert!(counts.values().all(|count| (60..140).contains(count)), "{counts:?}");
}

#[test]
fn a_shared_start_is_the_first_point_of_the_deal() {
    for seed in 0..10 {
        let first = setup(seed, Starts::Dealt(1)).starts()[0];
        assert_eq!(setup(seed, Starts::Shared(4)).starts(), [first; 4]);
    }
}
