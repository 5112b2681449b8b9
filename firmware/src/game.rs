//! Starts a game on a small stack.

use explorandum_core::{Game, Setup, SetupError, SightTable};

/// [`Game::with_seats`], not inlined, so that its frame is gone when the game is played. Borrow the
/// result where it lies, since a move would take its size in stack again.
#[inline(never)]
pub fn start<'a, const SEATS: usize>(
    setup: &Setup<'a>,
    sight: &SightTable<'a>,
    storage: &'a mut [u64],
) -> Result<Game<'a, SEATS>, SetupError> {
    Game::with_seats(setup, *sight, storage)
}
