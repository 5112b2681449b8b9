//! The rules in a form that borrows nothing, for a game type that owns its storage. The `Game` of
//! `explorandum-engine` is built on it, and is easier to use.
//!
//! A value cannot borrow from itself, so a [`Detached`] game holds no reference, and takes its map,
//! sight table and storage in each call. Pass the ones that it was created with: others may cause a
//! panic or a wrong result.

use core::ops::DerefMut;

pub use crate::claims::Owners;
use crate::progress::Progress;
use crate::random::TieDraw;
use crate::seat::Seats;
use crate::{
    Action, Claims, Explorer, GameOver, Hour, Map, Observation, Position, Seat, Setup, SetupError,
    SightTable, game,
};

/// The map and the sight table of a game.
#[derive(Clone, Copy, Debug)]
pub struct MapAndSight<'a>(pub &'a Map<'a>, pub &'a SightTable<'a>);

/// The state of a [`Game`](crate::Game) apart from what it borrows, with running scores. `E` is the
/// container for the explorers, such as a `Vec`.
///
/// ```
/// # use explorandum_core::*;
/// # let size = Size::new(5, 1)?;
/// # let mut bytes = vec![0; Map::bytes_needed(size)];
/// # let mut builder = MapBuilder::new(size, &mut bytes)?;
/// # size.cells().for_each(|cell| builder.set_arrival_point(cell));
/// # let map = builder.finish()?;
/// # const RANGE: Range = Range::whole(1).unwrap();
/// # let setup = Setup::new(map, RANGE, Hour(2), 7, Starts::Given(&[Position::new(0, 0)]))?;
/// # let (sight, mut storage) = (sight_table!(RANGE), [0; 16]);
/// use explorandum_core::detached::{Detached, MapAndSight, words_needed};
///
/// let mut storage = vec![0; words_needed(&setup)];
/// let mut game = Detached::<Vec<Explorer>>::new(&setup, sight, &mut storage)?;
/// game.land(MapAndSight(&map, &sight), &mut storage);
/// game.submit(Action::Step(Direction::E), MapAndSight(&map, &sight), &mut storage)?;
/// assert_eq!(game.scores(&storage), [8]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Detached<E> {
    progress: Progress<E>,
    draw: TieDraw,
    /// The indices in the storage at which the windows and the scores begin.
    offsets: [usize; 2],
}

/// Returns how many words of storage a [`Detached`] game needs.
pub fn words_needed(setup: &Setup<'_>) -> usize {
    setup.words_needed() + setup.starts().len().div_ceil(2)
}

impl<E: DerefMut<Target = [Explorer]> + FromIterator<Explorer>> Detached<E> {
    /// Creates a game with nothing claimed. Call [`land`](Self::land) to begin it.
    pub fn new(
        setup: &Setup<'_>,
        sight: SightTable<'_>,
        storage: &mut [u64],
    ) -> Result<Self, SetupError> {
        game::clear(setup, sight, storage)?;
        storage.iter_mut().skip(setup.words_needed()).for_each(|scores| *scores = 0);
        let explorers = setup.starts().iter().copied().map(Explorer::landing_on).collect();
        Ok(Self {
            progress: Progress::new(setup.hours(), explorers),
            draw: TieDraw::new(setup.seed()),
            offsets: [
                Claims::words_needed(setup.map().size(), setup.range()),
                setup.words_needed(),
            ],
        })
    }

    /// Lands the explorers and lets them observe.
    pub fn land(&mut self, map_and_sight: MapAndSight<'_>, storage: &mut [u64]) {
        let (mut claims, windows, scores) = self.attach(map_and_sight, storage);
        self.progress.land(map_and_sight.0, &mut claims, windows, scores);
    }

    /// Returns the seat to move, or `None` when the game is over.
    #[inline]
    pub fn next_seat(&self) -> Option<Seat> {
        self.progress.next_seat()
    }

    /// Returns the hour of the current turn, or the last hour once the game is over.
    #[inline]
    pub fn hour(&self) -> Hour {
        self.progress.hour()
    }

    /// Returns the explorers in seat order.
    #[inline]
    pub fn explorers(&self) -> &[Explorer] {
        self.progress.explorers()
    }

    /// Returns how many cells each seat owns.
    #[inline]
    pub fn scores<'a>(&self, storage: &'a [u64]) -> &'a [u32] {
        let scores = bytemuck::must_cast_slice(&storage[self.offsets[1]..]);
        scores.get(..self.explorers().len()).unwrap_or_default()
    }

    /// Returns the claims, up to and including the current hour.
    #[inline]
    pub fn owners<'a>(
        &self,
        MapAndSight(map, sight): MapAndSight<'a>,
        storage: &'a [u64],
    ) -> Owners<'a> {
        Owners::new(storage, map.size(), sight)
    }

    /// Returns what an explorer would observe now, or `None` for an empty seat.
    #[inline]
    pub fn observation<'a>(
        &'a self,
        seat: Seat,
        MapAndSight(map, sight): MapAndSight<'a>,
        storage: &'a [u64],
    ) -> Option<Observation<'a>> {
        self.progress.observation(seat, map, sight.window(), storage.get(self.offsets[0]..)?)
    }

    /// Makes the move of the explorer whose turn it is.
    #[inline]
    pub fn submit(
        &mut self,
        action: Action,
        map_and_sight: MapAndSight<'_>,
        storage: &mut [u64],
    ) -> Result<(), GameOver> {
        self.progress.start_move(action)?;
        self.advance_if_due(map_and_sight, storage);
        Ok(())
    }

    /// Gives `cell` to `seat` as if seen from `from`, if that beats the current claim's distance.
    pub fn grant(
        &mut self,
        seat: Seat,
        from: Position,
        cell: Position,
        map_and_sight: MapAndSight<'_>,
        storage: &mut [u64],
    ) {
        let (mut claims, _, scores) = self.attach(map_and_sight, storage);
        claims.take_one(seat, from, cell - from, scores);
    }

    /// Moves explorers to these land cells, and lets them all observe in one hour.
    pub fn place(
        &mut self,
        places: &[(Seat, Position)],
        map_and_sight: MapAndSight<'_>,
        storage: &mut [u64],
    ) {
        for &(seat, position) in places {
            if let Some(explorer) = self.progress.explorers.get_mut(seat.index()) {
                explorer.position = position;
            }
        }
        let seats = places.iter().map(|&(seat, _)| seat).collect();
        let (mut claims, windows, scores) = self.attach(map_and_sight, storage);
        self.progress.look(seats, map_and_sight.0, &mut claims, windows, scores);
    }

    /// Sets the clock to `hour`. For each seat, `busy` has `None` if the seat moves then, or else
    /// its action in progress and the hours that this still takes.
    pub fn resume(
        &mut self,
        hour: Hour,
        busy: impl Iterator<Item = Option<(Action, u32)>>,
        map_and_sight: MapAndSight<'_>,
        storage: &mut [u64],
    ) {
        let mut idle = Seats::default();
        self.progress.pending = idle;
        self.progress.clock.set_to(hour);
        for (seat, busy) in Seat::all().zip(busy) {
            match busy {
                None => idle.insert(seat),
                Some((Action::Step(way), hours)) => self.progress.schedule(seat, Some(way), hours),
                Some((Action::Wait, hours)) => self.progress.schedule(seat, None, hours),
                Some((Action::Retire, _)) => {}
            }
        }
        self.progress.ask(idle);
        self.advance_if_due(map_and_sight, storage);
    }

    #[inline]
    fn advance_if_due(&mut self, map_and_sight: MapAndSight<'_>, storage: &mut [u64]) {
        if self.next_seat().is_none() {
            self.advance(map_and_sight, storage);
        }
    }

    fn advance(&mut self, map_and_sight: MapAndSight<'_>, storage: &mut [u64]) {
        let (mut claims, windows, scores) = self.attach(map_and_sight, storage);
        self.progress.advance(map_and_sight.0, &mut claims, windows, scores);
    }

    #[inline]
    fn attach<'a>(
        &self,
        MapAndSight(map, sight): MapAndSight<'a>,
        storage: &'a mut [u64],
    ) -> (Claims<'a>, &'a mut [u64], &'a mut [u32]) {
        let (game, scores) = storage.split_at_mut(self.offsets[1]);
        let (claims, windows) = game.split_at_mut(self.offsets[0]);
        let claims = Claims::from_raw(map.size(), *sight, self.draw, claims);
        (claims, windows, bytemuck::must_cast_slice_mut(scores))
    }
}
