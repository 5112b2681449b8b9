//! A game on the stack.

use explorandum_core::{Game, Setup, SetupError, SightTable};

use crate::fail;

/// Starts a game in `WORDS` of storage, and lends it to `play`. A `Game` is a kilobyte, so it is
/// left where it is made and never moved.
#[inline(never)]
pub fn with_game<const WORDS: usize>(
    setup: &Setup<'_>,
    sight: &SightTable<'_>,
    play: impl FnOnce(&mut Game<'_>),
) {
    let mut storage = [0; WORDS];
    match &mut start(setup, sight, &mut storage) {
        Ok(game) => play(game),
        Err(_) => fail(format_args!("the game cannot start")),
    }
}

/// Not inlined, so that its frame is gone before any bot's is made.
#[inline(never)]
fn start<'a>(
    setup: &Setup<'a>,
    sight: &SightTable<'a>,
    storage: &'a mut [u64],
) -> Result<Game<'a>, SetupError> {
    Game::new(setup, *sight, storage)
}
