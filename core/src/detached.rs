//! What `explorandum-engine` builds its owned game from. No part of the stable interface.
//!
//! A value cannot borrow from itself, so a [`Detached`] game holds no reference, and is handed its
//! map, sight table and storage at each call. They must be those that it was made with.

use core::ops::DerefMut;

use crate::chance::TieDraw;
pub use crate::claims::Owners;
use crate::progress::Progress;
use crate::seat::Seats;
use crate::{
    Action, Claims, Explorer, GameOver, Hour, Map, Observation, Position, Seat, Setup, SetupError,
    SightTable, game,
};

/// The map and the sight table of a game.
#[derive(Clone, Copy, Debug)]
pub struct Ground<'a>(pub &'a Map<'a>, pub &'a SightTable<'a>);

/// A [`Game`](crate::Game) without what it borrows, and with running scores. `E` holds the explorers.
#[derive(Clone, Debug)]
pub struct Detached<E> {
    progress: Progress<E>,
    draw: TieDraw,
    /// Where in the storage the windows begin, and then the scores.
    parts: [usize; 2],
}

/// The storage of a [`Detached`] game.
pub fn words_needed(setup: &Setup<'_>) -> usize {
    setup.words_needed() + setup.starts().len().div_ceil(2)
}

impl<E: DerefMut<Target = [Explorer]> + FromIterator<Explorer>> Detached<E> {
    /// A game with nothing claimed, which [`land`](Self::land) begins.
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
            parts: [Claims::words_needed(setup.map().size(), setup.range()), setup.words_needed()],
        })
    }

    /// Lands the explorers and lets them observe.
    pub fn land(&mut self, ground: Ground<'_>, storage: &mut [u64]) {
        let (mut claims, windows, scores) = self.attach(ground, storage);
        self.progress.land(ground.0, &mut claims, windows, scores);
    }

    /// Whose move it is.
    #[inline]
    pub fn next_seat(&self) -> Option<Seat> {
        self.progress.next_seat()
    }

    /// As [`Game::hour`](crate::Game::hour).
    #[inline]
    pub fn hour(&self) -> Hour {
        self.progress.hour()
    }

    /// As [`Game::explorers`](crate::Game::explorers).
    #[inline]
    pub fn explorers(&self) -> &[Explorer] {
        self.progress.explorers()
    }

    /// Cells by seat.
    #[inline]
    pub fn scores<'a>(&self, storage: &'a [u64]) -> &'a [u32] {
        let scores = bytemuck::must_cast_slice(&storage[self.parts[1]..]);
        scores.get(..self.explorers().len()).unwrap_or_default()
    }

    /// As [`Game::claims`](crate::Game::claims).
    #[inline]
    pub fn owners<'a>(&self, Ground(map, sight): Ground<'a>, storage: &'a [u64]) -> Owners<'a> {
        Owners::new(storage, map.size(), sight)
    }

    /// As [`Game::observation`](crate::Game::observation).
    #[inline]
    pub fn observation<'a>(
        &'a self,
        seat: Seat,
        Ground(map, sight): Ground<'a>,
        storage: &'a [u64],
    ) -> Option<Observation<'a>> {
        self.progress.observation(seat, map, sight.window(), storage.get(self.parts[0]..)?)
    }

    /// As [`Game::submit`](crate::Game::submit).
    #[inline]
    pub fn submit(
        &mut self,
        action: Action,
        ground: Ground<'_>,
        storage: &mut [u64],
    ) -> Result<(), GameOver> {
        self.progress.set_out(action)?;
        self.advance_if_due(ground, storage);
        Ok(())
    }

    /// Gives `seat` one `cell` as if she had seen it `from` there, if that is strictly nearer.
    pub fn grant(
        &mut self,
        seat: Seat,
        from: Position,
        cell: Position,
        ground: Ground<'_>,
        storage: &mut [u64],
    ) {
        let (mut claims, _, scores) = self.attach(ground, storage);
        claims.take_one(seat, from, cell - from, scores);
    }

    /// Sets explorers down on land, and lets them observe there in one hour.
    pub fn place(&mut self, places: &[(Seat, Position)], ground: Ground<'_>, storage: &mut [u64]) {
        for &(seat, position) in places {
            if let Some(explorer) = self.progress.explorers.get_mut(seat.index()) {
                explorer.position = position;
            }
        }
        let seats = places.iter().map(|&(seat, _)| seat).collect();
        let (mut claims, windows, scores) = self.attach(ground, storage);
        self.progress.look(seats, ground.0, &mut claims, windows, scores);
    }

    /// Sets the clock to `hour`. Each seat has `None` if she is to be asked then, or else the action
    /// that she is busy with and the hours that it still takes.
    pub fn resume(
        &mut self,
        hour: Hour,
        busy: impl Iterator<Item = Option<(Action, u32)>>,
        ground: Ground<'_>,
        storage: &mut [u64],
    ) {
        let mut idle = Seats::default();
        self.progress.to_ask = idle;
        self.progress.clock.set_to(hour);
        for (seat, busy) in Seat::all().zip(busy) {
            match busy {
                None => idle.insert(seat),
                Some((Action::Step(way), hours)) => self.progress.expect(seat, Some(way), hours),
                Some((Action::Wait, hours)) => self.progress.expect(seat, None, hours),
                Some((Action::Retire, _)) => {}
            }
        }
        self.progress.ask(idle);
        self.advance_if_due(ground, storage);
    }

    #[inline]
    fn advance_if_due(&mut self, ground: Ground<'_>, storage: &mut [u64]) {
        if self.next_seat().is_none() {
            self.advance(ground, storage);
        }
    }

    fn advance(&mut self, ground: Ground<'_>, storage: &mut [u64]) {
        let (mut claims, windows, scores) = self.attach(ground, storage);
        self.progress.advance(ground.0, &mut claims, windows, scores);
    }

    #[inline]
    fn attach<'a>(
        &self,
        Ground(map, sight): Ground<'a>,
        storage: &'a mut [u64],
    ) -> (Claims<'a>, &'a mut [u64], &'a mut [u32]) {
        let (game, scores) = storage.split_at_mut(self.parts[1]);
        let (claims, windows) = game.split_at_mut(self.parts[0]);
        let claims = Claims::over(map.size(), *sight, self.draw, claims);
        (claims, windows, bytemuck::must_cast_slice_mut(scores))
    }
}
