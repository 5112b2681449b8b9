//! What `docs/engine.md` shows of `explorandum-engine`, with the example that it links to.

use std::error::Error;

use explorandum_engine::*;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn new_game() -> Result<Game> {
    Ok(Game::new(&Map::load("haven")?, "3".parse()?, Hour(20), 7, Starts::Dealt(2))?)
}

#[test]
fn a_game_is_played_copied_and_scored() -> Result {
    fn clone_to_send<T: Clone + Send + Sync + 'static>(value: &T) -> T {
        value.clone()
    }
    let mut game = new_game()?;
    let mut copy = clone_to_send(&game);
    copy.play_out(&mut [
        Builtin::create_named("coast")?,
        Builtin::create_named("pioneer:effort=1")?,
    ]);
    assert!(copy.is_over() && !game.is_over());

    while let Some((_seat, observation)) = game.turn() {
        game.submit(observation.around.open().next().map_or(Action::Wait, Action::Step))?;
    }
    let claimed: u32 = game.scores().iter().sum();
    assert!(claimed < game.available());
    assert_eq!(
        game.claims().filter(|&(cell, _)| game.claim(cell).is_some()).count() as u32,
        claimed
    );
    Ok(())
}

#[test]
fn opponents_are_copied_with_the_game() -> Result {
    let bots = ["coast".parse::<Builtin>()?.create_cloneable()];
    let game = new_game()?;
    let [one, other] = [bots.clone(), bots].map(|mut bots| {
        let mut game = game.clone();
        game.play_out(&mut bots);
        game.digest()
    });
    assert!(one == other && one != game.digest());
    Ok(())
}

#[test]
fn a_game_is_recorded_verified_restored_and_reviewed() -> Result {
    let mut game = new_game()?;
    let mut recorder = Recorder::new(Vec::new(), &game, ["a", "b"])?;
    while !game.is_over() {
        recorder.submit(&mut game, Action::Step(Direction::E))?;
    }
    let bytes = recorder.finish(&game)?;
    assert_eq!(Replay::verify(&bytes[..])?.0.digest(), game.digest());

    let replay = Replay::from_bytes(bytes)?;
    assert_eq!(replay.at(Hour(10)).hour(), Hour(10));
    let mut again = replay.start();
    replay.actions().try_for_each(|action| again.submit(action))?;
    assert_eq!(again.digest(), game.digest());
    assert_eq!(
        Vec::from_iter(replay.review().players.iter().map(|player| player.cells)),
        game.scores()
    );
    Ok(())
}

#[test]
fn a_game_starts_from_a_guess() -> Result {
    use GuessError::*;

    let map = Map::from_fn(Size::new(9, 9)?, |_| Terrain::Land)?;
    let (start, here, far) = (Position::new(1, 1), Position::new(2, 1), Position::new(7, 7));
    let mut guess = Guess::new(&map, "1".parse()?, Hour(30), 1);
    guess.add_explorer(start, here, Activity::Choosing);
    guess.add_visit(Seat::FIRST, start);
    guess.add_claim(far, Seat::FIRST, 1);
    let is_too_far = match guess.start().unwrap_err() {
        TooFar(..) => true,
        Setup(_) | AfterTheEnd(_) | NoSuchSeat(_) | NotOnLand(..) => false,
        Arrival(..) | NotInSight(..) | Contradicted(_) => false,
        other => return Err(other.into()),
    };
    assert!(is_too_far);

    guess.set_hour(Hour(2));
    assert_eq!(guess.start()?.claim(far).map(|claim| claim.owner), Some(Seat::FIRST));
    Ok(())
}
