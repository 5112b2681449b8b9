use explorandum_engine::*;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::*;

/// Plays `moves`, and tells a guess all that there is to know of the position.
fn true_guess(game: &mut Game, moves: &[Action]) -> Guess {
    let mut latest = vec![None; game.explorers().len()];
    for &action in moves {
        let Some((seat, _)) = game.turn() else { break };
        latest[seat.index()] = Some((action, game.hour()));
        game.submit(action).unwrap();
    }
    let now = game.hour();
    let mut guess = Guess::new(game.map(), game.range(), game.hours(), game.seed());
    guess.set_hour(now);
    for (explorer, latest) in game.explorers().iter().zip(latest) {
        let activity = match latest {
            Some((Action::Retire, _)) => Activity::Retired,
            Some((Action::Wait, since)) if since == now => Activity::Waiting,
            Some((Action::Step(way), since)) if since.0 + way.hours() > now.0 => {
                Activity::Walking(way, Hour(since.0 + way.hours()))
            }
            _ => Activity::Choosing,
        };
        guess.add_explorer(explorer.start, explorer.position, activity);
    }
    for (cell, claim) in game.claims() {
        guess.add_claim(cell, claim.owner, claim.distance.squared());
    }
    guess
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_true_guess_goes_on_as_the_game_does(mut game in games(), moves in moves(), moment in any::<Index>()) {
        let (before, after) = moves.split_at(moment.index(moves.len()));
        let mut guessed = true_guess(&mut game, before).start().unwrap();
        assert_eq!(position(&guessed), position(&game));
        play(&mut game, after);
        play(&mut guessed, after);
        assert_eq!(position(&guessed), position(&game));
    }
}

const WEST: Position = Position::new(0, 0);
const SECOND: Seat = Seat::new(1).unwrap();

fn strip() -> Guess {
    let mut guess = Guess::new(&drawn("S...^...."), "2".parse().unwrap(), Hour(50), 1);
    guess.set_hour(Hour(6));
    guess.add_explorer(WEST, WEST, Activity::Choosing);
    guess
}

#[test]
fn a_visit_claims_what_is_seen_from_there_and_the_first_keeps_a_tie() {
    let mut guess = strip();
    guess.add_explorer(WEST, WEST, Activity::Retired);
    guess.add_visit(SECOND, Position::new(3, 0));
    guess.add_visit(Seat::FIRST, Position::new(3, 0));
    let game = guess.start().unwrap();
    let owner = |x| game.claim(Position::new(x, 0)).map(|claim| claim.owner);
    assert_eq!([3, 4, 5].map(owner), [Some(SECOND), Some(SECOND), None]);
    assert!(matches!(Recorder::new(Vec::new(), &game, []), Err(RecordError::MissedMoves)));
}

#[test]
fn what_cannot_be_a_position_is_refused() {
    use GuessError::*;
    let refusal = |change: &dyn Fn(&mut Guess)| {
        let mut guess = strip();
        change(&mut guess);
        guess.start().unwrap_err()
    };
    let at = |x| Position::new(x, 0);
    let second = |start, position, activity| {
        refusal(&|guess| guess.add_explorer(at(start), at(position), activity))
    };
    assert_eq!(refusal(&|guess| guess.set_hour(Hour(51))), AfterTheEnd(Hour(51)));
    assert_eq!(second(4, 3, Activity::Choosing), Setup(SetupError::StartNotOnLand(at(4))));
    assert_eq!(second(3, 4, Activity::Choosing), NotOnLand(SECOND, at(4)));
    assert_eq!(second(1, 5, Activity::Choosing), TooFar(SECOND, at(5)));
    for arrival in [0, 6, 9, u32::MAX].map(Hour) {
        let walking = Activity::Walking(Direction::E, arrival);
        assert_eq!(second(1, 1, walking), Arrival(SECOND, arrival));
    }
    assert_eq!(refusal(&|guess| guess.add_visit(SECOND, WEST)), NoSuchSeat(SECOND));
    assert_eq!(refusal(&|guess| guess.add_claim(WEST, SECOND, 0)), NoSuchSeat(SECOND));

    let claim = |cell, squared| refusal(&|guess| guess.add_claim(cell, Seat::FIRST, squared));
    let far_off = Position::new(i32::MAX, i32::MIN);
    for (cell, squared) in [(at(4), 0), (at(7), 3), (at(8), 9), (at(7), u32::MAX), (far_off, 1)] {
        assert_eq!(claim(cell, squared), NotInSight(cell, squared));
    }
    assert_eq!(claim(at(1), 4), Contradicted(at(1)));
    let nobody = Guess::new(&drawn("S"), Range::MAX, Hour(1), 1);
    assert_eq!(nobody.start().unwrap_err(), Setup(SetupError::Players(0)));
}
