//! Starts a game from a guessed position.

use explorandum_core::Setup;

use crate::{
    Action, Direction, Game, Hour, Map, Offset, Position, Range, Seat, SetupError, Starts,
};

/// A position that a bot assumes under fog, from which to [`start`](Self::start) a [`Game`].
///
/// Say where the explorers have been, or give claims cell by cell, or both. Each explorer also
/// claims what is visible from its start and from its position.
///
/// ```
/// # use explorandum_engine::*;
/// let map = Map::from_fn(Size::new(20, 20)?, |_| Terrain::Land)?;
/// let mut guess = Guess::new(&map, "3".parse()?, Hour(500), 7);
/// guess.set_hour(Hour(120));
/// guess.add_explorer(Position::new(0, 0), Position::new(9, 0), Activity::Choosing);
/// guess.add_explorer(Position::new(19, 19), Position::new(12, 12), Activity::Retired);
/// (1..9).for_each(|x| guess.add_visit(Seat::FIRST, Position::new(x, 0)));
/// guess.add_claim(Position::new(5, 15), Seat::new(1).unwrap(), 4);
///
/// let game = guess.start()?;
/// assert_eq!((game.hour(), game.turn().unwrap().0), (Hour(120), Seat::FIRST));
/// assert_eq!(game.claim(Position::new(4, 2)).unwrap().distance.squared(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Guess {
    map: Map,
    range: Range,
    hours: Hour,
    seed: u64,
    now: Hour,
    explorers: Vec<GuessedExplorer>,
    visits: Vec<(Seat, Position)>,
    claims: Vec<GuessedClaim>,
}

#[derive(Clone, Copy, Debug)]
struct GuessedExplorer {
    start: Position,
    position: Position,
    activity: Activity,
}

#[derive(Clone, Copy, Debug)]
struct GuessedClaim {
    cell: Position,
    owner: Seat,
    squared: u32,
}

/// What an explorer is doing at the hour of a [`Guess`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// The explorer has yet to move in this hour.
    Choosing,
    /// The explorer is waiting, and moves again in the next hour.
    Waiting,
    /// The explorer is stepping in this direction, and arrives at this hour.
    Walking(Direction, Hour),
    /// The explorer has retired.
    Retired,
}

/// Why a [`Guess`] is not a possible position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GuessError {
    /// The game itself is past a limit, or a start is not on land.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The hour is after the game's last.
    #[error("hour {0} is after the end of the game")]
    AfterTheEnd(Hour),
    /// A visit or a claim names a seat that no explorer has.
    #[error("there is no explorer in seat {0}; add it first")]
    NoSuchSeat(Seat),
    /// An explorer stands, or has stood, on water or mountain.
    #[error("seat {0} cannot stand on {1}, which is not land")]
    NotOnLand(Seat, Position),
    /// Even over open ground, the cell is too far from the seat's start for the hours so far.
    #[error("seat {0} cannot have walked from its start to {1} by this hour")]
    TooFar(Seat, Position),
    /// A step in progress at the guess's hour cannot end at the given hour.
    #[error("seat {0} cannot arrive at hour {1}; a step takes 2 hours, or 3 on a diagonal")]
    Arrival(Seat, Hour),
    /// No land cell in range has this cell in sight from the distance given.
    #[error("no land has {0} in sight at the squared distance {1}")]
    NotInSight(Position, u32),
    /// A visit, a start, a position or another claim overrides the claim on this cell.
    #[error("the claim on {0} cannot stand: the guess also has a nearer or an equal one")]
    Contradicted(Position),
}

impl Guess {
    /// A guess at hour 0 with no explorers yet. The arguments are those of [`Game::new`].
    pub fn new(map: &Map, range: Range, hours: Hour, seed: u64) -> Self {
        Self {
            map: map.clone(),
            range,
            hours,
            seed,
            now: Hour(0),
            explorers: Vec::new(),
            visits: Vec::new(),
            claims: Vec::new(),
        }
    }

    /// Sets the hour of the position.
    pub fn set_hour(&mut self, now: Hour) {
        self.now = now;
    }

    /// Adds an explorer in the next seat. Its observations are relative to `start`.
    pub fn add_explorer(&mut self, start: Position, position: Position, activity: Activity) {
        self.explorers.push(GuessedExplorer { start, position, activity });
    }

    /// Records that `seat` has stood on `cell`. If two visits tie for a claim, the first keeps it.
    pub fn add_visit(&mut self, seat: Seat, cell: Position) {
        self.visits.push((seat, cell));
    }

    /// Records that `owner` owns `cell`, and saw it from a distance whose square is `squared`.
    pub fn add_claim(&mut self, cell: Position, owner: Seat, squared: u32) {
        self.claims.push(GuessedClaim { cell, owner, squared });
    }

    /// Starts a game from this position. If nobody is [`Choosing`](Activity::Choosing), it advances
    /// to the next arrival. Moves are counted from here, and it cannot be recorded.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// let mut guess = Guess::new(&Map::load("cape")?, "2".parse()?, Hour(50), 7);
    /// guess.add_explorer(Position::new(2, 0), Position::new(5, 2), Activity::Choosing);
    /// assert!(matches!(guess.start(), Err(GuessError::TooFar(..))));
    /// guess.set_hour(Hour(20));
    /// assert!(guess.start().is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> Result<Game, GuessError> {
        let starts = Vec::from_iter(self.explorers.iter().map(|explorer| explorer.start));
        let Self { map, range, hours, seed, now, .. } = self;
        let setup = Setup::new(*map.packed(), *range, *hours, *seed, Starts::Given(&starts))?;
        if now > hours {
            return Err(GuessError::AfterTheEnd(*now));
        }
        let seated = || Seat::all().zip(&self.explorers);
        let positions = Vec::from_iter(seated().map(|(seat, explorer)| (seat, explorer.position)));
        for &(seat, cell) in positions.iter().chain(&self.visits) {
            self.check_visit(seat, cell)?;
        }
        let busy = seated().map(|(seat, explorer)| self.action_under_way(seat, explorer.activity));
        let busy: Vec<_> = busy.collect::<Result<_, _>>()?;

        let mut game = Game::before_landing(map, &setup, true)?;
        for &claim in &self.claims {
            let from = self.viewpoint(&game, claim)?;
            game.state.grant(
                claim.owner,
                from,
                claim.cell,
                game.fixed.map_and_sight(),
                &mut game.storage,
            );
        }
        game.state.land(game.fixed.map_and_sight(), &mut game.storage);
        for places in self.visits.chunks(1).chain([&*positions]) {
            game.state.place(places, game.fixed.map_and_sight(), &mut game.storage);
        }
        self.check_claims_stand(&game)?;
        game.state.resume(*now, busy.into_iter(), game.fixed.map_and_sight(), &mut game.storage);
        Ok(game)
    }

    fn explorer(&self, seat: Seat) -> Result<&GuessedExplorer, GuessError> {
        self.explorers.get(seat.index()).ok_or(GuessError::NoSuchSeat(seat))
    }

    fn check_visit(&self, seat: Seat, cell: Position) -> Result<(), GuessError> {
        let way = cell - self.explorer(seat)?.start;
        if !self.map.packed().is_land(cell) {
            return Err(GuessError::NotOnLand(seat, cell));
        }
        let diagonal_steps = way.x.unsigned_abs().min(way.y.unsigned_abs());
        let straight_steps = way.steps() - diagonal_steps;
        let quickest =
            diagonal_steps * Direction::NE.hours() + straight_steps * Direction::N.hours();
        if quickest > self.now.0 { Err(GuessError::TooFar(seat, cell)) } else { Ok(()) }
    }

    /// Returns the action in progress, if any, and the hours that it still takes.
    fn action_under_way(
        &self,
        seat: Seat,
        activity: Activity,
    ) -> Result<Option<(Action, u32)>, GuessError> {
        Ok(match activity {
            Activity::Choosing => None,
            Activity::Waiting => Some((Action::Wait, 1)),
            Activity::Retired => Some((Action::Retire, 0)),
            Activity::Walking(direction, arrival) => {
                let departure = arrival.0.checked_sub(direction.hours());
                if arrival <= self.now || departure.is_none_or(|hour| hour > self.now.0) {
                    return Err(GuessError::Arrival(seat, arrival));
                }
                Some((Action::Step(direction), arrival.0 - self.now.0))
            }
        })
    }

    /// A land cell from which the claim could have been made.
    fn viewpoint(&self, game: &Game, claim: GuessedClaim) -> Result<Position, GuessError> {
        let GuessedClaim { cell, owner, squared } = claim;
        self.explorer(owner)?;
        let map = self.map.packed();
        // Sight is mutual, so look for the land from the cell.
        let found = game.fixed.sight.look(map, cell, |visible| {
            let in_range = offsets_at(squared).take_while(|_| squared <= self.range.squared());
            in_range.filter(|&way| visible.contains(way)).find(|&way| map.is_land(cell + way))
        });
        found.map(|way| cell + way).ok_or(GuessError::NotInSight(cell, squared))
    }

    fn check_claims_stand(&self, game: &Game) -> Result<(), GuessError> {
        let held = |cell| game.claim(cell).map(|claim| (claim.owner, claim.distance.squared()));
        let overridden =
            self.claims.iter().find(|claim| held(claim.cell) != Some((claim.owner, claim.squared)));
        overridden.map_or(Ok(()), |claim| Err(GuessError::Contradicted(claim.cell)))
    }
}

/// The offsets whose `x² + y²` is `squared`, some of them twice.
fn offsets_at(squared: u32) -> impl Iterator<Item = Offset> {
    let quadrant = (0..=squared.isqrt())
        .map(move |x| Offset::new(x as i32, (squared - x * x).isqrt() as i32))
        .filter(move |offset| offset.length_squared() == squared);
    quadrant.flat_map(|Offset { x, y }| {
        [Offset::new(x, y), Offset::new(-x, y), Offset::new(x, -y), Offset::new(-x, -y)]
    })
}
