use explorandum_core::*;

#[test]
fn a_move_is_found_by_its_name_in_any_case() {
    assert_eq!(Action::from_move_name(b"nE"), Some(Action::Step(Direction::NE)));
    assert_eq!(Action::from_move_name(b"wait"), Some(Action::Wait));
    assert_eq!(Action::from_move_name(b"retire"), None);
    assert_eq!(format!("{} {}", Action::Wait, Direction::SW), "WAIT SW");
}

#[test]
fn directions_turn_both_ways_and_follow_from_steps() {
    let turns = [-9, -1, 0, 2, 8].map(|eighths| Direction::NE.turned(eighths));
    assert_eq!(turns, [Direction::N, Direction::N, Direction::NE, Direction::SE, Direction::NE]);
    assert_eq!(Direction::from_offset(Offset::new(-1, 1)), Some(Direction::SW));
    assert_eq!(Direction::from_offset(Offset::new(2, 0)), None);
}
