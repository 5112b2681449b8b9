//! A bot that chooses by playing copies of a guessed game out, and a match against `random`.
//!
//! ```sh
//! cargo run --release -p explorandum-engine --example rollout
//! ```

use std::collections::HashMap;
use std::error::Error;

use explorandum_engine::*;

/// The guessed map reaches this far from the explorer, which is more than a rollout can walk.
const REACH: i32 = 24;
const CENTRE: Position = Position::new(REACH, REACH);
const HORIZON: Hour = Hour(30);
const ROLLOUTS_PER_MOVE: u32 = 12;

#[derive(Default)]
struct Rollout {
    range: Option<Range>,
    seen: HashMap<Offset, Terrain>,
    trail: Vec<Offset>,
    walker: Random,
}

impl Rollout {
    /// The island as the explorer has seen it, with land wherever it has not, and its claims.
    fn guess(&self, now: Hour, here: Offset) -> Result<Game, Box<dyn Error>> {
        let side = 2 * REACH as u32 + 1;
        let terrain = |cell| self.seen.get(&(here + (cell - CENTRE))).copied();
        let map = Map::from_fn(Size::new(side, side)?, |at| terrain(at).unwrap_or(Terrain::Land))?;
        let mut guess =
            Guess::new(&map, self.range.ok_or("no briefing")?, Hour(now.0 + HORIZON.0), 0);
        guess.set_hour(now);
        guess.add_explorer(CENTRE, CENTRE, Activity::Choosing);
        let visits = self.trail.iter().map(|&cell| CENTRE + (cell - here));
        visits
            .filter(|&at| map.size().contains(at))
            .for_each(|at| guess.add_visit(Seat::FIRST, at));
        Ok(guess.start()?)
    }

    /// The cells that random walks end with, when they begin with `first`.
    fn worth(&mut self, game: &Game, first: Direction) -> u32 {
        let play_copy = |_| {
            let mut copy = game.clone();
            let mut action = Action::Step(first);
            while let (Ok(()), Some((_, observation))) = (copy.submit(action), copy.turn()) {
                action = self.walker.turn(&observation, &mut NoNotes);
            }
            copy.scores()[0]
        };
        (0..ROLLOUTS_PER_MOVE).map(play_copy).sum()
    }
}

impl Bot for Rollout {
    fn begin(&mut self, briefing: &Briefing) {
        *self = Self { range: Some(briefing.range), ..Self::default() };
        self.walker.begin(briefing);
    }

    fn turn(&mut self, observation: &Observation<'_>, _: &mut dyn Notes) -> Action {
        let here = observation.position;
        self.trail.push(here);
        self.seen.extend(observation.view.cells().map(|(way, terrain)| (here + way, terrain)));
        let game = self.guess(observation.hour, here).expect("the explorer has stood on land only");
        let best = observation.around.open().max_by_key(|&first| self.worth(&game, first));
        best.map_or(Action::Retire, Action::Step)
    }
}

/// The scores of `Rollout` and of `random`.
fn duel(map: &str, seed: u64) -> Result<[u32; 2], Box<dyn Error>> {
    let mut game = Game::new(&Map::load(map)?, "4".parse()?, Hour(300), seed, Starts::Dealt(2))?;
    game.play_out(&mut [Box::new(Rollout::default()), Builtin::create_named("random")?]);
    Ok(game.scores().try_into()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    for (seed, map) in (0..).zip(["haven", "fjords", "lakes", "maze", "passes", "plain"]) {
        let [ours, theirs] = duel(map, seed)?;
        println!("{map:<7} rollout {ours:>4}, random {theirs:>4}");
    }
    Ok(())
}

#[test]
fn it_beats_random() {
    for (seed, map) in (10..).zip(["haven", "isles", "caldera", "ring"]) {
        let [ours, theirs] = duel(map, seed).unwrap();
        assert!(ours > theirs, "{ours} to {theirs} on {map}");
    }
}
