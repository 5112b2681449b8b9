use std::convert::Infallible;

use explorandum_core::replay::*;
use explorandum_core::*;

use crate::support::*;

struct Buffer(Vec<u8>);

impl Sink for Buffer {
    type Error = Infallible;

    fn put(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        self.0.extend(bytes);
        Ok(())
    }
}

const EAST: Event = Event::Action(Action::Step(Direction::E));
const EVENTS: [Event; 6] = [
    Event::Note("hi"),
    Event::Mark(Mark::new(Offset::new(-1, 2), Some(Colour([1, 2, 3])))),
    EAST,
    Event::Action(Action::Wait),
    Event::Action(Action::Retire),
    EAST,
];

fn setup() -> Setup<'static> {
    Setup::new(drawn("S.."), range("1.5"), Hour(4), 300, Starts::Shared(2)).unwrap()
}

/// A replay with the result of `EVENTS`, and with `events` as its stream.
fn record(events: &[Event], edit: impl Fn(&mut [SeatOutcome])) -> Vec<u8> {
    let mut game = start(&setup());
    for event in EVENTS {
        if let Event::Action(action) = event {
            game.submit(action).unwrap();
        }
    }
    let mut outcome = Outcome::new(&game.claims().tally(), 2, 15);
    outcome.seats_mut()[1].failure = Some((Fault::Crashed, Hour(1)));
    edit(outcome.seats_mut());
    let Ok(mut writer) = Writer::new(Buffer(Vec::new()), &setup(), "m", ["a", "bé"]);
    events.iter().for_each(|&event| writer.event(event).unwrap());
    writer.finish(&outcome).unwrap().0
}

fn whole() -> Vec<u8> {
    record(&EVENTS, |_| ())
}

fn with_new_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    let end = bytes.len() - 12;
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes[..end]);
    bytes[end..end + 4].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

fn verify(bytes: Vec<u8>) -> Result<(), ReplayError> {
    let replay = Replay::from_bytes(bytes.leak())?;
    replay.verify(&mut start(replay.setup()))
}

#[test]
fn a_replay_reads_back_and_verifies() {
    let bytes = whole();
    let replay = Replay::from_bytes(&bytes).unwrap();
    assert_eq!(replay.setup(), &setup());
    assert_eq!((replay.map_name(), replay.names().collect()), ("m", vec!["a", "bé"]));
    assert!(replay.events().eq(EVENTS));
    assert_eq!(replay.outcome().seats()[1].failure, Some((Fault::Crashed, Hour(1))));
    assert_eq!(replay.outcome().available(), 15);
    assert_eq!(verify(whole()), Ok(()));
    assert_eq!([1, 9].map(|hour| setup().until(Hour(hour)).hours()), [Hour(1), Hour(4)]);
}

#[test]
fn an_unknown_entry_is_refused_on_opening() {
    let mut bytes = whole();
    let wait = bytes.windows(4).position(|entries| entries == [2, 8, 9, 2]).unwrap() + 1;
    bytes[wait] = 99;
    let refusal = Replay::from_bytes(&with_new_checksum(bytes)).unwrap_err().to_string();
    assert!(refusal.contains("its moves cannot be read"), "{refusal}");
}

#[test]
fn the_bytes_are_as_documented() {
    let map = setup().map().as_bytes();
    let expected = [
        b"\x89XPLORE\n\x01\0".as_slice(),
        &[1, b'm', map.len() as u8],
        map,
        &[0x80, 0x80, 6, 4, 0xac, 2, 2],
        b"\x01a\0\0\x03b\xc3\xa9\0\0",
        &[10, 2, b'h', b'i', 11, 1, 4, 1, 1, 2, 3, 2, 8, 9, 2],
    ];
    let bytes = whole();
    assert_eq!(bytes[..expected.concat().len()], expected.concat());
    assert!(bytes.ends_with(b"\x89XPLEND\n"));
    assert_eq!(with_new_checksum(whole()), bytes);
}

#[test]
fn every_cut_is_called_truncated() {
    let bytes = whole();
    for length in 0..bytes.len() {
        assert_eq!(Replay::from_bytes(&bytes[..length]).unwrap_err(), ReplayError::Truncated);
    }
}

#[test]
fn every_flipped_bit_and_any_tail_is_called_damaged() {
    for bit in 0..whole().len() * 8 {
        let mut bytes = whole();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(Replay::from_bytes(&bytes).unwrap_err(), ReplayError::Damaged, "bit {bit}");
    }
    assert_eq!(verify([whole(), b"\n".to_vec()].concat()), Err(ReplayError::Damaged));
}

#[test]
fn a_later_version_is_called_newer() {
    let mut bytes = whole();
    bytes[8] = 2;
    assert_eq!(verify(with_new_checksum(bytes)), Err(ReplayError::Newer(2)));
    assert_eq!(verify(b"~~S...~\n~..^^.~\n".to_vec()), Err(ReplayError::NotAReplay));
}

#[test]
fn forged_bytes_with_a_good_checksum_never_panic() {
    let mut malformed = 0;
    for index in 10..whole().len() - 12 {
        for value in [0, 1, 0x7f, 0xff] {
            let mut bytes = whole();
            bytes[index] = value;
            let verdict = verify(with_new_checksum(bytes));
            malformed += usize::from(matches!(verdict, Err(ReplayError::Malformed(_))));
        }
    }
    assert!(malformed > 100, "{malformed}");
}

#[test]
fn other_moves_or_scores_do_not_verify() {
    let reason = |bytes| verify(bytes).unwrap_err().to_string();
    let mut waits = EVENTS;
    waits[5] = Event::Action(Action::Retire);
    assert!(reason(record(&waits, |_| ())).contains("other claims"));
    assert!(reason(record(&EVENTS[..5], |_| ())).contains("stop before the end"));
    assert!(reason(record(&[&EVENTS[..], &[EAST]].concat(), |_| ())).contains("after the end"));
    assert!(reason(record(&EVENTS, |seats| seats[0].cells += 1)).contains("other scores"));
}

#[test]
fn a_sinks_error_reaches_the_caller() {
    struct Full(usize);
    impl Sink for Full {
        type Error = &'static str;
        fn put(&mut self, bytes: &[u8]) -> Result<(), Self::Error> {
            self.0 = self.0.checked_sub(bytes.len()).ok_or("full")?;
            Ok(())
        }
    }
    assert_eq!(Writer::new(Full(20), &setup(), "m", []).err(), Some("full"));
}
