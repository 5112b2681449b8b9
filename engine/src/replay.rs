//! Reads a replay, and restores its game at any hour.

use std::fmt;

use explorandum_core::Setup;
use explorandum_core::replay::Replay as Record;

use crate::{Action, Direction, Event, Game, Hour, Map, Outcome, ReplayError, Seat, Starts};

/// No move takes longer, so no two turns are further apart.
const LONGEST_MOVE: u32 = Direction::NE.hours();

self_cell::self_cell! {
    struct Parsed {
        owner: Vec<u8>,
        #[covariant]
        dependent: Record,
    }
}

/// A verified replay: its moves are known to give its recorded result.
pub struct Replay {
    parsed: Parsed,
    end: Game,
}

impl Replay {
    /// Checks the bytes of a replay file, and plays its moves to see that they give its result.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// # let mut game = Game::new(&Map::load("tiny")?, "2".parse()?, Hour(40), 7, Starts::Dealt(1))?;
    /// # let mut recorder = Recorder::new(Vec::new(), &game, ["east"])?;
    /// # while recorder.submit(&mut game, Action::Step(Direction::E)).is_ok() {}
    /// # let bytes = recorder.finish(&game)?;
    /// let replay = Replay::from_bytes(bytes)?; // or `std::fs::read("game.replay")?`
    /// assert_eq!(replay.names().next(), Some("east"));
    /// assert_eq!(replay.end().scores()[0], replay.outcome().seats()[0].cells);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, ReplayError> {
        let parsed = Parsed::try_new(bytes, |bytes| Record::from_bytes(bytes))?;
        let record = parsed.borrow_dependent();
        let mut end =
            start(record.setup(), &Map::new(record.map_name(), record.setup().map().into()));
        record.verify(&mut end)?;
        Ok(Self { parsed, end })
    }

    /// The game before its first move.
    pub fn start(&self) -> Game {
        start(self.record().setup(), self.end.map())
    }

    /// The game after its last move.
    pub fn end(&self) -> &Game {
        &self.end
    }

    /// Returns the game as it was at `hour`, ready to be played on differently.
    ///
    /// Its clock is at the latest hour up to `hour` at which anyone arrived, with none of that
    /// hour's moves made yet.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// # let mut game = Game::new(&Map::load("tiny")?, "2".parse()?, Hour(40), 7, Starts::Dealt(1))?;
    /// # let mut recorder = Recorder::new(Vec::new(), &game, ["east"])?;
    /// # while recorder.submit(&mut game, Action::Step(Direction::E)).is_ok() {}
    /// # let bytes = recorder.finish(&game)?;
    /// # let replay = Replay::from_bytes(bytes)?;
    /// let mut what_if = replay.at(Hour(10));
    /// assert_eq!(what_if.hour(), Hour(10));
    /// what_if.play_out(&mut [Builtin::create_named("frontier")?]);
    /// assert!(what_if.scores()[0] > replay.end().scores()[0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn at(&self, hour: Hour) -> Game {
        self.follow(hour, |_, _, _| {})
    }

    /// Returns the game at `hour` as [`at`](Self::at) does, and calls `visit` for each event up to
    /// and including that hour, with the game at that moment and the seat to move.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// # let mut game = Game::new(&Map::load("tiny")?, "2".parse()?, Hour(40), 7, Starts::Dealt(1))?;
    /// # let mut recorder = Recorder::new(Vec::new(), &game, ["east"])?;
    /// # while recorder.submit(&mut game, Action::Step(Direction::E)).is_ok() {}
    /// # let bytes = recorder.finish(&game)?;
    /// # let replay = Replay::from_bytes(bytes)?;
    /// let mut hours = Vec::new();
    /// replay.follow(Hour(4), |game, _seat, _event| hours.push(game.hour().0));
    /// assert_eq!(hours, [0, 2, 4]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn follow<'r>(&'r self, hour: Hour, mut visit: impl FnMut(&Game, Seat, Event<'r>)) -> Game {
        let mut game = self.start();
        // An hour's last move takes the game on to the next arrival, which may be too far.
        let mut fallback: Option<Game> = None;
        for event in self.events() {
            let Some(seat) = game.state.next_seat().filter(|_| game.hour() <= hour) else { break };
            let may_overshoot = game.hour().0 + LONGEST_MOVE > hour.0;
            if may_overshoot && fallback.as_ref().is_none_or(|kept| kept.hour() < game.hour()) {
                fallback = Some(game.clone());
            }
            visit(&game, seat, event);
            if let Event::Action(action) = event {
                game.submit(action).expect("it is someone's turn");
            }
        }
        fallback.filter(|_| game.hour() > hour).unwrap_or(game)
    }

    /// The players' names in seat order. Like the map's name and the notes, they are not trusted.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.record().names()
    }

    /// The recorded result, with any failures of bots.
    pub fn outcome(&self) -> &Outcome {
        self.record().outcome()
    }

    /// Every note, mark and action, in the order of the turns.
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        self.record().events()
    }

    /// Iterates over the actions, one for each turn, without notes and marks.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// # let mut game = Game::new(&Map::load("tiny")?, "2".parse()?, Hour(40), 7, Starts::Dealt(1))?;
    /// # let mut recorder = Recorder::new(Vec::new(), &game, ["east"])?;
    /// # while recorder.submit(&mut game, Action::Step(Direction::E)).is_ok() {}
    /// # let bytes = recorder.finish(&game)?;
    /// # let replay = Replay::from_bytes(bytes)?;
    /// let mut again = replay.start();
    /// replay.actions().try_for_each(|action| again.submit(action))?;
    /// assert_eq!(again.digest(), replay.outcome().digest());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.record().actions()
    }

    fn record(&self) -> &Record<'_> {
        self.parsed.borrow_dependent()
    }
}

pub(crate) fn start(setup: &Setup<'_>, map: &Map) -> Game {
    Game::new(map, setup.range(), setup.hours(), setup.seed(), Starts::Given(setup.starts()))
        .expect("reading the replay has checked its setup")
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").field("end", &self.end).finish_non_exhaustive()
    }
}
