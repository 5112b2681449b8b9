use explorandum_core::replay::*;
use explorandum_core::*;

use crate::support::*;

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
    write(events, &outcome)
}

fn write(events: &[Event], outcome: &Outcome) -> Vec<u8> {
    let mut bytes = [0; 4000];
    let mut writer = Writer::new(&mut bytes[..], &setup(), "m", ["a", "bé"]).unwrap();
    events.iter().for_each(|&event| writer.event(event).unwrap());
    let unused = writer.finish(outcome).unwrap().len();
    bytes[..bytes.len() - unused].to_vec()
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

/// The verdict, which must be the same in place and through buffers of several sizes.
fn verify(bytes: Vec<u8>) -> Result<(), ReplayError> {
    let bytes = &*bytes.leak();
    let verdict =
        Replay::from_bytes(bytes).and_then(|replay| replay.verify(&mut start(replay.setup())));
    for size in [172, 173, 181, 5000] {
        match stream(Reader::new(bytes, vec![0; size].leak())) {
            Err(ReadError::BufferTooSmall) => assert!(size < 5000 && verdict.is_err()),
            streamed => assert_eq!(streamed, verdict.map_err(ReadError::Replay), "{size}"),
        }
    }
    verdict
}

fn stream<R: embedded_io::Read>(
    reader: Result<Reader<'static, R>, ReadError<R::Error>>,
) -> Result<(), ReadError<R::Error>> {
    let reader = reader?;
    let mut game = start(reader.setup());
    reader.verify(&mut game).map(drop)
}

/// It is several times as long as the buffers, with characters of every length across their edges.
fn long() -> Vec<u8> {
    let text = "aé€😀".repeat(30);
    let marks = [EVENTS[1]; 30];
    record(&[&[Event::Note(&text)], &marks[..], &EVENTS].concat(), |_| ())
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
    let bytes = long();
    assert_eq!(verify(long()), Ok(()));
    for length in 0..bytes.len() {
        assert_eq!(verify(bytes[..length].to_vec()), Err(ReplayError::Truncated));
    }
}

#[test]
fn every_flipped_bit_and_any_tail_is_called_damaged() {
    for bit in 0..whole().len() * 8 {
        let mut bytes = whole();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(verify(bytes), Err(ReplayError::Damaged), "bit {bit}");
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
fn forged_bytes_with_a_good_checksum_get_one_verdict() {
    let mut malformed = 0;
    let long = long();
    for index in 10..long.len() - 12 {
        for value in [0, 1, 10, 0x7f, 0xe2, 0xff] {
            let mut bytes = long.clone();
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

#[test]
fn a_false_count_of_available_cells_does_not_verify() {
    let mut game = start(&setup());
    Replay::from_bytes(&whole()).unwrap().verify(&mut game).unwrap();
    for available in [0, 14, 16] {
        let forged = write(&EVENTS, &Outcome::new(&game.claims().tally(), 2, available));
        assert!(verify(forged).unwrap_err().to_string().contains("available cells"));
    }
}

#[test]
fn finishing_a_game_writes_its_outcome() {
    let mut game = start(&setup());
    Replay::from_bytes(&whole()).unwrap().verify(&mut game).unwrap();
    let expected = write(&[], &Outcome::new(&game.claims().tally(), 2, 15));
    let mut bytes = vec![0; expected.len()];
    let mut finish = |room: usize| {
        let writer = Writer::new(&mut bytes[..room], &setup(), "m", ["a", "bé"]).unwrap();
        writer.finish_game(&mut game).map(drop)
    };
    assert_eq!(finish(expected.len() - 1), Err(embedded_io::SliceWriteError::Full));
    assert_eq!(finish(expected.len()), Ok(()));
    assert_eq!(bytes, expected);
}

#[test]
fn a_port_is_read_up_to_the_end_mark_and_no_further() {
    let mut port = &*[long(), whole(), b"more".to_vec()].concat().leak();
    for _ in 0..2 {
        let buffer = vec![0; buffer_needed(setup().map().size(), 2, 5)];
        assert_eq!(stream(Reader::from_port(&mut port, buffer.leak())), Ok(()));
    }
    assert_eq!(port, b"more");
}

#[test]
fn a_buffer_is_either_enough_or_called_too_small() {
    let bytes = &*long().leak();
    let verdicts =
        Vec::from_iter((0..200).map(|size| stream(Reader::new(bytes, vec![0; size].leak()))));
    let (small, enough) = verdicts.split_at(172);
    assert!(small.iter().all(|&verdict| verdict == Err(ReadError::BufferTooSmall)));
    assert!(enough.iter().all(Result::is_ok));
}
