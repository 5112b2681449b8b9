//! The explorers and the clock: all of a game that is not in its storage.
//!
//! `windows` is the part of that storage that holds what each explorer currently sees, after one
//! scratch window.

use core::ops::DerefMut;

use crate::bits::HAS_SIMD;
use crate::claims::ScoreKeeper;
use crate::clock::Clock;
use crate::seat::Seats;
use crate::sight::Window;
use crate::{
    Action, Around, Claims, Direction, Hour, Map, Observation, Others, Position, Seat, Sighting,
    View, Visible,
};

/// An explorer's position and counts of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explorer {
    /// The cell where the explorer landed.
    pub start: Position,
    /// The explorer's cell. During a step, it is the old cell until the explorer arrives.
    pub position: Position,
    /// The number of finished moves, including waits and blocked steps.
    pub moves: u32,
    /// The number of steps that ran into water or mountain.
    pub blocked: u32,
    heading: Option<Direction>,
}

impl Explorer {
    #[inline]
    pub(crate) const fn landing_on(start: Position) -> Self {
        Self { start, position: start, moves: 0, blocked: 0, heading: None }
    }
}

/// The error for a move after the last turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is over")]
#[non_exhaustive]
pub struct GameOver;

#[derive(Clone, Debug)]
pub(crate) struct Progress<E> {
    pub(crate) clock: Clock,
    /// The seats that observed this hour and have yet to move.
    pub(crate) pending: Seats,
    pub(crate) explorers: E,
}

impl<E: DerefMut<Target = [Explorer]>> Progress<E> {
    #[inline]
    pub(crate) fn new(last_hour: Hour, explorers: E) -> Self {
        Self { clock: Clock::new(last_hour), pending: Seats::default(), explorers }
    }

    /// Lets everyone observe at hour 0.
    #[inline]
    pub(crate) fn land(
        &mut self,
        map: &Map<'_>,
        claims: &mut Claims<'_>,
        windows: &mut [u64],
        scores: &mut (impl ScoreKeeper + ?Sized),
    ) {
        let everyone = Seat::all().take(self.explorers.len()).collect();
        self.look(everyone, map, claims, windows, scores);
        self.ask(everyone);
    }

    #[inline]
    pub(crate) fn hour(&self) -> Hour {
        self.clock.now()
    }

    #[inline]
    pub(crate) fn explorers(&self) -> &[Explorer] {
        &self.explorers
    }

    #[inline]
    pub(crate) fn next_seat(&self) -> Option<Seat> {
        self.pending.first()
    }

    #[inline]
    pub(crate) fn observation<'o>(
        &'o self,
        seat: Seat,
        map: &'o Map<'_>,
        window: Window,
        windows: &'o [u64],
    ) -> Option<Observation<'o>> {
        let explorer = self.explorers.get(seat.index())?;
        let visible = view_of(seat, window, windows.get(window.tiles()..)?);
        Some(Observation::new(
            self.hour(),
            explorer.position - explorer.start,
            Around::on(map, explorer.position),
            View::on(map, explorer.position, visible),
            Others::among(&self.explorers, seat, visible),
        ))
    }

    /// Starts the next seat's move. After the hour's last move, call [`advance`](Self::advance).
    #[inline]
    pub(crate) fn start_move(&mut self, action: Action) -> Result<(), GameOver> {
        let seat = self.pending.next().ok_or(GameOver)?;
        match action {
            Action::Step(direction) => self.schedule(seat, Some(direction), direction.hours()),
            Action::Wait => self.schedule(seat, None, 1),
            Action::Retire => {}
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn schedule(&mut self, seat: Seat, heading: Option<Direction>, after_hours: u32) {
        if let Some(explorer) = self.explorers.get_mut(seat.index()) {
            explorer.heading = heading;
            self.clock.schedule(seat, after_hours);
        }
    }

    /// Goes on to the next hour at which anyone arrives, and settles its claims.
    pub(crate) fn advance(
        &mut self,
        map: &Map<'_>,
        claims: &mut Claims<'_>,
        windows: &mut [u64],
        scores: &mut (impl ScoreKeeper + ?Sized),
    ) {
        let arriving = self.clock.advance();
        let mut moved = Seats::default();
        for seat in arriving {
            let Some(explorer) = self.explorers.get_mut(seat.index()) else { continue };
            explorer.moves += 1;
            let Some(direction) = explorer.heading else { continue };
            let destination = explorer.position + direction.offset();
            if map.is_land(destination) {
                explorer.position = destination;
                moved.insert(seat);
            } else {
                explorer.blocked += 1;
            }
        }
        // The others saw the same from the same cell earlier, so they can neither win nor tie.
        self.look(moved, map, claims, windows, scores);
        self.ask(arriving);
    }

    /// Lets `seats` look from where they stand, all in one hour.
    #[inline]
    pub(crate) fn look(
        &self,
        seats: Seats,
        map: &Map<'_>,
        claims: &mut Claims<'_>,
        windows: &mut [u64],
        scores: &mut (impl ScoreKeeper + ?Sized),
    ) {
        let window = claims.sight().window();
        let explorers = self.explorers();
        let position =
            move |seat: Seat| explorers.get(seat.index()).map(|at| at.position).unwrap_or_default();
        let Some((scratch, views)) = windows.split_at_mut_checked(window.tiles()) else { return };
        let mut reaching_far = Seats::default();
        for seat in seats {
            let view = views.get_mut(window.span(seat.index())).unwrap_or_default();
            if claims.sight().fill(map, position(seat), view, scratch) {
                reaching_far.insert(seat);
            }
        }
        let views = &*views;
        let sighting = move |seat| {
            let may_reach_far = !HAS_SIMD || reaching_far.contains(seat);
            Sighting::new(
                seat,
                position(seat),
                Visible { may_reach_far, ..view_of(seat, window, views) },
            )
        };
        claims.settle_unchecked(seats.map(sighting), scores);
    }

    #[inline]
    pub(crate) fn ask(&mut self, seats: Seats) {
        if self.clock.is_running() {
            self.pending = seats;
        }
    }
}

#[inline]
fn view_of(seat: Seat, window: Window, views: &[u64]) -> Visible<'_> {
    Visible::new(window, views.get(window.span(seat.index())).unwrap_or_default())
}
