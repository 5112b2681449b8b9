//! It has a program to itself, since it counts all that the program allocates.

use explorandum_engine::*;

#[global_allocator]
static ALLOCATOR: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

fn recorded(hours: u32) -> Vec<u8> {
    let map = Map::load("tiny").unwrap();
    let mut game =
        Game::new(&map, Range::whole(2).unwrap(), Hour(hours), 1, Starts::Dealt(4)).unwrap();
    let mut recorder = Recorder::new(Vec::new(), &game, []).unwrap();
    for turn in 0.. {
        let action =
            if turn % 97 == 0 { Action::Step(Direction::ALL[turn % 8]) } else { Action::Wait };
        if turn % 500 == 0 && !game.is_over() {
            recorder.note(format_args!("{turn:300}"));
        }
        if recorder.submit(&mut game, action).is_err() {
            break;
        }
    }
    recorder.finish(&game).unwrap()
}

#[track_caller]
fn assert_same_verdict(bytes: Vec<u8>) {
    let streamed =
        Replay::verify(&bytes[..]).map(|(end, outcome)| (end.explorers().to_vec(), outcome));
    let whole = Replay::from_bytes(bytes)
        .map(|replay| (replay.end().explorers().to_vec(), replay.outcome().clone()));
    assert_eq!(
        streamed.map_err(|error| error.to_string()),
        whole.map_err(|error| error.to_string())
    );
}

fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let end = bytes.len() - 12;
    let checksum = crc32fast::hash(&bytes[..end]);
    bytes[end..end + 4].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

#[test]
fn a_streamed_replay_takes_level_memory_and_gets_the_same_verdict() {
    let long = recorded(1_500_000);
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    Replay::verify(&long[..]).unwrap();
    assert!(long.len() > 9 << 20 && ALLOCATOR.peak_usage() - before < 4 << 20);

    both_readers_refuse_a_false_count_and_take_a_long_header();
    for good in [recorded(50), recorded(250_000)] {
        assert_same_verdict(good.clone());
        assert_same_verdict([&good[..], b"x"].concat());
        let length = good.len();
        for at in [0, 8, 20, length / 2, length * 19 / 20, length - 20, length - 10, length - 1] {
            assert_same_verdict(good[..at].to_vec());
            for byte in [0, 9, 10, 0xff] {
                let mut changed = good.clone();
                changed[at] = byte;
                assert_same_verdict(changed.clone());
                assert_same_verdict(resealed(changed));
            }
        }
        let with_more_moves = [&good[..length / 2], &vec![8; length], &good[length / 2..]].concat();
        assert_same_verdict(resealed(with_more_moves));
    }
}

fn both_readers_refuse_a_false_count_and_take_a_long_header() {
    let map = Map::load("tiny").unwrap();
    let mut game = Game::new(&map, Range::whole(2).unwrap(), Hour(9), 1, Starts::Dealt(1)).unwrap();
    let name = "n".repeat(300_000);
    let mut recorder = Recorder::new(Vec::new(), &game, [&*name]).unwrap();
    recorder.submit(&mut game, Action::Retire).unwrap();
    let mut bytes = recorder.finish(&game).unwrap();
    assert_eq!(Replay::verify(&bytes[..]).unwrap().1, game.outcome());

    // The seats take 4 bytes and the frame's end 14. Before them is the count's last byte.
    let count = bytes.len() - 19;
    bytes[count] += 1;
    let bytes = resealed(bytes);
    assert!(Replay::verify(&bytes[..]).unwrap_err().to_string().contains("available cells"));
    assert_same_verdict(bytes);
}
