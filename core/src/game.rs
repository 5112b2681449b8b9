//! A game in progress.

use crate::clock::Clock;
use crate::seat::Seats;
use crate::sight::Window;
use crate::{
    Action, Around, Claims, Direction, Hour, Map, Observation, Others, Position, Range, Seat,
    Setup, SetupError, SightTable, Sighting, Size, StorageError, View, Visible,
};

/// Where an explorer is and what she has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explorer {
    /// Where she landed.
    pub start: Position,
    /// Where she stands. On a move she keeps her old cell until she arrives.
    pub position: Position,
    /// The moves she has finished, waits and blocked ones included.
    pub moves: u32,
    /// How many of those ran into water or mountain.
    pub blocked: u32,
    heading: Option<Direction>,
}

/// Nobody is left to ask for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is over")]
#[non_exhaustive]
pub struct GameOver;

/// A game on storage that the caller lends. Call [`turn`](Self::turn) and
/// [`submit`](Self::submit) until there is no turn left; the [crate] page has an example.
///
/// Turns come in order of hour, then of seat.
#[derive(Debug)]
pub struct Game<'a> {
    map: Map<'a>,
    sight: SightTable<'a>,
    claims: Claims<'a>,
    clock: Clock,
    /// Those who observed this hour and have yet to move.
    to_ask: Seats,
    /// What each explorer sees from where she stands, one window a seat.
    views: &'a mut [u64],
    scratch: &'a mut [u64],
    explorers: heapless::Vec<Explorer, { Seat::COUNT }>,
}

impl<'a> Game<'a> {
    /// How much storage a game takes: two bytes for each cell of the map and of a margin as wide
    /// as the radius, and a bit for each cell in each explorer's view.
    pub const fn words_needed(size: Size, range: Range, players: usize) -> usize {
        let windows = Window::new(range).tiles().saturating_mul(players.saturating_add(1));
        Claims::words_needed(size, range).saturating_add(windows)
    }

    /// Lands the explorers and lets them observe at hour 0. What `storage` held does not matter.
    pub fn new(
        setup: &Setup<'a>,
        sight: SightTable<'a>,
        storage: &'a mut [u64],
    ) -> Result<Self, SetupError> {
        if sight.range() != setup.range() {
            return Err(SetupError::SightTable);
        }
        let map = setup.map();
        let too_small = StorageError { needed: setup.words_needed() };
        let storage = storage.get_mut(..too_small.needed).ok_or(too_small)?;
        let claim_words = Claims::words_needed(map.size(), sight.range());
        let (claims, windows) = storage.split_at_mut_checked(claim_words).ok_or(too_small)?;
        windows.fill(0);
        let (scratch, views) =
            windows.split_at_mut_checked(sight.window().tiles()).ok_or(too_small)?;
        let land =
            |&start| Explorer { start, position: start, moves: 0, blocked: 0, heading: None };
        let mut game = Self {
            map,
            sight,
            claims: Claims::new(map.size(), sight, setup.seed(), claims)?,
            clock: Clock::new(setup.hours()),
            to_ask: Seats::default(),
            views,
            scratch,
            explorers: heapless::Vec::new(),
        };
        // Filled in place: collecting them would put a second copy on a chip's small stack.
        for start in setup.starts() {
            let _ = game.explorers.push(land(start));
        }
        let everyone = Seat::all().take(setup.starts().len()).collect();
        game.observe(everyone, everyone);
        Ok(game)
    }

    /// Whose move it is and what she observes, or `None` when the game is over.
    #[inline]
    pub fn turn(&self) -> Option<(Seat, Observation<'_>)> {
        let seat = self.to_ask.first()?;
        Some((seat, self.observation(seat)?))
    }

    /// Takes the move of the explorer whose turn it is. After the last move of an hour, the game
    /// goes on to the next hour at which anyone arrives, and settles that hour's claims.
    #[inline]
    pub fn submit(&mut self, action: Action) -> Result<(), GameOver> {
        let seat = self.to_ask.next().ok_or(GameOver)?;
        match action {
            Action::Step(direction) => self.set_out(seat, Some(direction), direction.hours()),
            Action::Wait => self.set_out(seat, None, 1),
            Action::Retire => {}
        }
        if self.to_ask.is_empty() {
            self.advance();
        }
        Ok(())
    }

    /// The hour of the current turn, or the last hour once the game is over.
    #[inline]
    pub fn hour(&self) -> Hour {
        self.clock.now()
    }

    /// The explorers in seat order.
    #[inline]
    pub fn explorers(&self) -> &[Explorer] {
        &self.explorers
    }

    /// Who owns what, up to and including the current hour.
    #[inline]
    pub fn claims(&self) -> &Claims<'a> {
        &self.claims
    }

    /// What an explorer would observe now, whether or not it is her turn.
    #[inline]
    pub fn observation(&self, seat: Seat) -> Option<Observation<'_>> {
        let explorer = self.explorers.get(seat.index())?;
        let visible = view_of(self.views, self.sight.window(), seat);
        Some(Observation::new(
            self.hour(),
            explorer.position - explorer.start,
            Around::on(&self.map, explorer.position),
            View::on(&self.map, explorer.position, visible),
            Others::among(&self.explorers, seat, visible),
        ))
    }

    #[inline]
    fn set_out(&mut self, seat: Seat, heading: Option<Direction>, hours: u32) {
        if let Some(explorer) = self.explorers.get_mut(seat.index()) {
            explorer.heading = heading;
            self.clock.expect(seat, hours);
        }
    }

    fn advance(&mut self) {
        let arriving = self.clock.advance();
        let mut moved = Seats::default();
        for seat in arriving {
            let Some(explorer) = self.explorers.get_mut(seat.index()) else { continue };
            explorer.moves += 1;
            let Some(direction) = explorer.heading else { continue };
            let destination = explorer.position + direction.offset();
            if self.map.is_land(destination) {
                explorer.position = destination;
                moved.insert(seat);
            } else {
                explorer.blocked += 1;
            }
        }
        self.observe(arriving, moved);
    }

    /// Only those who `moved` look again: the others saw the same from the same cell at an
    /// earlier hour, so they can neither win nor tie anything.
    #[inline]
    fn observe(&mut self, arriving: Seats, moved: Seats) {
        let window = self.sight.window();
        let explorers = self.explorers.as_slice();
        let position = |seat: Seat| explorers.get(seat.index()).map(|e| e.position);
        for seat in moved {
            let view = self.views.get_mut(window.span(seat.index())).unwrap_or_default();
            self.sight.fill(&self.map, position(seat).unwrap_or_default(), view, self.scratch);
        }
        let views = &*self.views;
        self.claims.settle_trusted(moved.map(|seat| {
            Sighting::new(seat, position(seat).unwrap_or_default(), view_of(views, window, seat))
        }));
        if self.clock.is_running() {
            self.to_ask = arriving;
        }
    }
}

#[inline]
fn view_of(views: &[u64], window: Window, seat: Seat) -> Visible<'_> {
    Visible::new(window, views.get(window.span(seat.index())).unwrap_or_default())
}
