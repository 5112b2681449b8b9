use std::io::{self, Write};

use explorandum_engine::*;
use proptest::prelude::*;

use crate::support::*;

fn record(game: &mut Game, moves: &[Action]) -> Replay {
    let mut recorder = Recorder::new(Vec::new(), game, []).unwrap();
    for &action in moves.iter().cycle() {
        if game.is_over() {
            break;
        }
        recorder.note(format_args!("at {}", game.hour()));
        recorder.submit(game, action).unwrap();
    }
    Replay::from_bytes(recorder.finish(game).unwrap()).unwrap()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_hour_has_the_claims_of_a_game_that_ends_then_and_can_be_played_on(
        mut game in games(),
        moves in moves(),
        hour in (0..55u32).prop_map(Hour),
    ) {
        let replay = record(&mut game, &moves);
        let starts = Vec::from_iter(game.explorers().iter().map(|explorer| explorer.start));
        let last = hour.min(game.hours());
        let mut shorter = Game::new(game.map(), game.range(), last, game.seed(), Starts::Given(&starts)).unwrap();
        play(&mut shorter, &Vec::from_iter(replay.actions()));

        let mut resumed = replay.at(hour);
        assert!(resumed.claims().eq(shorter.claims()));
        assert!(resumed.hour() <= hour || resumed.is_over());
        let mut rest = Vec::new();
        replay.follow(Hour::LIMIT, |game, _, event| match event {
            Event::Action(action) if game.hour() >= resumed.hour() => rest.push(action),
            _ => {}
        });
        rest.into_iter().for_each(|action| resumed.submit(action).unwrap());
        assert_eq!(position(&resumed), position(&game));
    }
}

fn short_game() -> Game {
    Game::new(&drawn("S.."), "1".parse().unwrap(), Hour(9), 1, Starts::Dealt(1)).unwrap()
}

#[test]
fn a_recording_that_would_not_verify_is_refused() {
    let mut game = short_game();
    let recorder = || Recorder::new(Vec::new(), &short_game(), []).unwrap();
    assert!(matches!(recorder().finish(&game), Err(RecordError::Unfinished)));
    game.submit(Action::Retire).unwrap();
    assert!(matches!(recorder().finish(&game), Err(RecordError::MissedMoves)));
    assert!(matches!(Recorder::new(Vec::new(), &game, []), Err(RecordError::MissedMoves)));
}

#[test]
fn a_note_that_cannot_be_written_fails_the_next_move() {
    struct Full;
    impl Write for Full {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::StorageFull.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut game = short_game();
    let mut recorder = Recorder::new(Full, &game, []).unwrap();
    recorder.note(format_args!("{}", "long ".repeat(9999)));
    assert!(matches!(recorder.submit(&mut game, Action::Wait), Err(RecordError::Write(_))));
}

#[test]
fn a_replay_of_format_1_opens() {
    let bytes = include_bytes!("../../../tests/fixtures/v1.replay");
    let replay = Replay::from_bytes(bytes.into()).unwrap();
    assert_eq!((replay.end().available(), replay.end().scores()), (134, &[16, 30, 0, 0, 1][..]));
    assert_eq!(replay.end().digest().to_string(), "77538a96a5ab25ab");
    assert_eq!(Replay::from_bytes(bytes[..99].into()).unwrap_err(), ReplayError::Truncated);
}
