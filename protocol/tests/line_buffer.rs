//! Lines gathered in fixed storage.

use explorandum_core::*;
use explorandum_protocol::*;

/// The lines of `stream`, with `None` for each that was discarded.
fn lines<const N: usize>(stream: &[u8]) -> Vec<Option<Vec<u8>>> {
    let mut buffer = LineBuffer::<N>::new();
    stream.iter().filter_map(|&byte| Some(buffer.push(byte)?.ok().map(<[u8]>::to_vec))).collect()
}

#[test]
fn a_line_may_fill_the_buffer_and_no_more() {
    assert_eq!(lines::<3>(b"abc\nabcd\n\nab"), [Some(b"abc".into()), None, Some(b"".into())]);
}

#[test]
fn the_tail_of_an_overlong_line_is_not_a_line() {
    for length in 1..20 {
        let stream = "x".repeat(length) + "hello\nend\n";
        assert_eq!(lines::<5>(stream.as_bytes()), [None, Some(b"end".into())]);
    }
}

#[test]
fn the_longest_line_bounds_the_worst_turn_closely() {
    let far = Offset::new(1 - Size::MAX_SIDE as i32, 1 - Size::MAX_SIDE as i32);
    let rivals: Vec<_> = Seat::all().skip(1).map(|seat| Rival::new(seat, far)).collect();
    for radius in 0..=Range::MAX.radius() {
        let side = 2 * radius as usize + 1;
        let rows = vec![".".repeat(side); side].join("/");
        let view = View::from_text(rows.as_bytes()).unwrap();
        let around = Around::new([Terrain::Land; 8]);
        let worst = Observation::new(Hour::LIMIT, far, around, view, Others::from_slice(&rivals));
        let length = TurnLine(&worst).to_string().len();
        assert!((length..length + 16).contains(&longest_line(radius)), "radius {radius}");
    }
}

#[test]
fn the_longest_hello_fits_at_any_radius() {
    let range = Range::from_bits(Range::MAX.to_bits() - 1).unwrap();
    let briefing = Briefing::new(Seat::new(31).unwrap(), 32, range, Hour::LIMIT, u32::MAX);
    assert!(Hello::new(briefing, u32::MAX, u32::MAX).to_string().len() <= longest_line(0));
}
