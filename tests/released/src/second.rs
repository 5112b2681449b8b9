//! The engine and core's additions, as the second release has them.

use std::error::Error;

use explorandum_engine::*;

fn new_game() -> Result<Game, Box<dyn Error>> {
    Ok(Game::new(&Map::load("haven")?, "3".parse()?, Hour(20), 7, Starts::Dealt(2))?)
}

#[test]
fn a_game_is_played_copied_recorded_and_gone_back_into() -> Result<(), Box<dyn Error>> {
    fn is_a_plain_value(_: &(impl Clone + Send + Sync + 'static)) {}
    let mut game = new_game()?;
    is_a_plain_value(&game);
    let mut copy = game.clone();
    let coast: Builtin = "coast".parse()?;
    copy.play_out(&mut [coast.create(), Builtin::create_named("random")?]);
    assert!(copy.is_over() && Builtin::all().any(|bot| bot.name() == coast.name()));

    let mut recorder = Recorder::new(Vec::new(), &game, ["a", "b"])?;
    while game.turn().is_some() {
        recorder.note(format_args!("east"));
        recorder.submit(&mut game, Action::Step(Direction::E))?;
    }
    let bytes: Vec<u8> = recorder.finish(&game)?;
    let verified: Result<(Game, Outcome), VerifyError> = Replay::verify(&bytes[..]);
    assert_eq!(verified?.1, game.outcome());
    let replay = Replay::from_bytes(bytes)?;
    assert_eq!((replay.end().digest(), replay.at(Hour(10)).hour()), (game.digest(), Hour(10)));
    assert_eq!((replay.actions().count(), replay.events().count()), (20, 40));
    assert_eq!(game.scores().iter().sum::<u32>() as usize, game.claims().count());
    Ok(())
}

#[test]
fn a_game_starts_from_a_guess_and_is_planned_in() -> Result<(), Box<dyn Error>> {
    let map = Map::from_fn(Size::new(9, 9)?, |_| Terrain::Land)?.named("field");
    let (start, here) = (Position::new(1, 1), Position::new(2, 1));
    let mut guess = Guess::new(&map, "1".parse()?, Hour(30), 1);
    guess.set_hour(Hour(2));
    guess.add_explorer(start, here, Activity::Choosing);
    guess.add_visit(Seat::FIRST, start);
    let started: Result<Game, GuessError> = guess.start();
    let game = started?;
    assert_eq!(game.claim(here).map(|claim| claim.owner), Some(Seat::FIRST));
    assert_eq!(Planner::new(&game, Seat::FIRST).total(&[start, here], Cost::Hours), 2);
    Ok(())
}

#[test]
fn a_small_game_forks_into_lent_storage() -> Result<(), Box<dyn Error>> {
    use explorandum_core::{Game, Setup, sight_table};
    const RANGE: Range = Range::whole(3).unwrap();
    let map = Map::load("haven")?;
    let setup = Setup::new(*map.packed(), RANGE, Hour(20), 7, Starts::Dealt(2))?;
    let [mut storage, mut spare] = [(); 2].map(|()| vec![0; setup.words_needed()]);
    let game = Game::<2>::with_seats(&setup, sight_table!(RANGE), &mut storage)?;
    assert_eq!(game.fork(&mut spare)?.claims().tally().digest(), new_game()?.digest());
    Ok(())
}
