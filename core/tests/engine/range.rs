use explorandum_core::*;
use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_range_prints_as_the_shortest_decimal_that_reads_back(range in ranges(64)) {
        let text = range.to_string();
        prop_assert_eq!(text.parse(), Ok(range));
        if let Some((_, decimals)) = text.split_once('.') {
            let shorter = format!("{:.*}", decimals.len() - 1, f64::from(range.to_bits()) / 65536.0);
            prop_assert_ne!(shorter.parse(), Ok(range));
        }
    }
}

#[test]
fn a_range_is_compared_exactly() {
    // The root of 2 is 92681.9 / 65536.
    assert!(Range::from_bits(92_682).unwrap().contains(Offset::new(1, -1)));
    assert!(!Range::from_bits(92_681).unwrap().contains(Offset::new(1, -1)));
    assert!(!Range::MAX.contains(Offset::new(i32::MIN, i32::MAX)));
}

#[test]
fn a_range_is_rounded_to_the_nearest_step() {
    assert_eq!(range("0.00001").to_bits(), 1);
    assert_eq!(range("0.000007").to_bits(), 0);
    assert_eq!(range("2.50").to_string(), "2.5");
}

#[test]
fn other_text_is_no_range() {
    for text in ["", "-1", "64.1", "65536", "1e99", "five", "2,5", "NaN"] {
        assert!(text.parse::<Range>().is_err(), "{text}");
    }
    assert_eq!(Range::whole(u32::MAX), None);
}
