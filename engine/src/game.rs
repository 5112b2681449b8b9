//! A game that owns all that it needs.

use std::fmt;
use std::ops::DerefMut;
use std::sync::Arc;

use explorandum_core::detached::{self, Detached, MapAndSight, Owners};
use explorandum_core::{Setup, Tally};

use crate::sight::Sight;
use crate::{
    Action, Bot, Briefing, Claim, Digest, Explorer, GameOver, Hour, Map, NoNotes, Observation,
    Outcome, Position, Range, Seat, SetupError, Starts,
};

/// A game in progress. Call [`turn`](Self::turn) and [`submit`](Self::submit) until there is no
/// turn left. Turns come in order of hour, then of seat.
///
/// A clone is independent, and costs little more than copying one or two bytes for each cell.
/// [`clone_from`](Clone::clone_from) does the same without allocating.
pub struct Game {
    pub(crate) fixed: Arc<Fixed>,
    pub(crate) storage: Box<[u64]>,
    pub(crate) state: Detached<Box<[Explorer]>>,
    /// How many actions have been submitted.
    pub(crate) turns: u64,
}

/// What a game and all its clones share.
pub(crate) struct Fixed {
    map: Map,
    pub(crate) sight: Arc<Sight>,
    seed: u64,
    briefings: Box<[Briefing]>,
    pub(crate) is_guess: bool,
}

impl Fixed {
    #[inline]
    pub(crate) fn map_and_sight(&self) -> MapAndSight<'_> {
        MapAndSight(self.map.packed(), self.sight.table())
    }
}

impl Game {
    /// Lands the explorers, and lets them observe at hour 0. `hours` is the last hour. The `seed`
    /// decides the arrival points, the ties and the bots' own seeds.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// let map = Map::load("gen:isles,seed=3")?;
    /// let game = Game::new(&map, "2.5".parse()?, Hour(300), 7, Starts::Dealt(4))?;
    /// assert_eq!((game.hour(), game.explorers().len()), (Hour(0), 4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(
        map: &Map,
        range: Range,
        hours: Hour,
        seed: u64,
        starts: Starts<'_>,
    ) -> Result<Self, SetupError> {
        let setup = Setup::new(*map.packed(), range, hours, seed, starts)?;
        let mut game = Self::before_landing(map, &setup, false)?;
        game.state.land(game.fixed.map_and_sight(), &mut game.storage);
        Ok(game)
    }

    pub(crate) fn before_landing(
        map: &Map,
        setup: &Setup<'_>,
        is_guess: bool,
    ) -> Result<Self, SetupError> {
        let sight = Sight::shared(setup.range());
        let mut storage = vec![0; detached::words_needed(setup)].into_boxed_slice();
        let state = Detached::new(setup, *sight.table(), &mut storage)?;
        let seats = Seat::all().take(setup.starts().len());
        let briefings = seats.map(|seat| setup.briefing(seat)).collect();
        let fixed = Fixed { map: map.clone(), sight, seed: setup.seed(), briefings, is_guess };
        Ok(Self { fixed: fixed.into(), storage, state, turns: 0 })
    }

    /// Returns the seat to move and its observation, or `None` when the game is over.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// # let mut game = Game::new(&Map::load("tiny")?, "2".parse()?, Hour(40), 7, Starts::Dealt(2))?;
    /// let (seat, observation) = game.turn().unwrap();
    /// assert_eq!(seat, Seat::FIRST);
    /// assert_eq!(observation.view.get(Offset::ZERO), Some(Terrain::Land));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn turn(&self) -> Option<(Seat, Observation<'_>)> {
        let seat = self.state.next_seat()?;
        Some((seat, self.observation(seat)?))
    }

    /// Makes the move of the explorer whose turn it is. After the last move of an hour, the game
    /// advances to the next hour at which anyone arrives, and settles that hour's claims.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// # let mut game = Game::new(&Map::load("tiny")?, "2".parse()?, Hour(40), 7, Starts::Dealt(2))?;
    /// game.submit(Action::Step(Direction::NE))?; // Seat 0 needs three hours,
    /// game.submit(Action::Wait)?; // and seat 1 only one.
    /// assert_eq!(game.turn().map(|(seat, _)| (game.hour(), seat.index())), Some((Hour(1), 1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn submit(&mut self, action: Action) -> Result<(), GameOver> {
        self.state.submit(action, self.fixed.map_and_sight(), &mut self.storage)?;
        self.turns += 1;
        Ok(())
    }

    /// Briefs `bots`, which are in seat order, and lets them play from here to the end. A seat
    /// without a bot retires.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// # let mut game = Game::new(&Map::load("tiny")?, "2".parse()?, Hour(40), 7, Starts::Dealt(2))?;
    /// game.play_out(&mut [Builtin::create_named("coast")?, Builtin::create_named("random")?]);
    /// assert!(game.is_over() && game.scores()[0] > game.scores()[1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play_out(&mut self, bots: &mut [impl DerefMut<Target: Bot>]) {
        bots.iter_mut().zip(self.briefings()).for_each(|(bot, briefing)| bot.begin(briefing));
        while let Some((seat, observation)) = self.turn() {
            let bot = bots.get_mut(seat.index());
            let action = bot.map_or(Action::Retire, |bot| bot.turn(&observation, &mut NoNotes));
            self.submit(action).expect("it is someone's turn");
        }
    }

    /// Whether the game has no turns left.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.state.next_seat().is_none()
    }

    /// The hour of the current turn, or the last hour once the game is over.
    #[inline]
    pub fn hour(&self) -> Hour {
        self.state.hour()
    }

    /// The explorers in seat order.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// # let mut game = Game::new(&Map::load("tiny")?, "2".parse()?, Hour(40), 7, Starts::Dealt(2))?;
    /// let first = game.explorers()[0];
    /// assert_eq!((first.position, first.moves), (first.start, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn explorers(&self) -> &[Explorer] {
        self.state.explorers()
    }

    /// Returns what an explorer would observe now, on any seat's turn.
    #[inline]
    pub fn observation(&self, seat: Seat) -> Option<Observation<'_>> {
        self.state.observation(seat, self.fixed.map_and_sight(), &self.storage)
    }

    /// How many cells each seat owns. They are counted as the game goes, so this costs nothing.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// # let mut game = Game::new(&Map::load("tiny")?, "2".parse()?, Hour(40), 7, Starts::Dealt(2))?;
    /// let share = f64::from(game.scores()[0]) / f64::from(game.available());
    /// assert!(0.0 < share && share < 1.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn scores(&self) -> &[u32] {
        self.state.scores(&self.storage)
    }

    /// How many cells could be claimed: [`Map::available`] at this game's range.
    pub fn available(&self) -> u32 {
        self.map().available(self.range())
    }

    /// Returns a cell's owner and the distance of that claim, or `None` if nobody has seen it.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// # let mut game = Game::new(&Map::load("tiny")?, "2".parse()?, Hour(40), 7, Starts::Dealt(2))?;
    /// let claim = game.claim(game.explorers()[0].position + Offset::new(0, 1)).unwrap();
    /// assert_eq!((claim.owner, claim.distance.squared()), (Seat::FIRST, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn claim(&self, cell: Position) -> Option<Claim> {
        self.owners().get(cell)
    }

    /// Every claimed cell in reading order, the sea around the map included.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// # let mut game = Game::new(&Map::load("tiny")?, "2".parse()?, Hour(40), 7, Starts::Dealt(2))?;
    /// assert_eq!(game.claims().count() as u32, game.scores().iter().sum::<u32>());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn claims(&self) -> impl Iterator<Item = (Position, Claim)> {
        self.owners().iter()
    }

    /// A hash of who owns each cell, the same on every platform. It takes a pass over the map.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// # let mut game = Game::new(&Map::load("tiny")?, "2".parse()?, Hour(40), 7, Starts::Dealt(2))?;
    /// let at_landing = game.digest();
    /// game.play_out(&mut [Builtin::create_named("coast")?]);
    /// assert_ne!(game.digest(), at_landing);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn digest(&self) -> Digest {
        self.tally().digest()
    }

    /// The current result, as a replay would record it if no bot failed.
    pub fn outcome(&self) -> Outcome {
        Outcome::new(&self.tally(), self.explorers().len(), self.available())
    }

    /// Calls `visit` with each cell that is visible from the cell `from`. It claims nothing.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// # let mut game = Game::new(&Map::load("tiny")?, "2".parse()?, Hour(40), 7, Starts::Dealt(2))?;
    /// let mut unclaimed = 0;
    /// game.look(Position::new(5, 4), |cell| unclaimed += u32::from(game.claim(cell).is_none()));
    /// assert!(unclaimed > 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn look(&self, from: Position, mut visit: impl FnMut(Position)) {
        self.fixed.sight.look(self.map().packed(), from, |visible| {
            visible.cells().for_each(|offset| visit(from + offset));
        });
    }

    /// What each seat's bot is told before the game, for [`Bot::begin`].
    pub fn briefings(&self) -> &[Briefing] {
        &self.fixed.briefings
    }

    /// The island.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.fixed.map
    }

    /// How far explorers see.
    pub fn range(&self) -> Range {
        self.briefings()[0].range
    }

    /// The last hour.
    pub fn hours(&self) -> Hour {
        self.briefings()[0].hours
    }

    /// The game's seed, which no bot may learn.
    pub fn seed(&self) -> u64 {
        self.fixed.seed
    }

    pub(crate) fn tally(&self) -> Tally {
        self.owners().tally()
    }

    #[inline]
    fn owners(&self) -> Owners<'_> {
        self.state.owners(self.fixed.map_and_sight(), &self.storage)
    }
}

impl Clone for Game {
    #[inline]
    fn clone(&self) -> Self {
        let Self { fixed, storage, state, turns } = self;
        Self { fixed: fixed.clone(), storage: storage.clone(), state: state.clone(), turns: *turns }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.fixed.clone_from(&source.fixed);
        self.storage.clone_from(&source.storage);
        self.state.clone_from(&source.state);
        self.turns = source.turns;
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Game");
        shown.field("map", self.map()).field("hour", &self.hour()).field("scores", &self.scores());
        shown.field("explorers", &self.explorers()).finish_non_exhaustive()
    }
}
