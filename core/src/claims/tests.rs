//! Compares the scalar code with the SIMD code, since a host rarely runs the former.

use super::*;
use crate::random::mix;

const PITCH: u32 = 9;

/// Sightings of any cells in the `disc`, each with a source of random numbers.
fn tiles(disc: u64) -> impl Iterator<Item = (TileSighting, impl Fn(usize) -> u64)> {
    (0..2000).zip(Seat::all().cycle()).map(move |(seed, seat)| {
        let tile = TileSighting { seat, visible: mix(seed) & disc, corner: 3, pitch: PITCH };
        (tile, move |index| mix(seed << 8 ^ index as u64))
    })
}

/// A claim of one of these ranks by any seat, or none.
fn held(random: u64, ranks: &[usize]) -> Option<i16> {
    let rank = ranks.get((random >> 8) as usize % (ranks.len() + 1))?;
    Some(cell::pack(Strength::of_rank(*rank), Seat::from_low_bits(random as u32)))
}

#[test]
fn chips_take_the_same_wide_cells_as_hosts() {
    let ranks = [0, 1, 5, 5, 700, 1023, 1024, 1197];
    let strengths = [ranks.map(Strength::of_rank); 8];
    for (tile, random) in tiles(u64::MAX) {
        let cells: [_; 80] =
            core::array::from_fn(|at| held(random(at), &ranks).unwrap_or(Strength::NONE));
        let [mut host, mut chip] = [(cells, [0; Seat::COUNT]); 2];
        vector::take_wide(&mut host.0, &strengths, tile, &mut host.1[..]).unwrap();
        scalar::take_wide(&mut chip.0, &strengths, tile, &mut chip.1[..]);
        assert!(host == chip && host.0 != cells);
    }
}

#[test]
fn chips_take_the_same_narrow_cells_as_hosts() {
    let in_range =
        NARROW_STRENGTHS.as_flattened().iter().rev().map(|&strength| u64::from(strength > 0));
    let mut changed = 0;
    for (tile, random) in tiles(in_range.fold(0, |disc, bit| 2 * disc + bit)) {
        let cells: [_; 80] = core::array::from_fn(|at| {
            held(random(at), &[0, 1, 2, 3, 4, 5, 6]).map_or(0, cell::narrow)
        });
        let [mut host, mut chip] = [(cells, [0; Seat::COUNT]); 2];
        vector::take_narrow(&mut host.0, tile, &mut host.1[..]).unwrap();
        scalar::take_narrow(&mut chip.0, tile, &mut chip.1[..]);
        assert_eq!(host, chip);
        changed += usize::from(host.0 != cells);
    }
    assert!(changed > 1900, "{changed} of 2,000 sightings took a cell");
}

#[test]
fn cells_are_narrow_below_the_root_of_ten_in_rows_of_eight() {
    let is_narrow = |width, bits| {
        Layout::new(Size::new(width, 1).unwrap(), Range::from_bits(bits).unwrap()).is_narrow
    };
    assert_eq!([207_243, 207_244].map(|bits| Range::from_bits(bits).unwrap().squared()), [9, 10]);
    assert_eq!(
        [is_narrow(2, 207_243), is_narrow(2, 207_244), is_narrow(1, 207_243)],
        [true, false, false]
    );
}
