use explorandum_core::*;

use crate::support::seat;

#[test]
fn a_view_is_an_odd_square_of_symbols_within_the_longest_range() {
    let square = |side| vec![".".repeat(side); side].join("/");
    let is_view = |text: &str| View::from_text(text.as_bytes()).is_some();
    assert_eq!(
        [1, 2, 3, 129, 131, 133].map(|side| is_view(&square(side))),
        [true, false, true, true, false, false]
    );
    for text in ["", ".../...", ".../..../..", ".../.x./...", ".../.../.../..."] {
        assert!(!is_view(text), "{text}");
    }
}

#[test]
fn views_and_rivals_are_equal_by_what_they_show() {
    let view = |text: &'static str| View::from_text(text.as_bytes()).unwrap();
    assert_ne!(view("."), view("~"));
    assert_ne!(view("."), view("???/?.?/???"));
    let rivals = [Rival::new(seat(1), Offset::ZERO); 2];
    assert_eq!(Others::from_slice(&rivals[..1]), Others::from_slice(&rivals[1..]));
    assert_ne!(Others::from_slice(&rivals[..1]), Others::from_slice(&[]));
}
