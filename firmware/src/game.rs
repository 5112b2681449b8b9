//! A game on the stack.

use explorandum_core::{Game, Setup, SetupError, SightTable};

use crate::fail;

/// Starts a game in `WORDS` of storage, and lends it to `play`. The game is left where it is made,
/// since a move would take its size in stack again.
#[inline(never)]
pub fn with_game<const WORDS: usize, const SEATS: usize>(
    setup: &Setup<'_>,
    sight: &SightTable<'_>,
    play: impl FnOnce(&mut Game<'_, SEATS>),
) {
    let mut storage = [0; WORDS];
    match &mut start(setup, sight, &mut storage) {
        Ok(game) => play(game),
        Err(_) => fail(format_args!("the game cannot start")),
    }
}

/// Not inlined, so that its frame is gone before any bot's is made.
#[inline(never)]
fn start<'a, const SEATS: usize>(
    setup: &Setup<'a>,
    sight: &SightTable<'a>,
    storage: &'a mut [u64],
) -> Result<Game<'a, SEATS>, SetupError> {
    Game::with_seats(setup, *sight, storage)
}
