//! A game in progress.

use crate::claims::NoScores;
use crate::progress::Progress;
use crate::sight::Window;
use crate::{
    Action, Claims, Explorer, GameOver, Hour, Map, Observation, Range, Seat, Setup, SetupError,
    SightTable, Size, StorageError,
};

/// A game on storage that the caller lends. Call [`turn`](Self::turn) and
/// [`submit`](Self::submit) until there is no turn left.
///
/// Turns come in order of hour, then of seat. It has room for `SEATS` explorers, at 28 bytes each.
///
/// ```
/// # use explorandum_core::*;
/// # let size = Size::new(5, 1)?;
/// # let mut bytes = vec![0; Map::bytes_needed(size)];
/// # let mut builder = MapBuilder::new(size, &mut bytes)?;
/// # size.cells().for_each(|cell| builder.set_arrival_point(cell));
/// # let map = builder.finish()?;
/// const RANGE: Range = Range::whole(1).unwrap();
/// let setup = Setup::new(map, RANGE, Hour(4), 7, Starts::Given(&[Position::new(0, 0)]))?;
/// let mut storage = vec![0; setup.words_needed()];
/// let mut game = Game::new(&setup, sight_table!(RANGE), &mut storage)?;
/// while game.turn().is_some() {
///     game.submit(Action::Step(Direction::E))?;
/// }
/// assert_eq!(game.explorers()[0].position, Position::new(2, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Game<'a, const SEATS: usize = { Seat::COUNT }> {
    map: Map<'a>,
    claims: Claims<'a>,
    windows: &'a mut [u64],
    progress: Progress<heapless::Vec<Explorer, SEATS>>,
}

impl<'a> Game<'a> {
    /// Returns how many words of storage a game needs: one or two bytes for each cell of the map
    /// and of a margin as wide as the radius, and a bit for each cell in each explorer's view.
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
        Self::with_seats(setup, sight, storage)
    }
}

impl<'a, const SEATS: usize> Game<'a, SEATS> {
    /// Starts a game as [`new`](Game::new) does, in a smaller type with only `SEATS` seats.
    ///
    /// ```
    /// # use explorandum_core::*;
    /// fn duel<'a>(setup: &Setup<'a>, sight: SightTable<'a>, storage: &'a mut [u64]) -> Option<Game<'a, 2>> {
    ///     Game::with_seats(setup, sight, storage).ok()
    /// }
    /// assert!(size_of::<Game<2>>() + 800 < size_of::<Game>());
    /// ```
    pub fn with_seats(
        setup: &Setup<'a>,
        sight: SightTable<'a>,
        storage: &'a mut [u64],
    ) -> Result<Self, SetupError> {
        if setup.starts().len() > SEATS {
            return Err(SetupError::Seats(setup.starts().len()));
        }
        let map = setup.map();
        let (claims, windows) = clear(setup, sight, storage)?;
        let mut game = Self {
            map,
            claims,
            windows,
            progress: Progress::new(setup.hours(), heapless::Vec::new()),
        };
        // Filled in place: collecting them would put a second copy on a chip's small stack.
        for &start in setup.starts() {
            let _ = game.progress.explorers.push(Explorer::landing_on(start));
        }
        game.progress.land(&map, &mut game.claims, game.windows, &mut NoScores);
        Ok(game)
    }

    /// Copies the game into other storage of the same length, to play on without changing this one.
    ///
    /// ```
    /// # use explorandum_core::*;
    /// # let size = Size::new(5, 1)?;
    /// # let mut bytes = vec![0; Map::bytes_needed(size)];
    /// # let mut builder = MapBuilder::new(size, &mut bytes)?;
    /// # size.cells().for_each(|cell| builder.set(cell, Terrain::Land));
    /// # builder.set_arrival_point(Position::new(0, 0));
    /// # const RANGE: Range = Range::whole(1).unwrap();
    /// # let setup = Setup::new(builder.finish()?, RANGE, Hour(4), 7, Starts::Dealt(1))?;
    /// let [mut storage, mut spare] = [[0; 16]; 2];
    /// let game = Game::new(&setup, sight_table!(RANGE), &mut storage)?;
    /// let mut what_if = game.fork(&mut spare)?;
    /// what_if.submit(Action::Step(Direction::E))?;
    /// assert_eq!((game.hour(), what_if.hour()), (Hour(0), Hour(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fork<'b>(&self, storage: &'b mut [u64]) -> Result<Game<'b, SEATS>, StorageError>
    where
        'a: 'b,
    {
        let range = self.claims.sight().range();
        let (claims, windows) =
            split_storage(storage, self.map.size(), range, self.explorers().len())?;
        windows.iter_mut().zip(&*self.windows).for_each(|(copy, word)| *copy = *word);
        let claims = self.claims.fork(claims);
        Ok(Game { map: self.map, claims, windows, progress: self.progress.clone() })
    }

    /// Returns the seat to move and its observation, or `None` when the game is over.
    #[inline]
    pub fn turn(&self) -> Option<(Seat, Observation<'_>)> {
        let seat = self.progress.next_seat()?;
        Some((seat, self.observation(seat)?))
    }

    /// Makes the move of the explorer whose turn it is. After the last move of an hour, the game
    /// advances to the next hour at which anyone arrives, and settles that hour's claims.
    #[inline]
    pub fn submit(&mut self, action: Action) -> Result<(), GameOver> {
        self.progress.start_move(action)?;
        if self.progress.next_seat().is_none() {
            self.progress.advance(&self.map, &mut self.claims, self.windows, &mut NoScores);
        }
        Ok(())
    }

    /// The hour of the current turn, or the last hour once the game is over.
    #[inline]
    pub fn hour(&self) -> Hour {
        self.progress.hour()
    }

    /// The explorers in seat order.
    #[inline]
    pub fn explorers(&self) -> &[Explorer] {
        self.progress.explorers()
    }

    /// The claims, up to and including the current hour.
    #[inline]
    pub fn claims(&self) -> &Claims<'a> {
        &self.claims
    }

    /// Computes [`SightTable::available`] for this game's map, in the game's own scratch space. It
    /// costs far more than a turn.
    pub fn count_available(&mut self) -> u32 {
        let sight = self.claims.sight();
        sight.count_available(&self.map, &mut self.windows[..sight.window().tiles()])
    }

    /// Returns what an explorer would observe now, on any seat's turn.
    #[inline]
    pub fn observation(&self, seat: Seat) -> Option<Observation<'_>> {
        self.progress.observation(seat, &self.map, self.claims.sight().window(), self.windows)
    }
}

/// Splits and clears a game's storage, so that nothing is claimed or seen.
#[inline]
pub(crate) fn clear<'a>(
    setup: &Setup<'_>,
    sight: SightTable<'a>,
    storage: &'a mut [u64],
) -> Result<(Claims<'a>, &'a mut [u64]), SetupError> {
    if sight.range() != setup.range() {
        return Err(SetupError::SightTable);
    }
    let size = setup.map().size();
    let (claims, windows) = split_storage(storage, size, sight.range(), setup.starts().len())?;
    windows.fill(0);
    Ok((Claims::new(size, sight, setup.seed(), claims)?, windows))
}

/// A game's storage holds its claims, and then its windows.
#[inline]
fn split_storage(
    storage: &mut [u64],
    size: Size,
    range: Range,
    players: usize,
) -> Result<(&mut [u64], &mut [u64]), StorageError> {
    let needed = Game::words_needed(size, range, players);
    let used = storage.get_mut(..needed);
    let parts = used.and_then(|used| used.split_at_mut_checked(Claims::words_needed(size, range)));
    parts.ok_or(StorageError { needed })
}
