//! Compares a game that has been played again with the recorded result.

use super::Outcome;
use super::ReplayError::{self, Mismatch};
use crate::{Action, Game, GameOver, Seat, Tally};

/// A game in which a replay can be verified: this crate's [`Game`], or that of `explorandum-engine`.
pub trait Replayable {
    /// Makes the move of the explorer whose turn it is.
    fn submit(&mut self, action: Action) -> Result<(), GameOver>;

    /// The claims, or `None` if the game still has turns.
    fn final_tally(&self) -> Option<Tally>;

    /// The number of cells that could be claimed.
    fn count_available(&mut self) -> u32;
}

impl<const SEATS: usize> Replayable for Game<'_, SEATS> {
    #[inline]
    fn submit(&mut self, action: Action) -> Result<(), GameOver> {
        Game::submit(self, action)
    }

    fn final_tally(&self) -> Option<Tally> {
        self.turn().is_none().then(|| self.claims().tally())
    }

    fn count_available(&mut self) -> u32 {
        Game::count_available(self)
    }
}

/// Plays recorded moves in a game.
pub(super) struct Playback<'g, G> {
    game: &'g mut G,
    has_extra_moves: bool,
}

impl<'g, G: Replayable> Playback<'g, G> {
    pub(super) fn new(game: &'g mut G) -> Self {
        Self { game, has_extra_moves: false }
    }

    #[inline]
    pub(super) fn play(&mut self, action: Action) {
        self.has_extra_moves |= self.game.submit(action).is_err();
    }

    /// Compares the game with the recorded result. It is not inlined, so that the tally is off the
    /// stack during play.
    #[inline(never)]
    pub(super) fn compare(self, recorded: &Outcome) -> Result<(), ReplayError> {
        let Some(tally) = &self.game.final_tally() else {
            return Err(Mismatch("its moves stop before the end of the game"));
        };
        let mut seats = Seat::all().zip(recorded.seats());
        if self.has_extra_moves {
            Err(Mismatch("it has moves after the end of the game"))
        } else if tally.digest() != recorded.digest() {
            Err(Mismatch("its moves lead to other claims than it records"))
        } else if seats.any(|(seat, recorded)| recorded.cells != tally.cells(seat)) {
            Err(Mismatch("its moves lead to other scores than it records"))
        } else if self.game.count_available() != recorded.available() {
            Err(Mismatch("it records another number of available cells than its map has"))
        } else {
            Ok(())
        }
    }
}
