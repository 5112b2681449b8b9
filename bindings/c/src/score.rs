//! The scores.

use explorandum_core::{Game, Seat};

use crate::game::{EXPLORANDUM_MAX_PLAYERS, ExplorandumGame};
use crate::pointers::{self, Out};
use crate::status::*;

/// Each seat's number of cells, and a hash of all claims.
#[repr(C)]
pub struct ExplorandumScore {
    /// A hash of every claim. In 16 hex digits it is the `digest` of `explorandum play --json`.
    pub digest: u64,
    /// How many cells anyone could claim. A score is `cells[seat]` over this.
    pub available: u32,
    /// How many of `cells` are in use.
    pub players: u32,
    /// The number of cells that each seat owns.
    pub cells: [u32; EXPLORANDUM_MAX_PLAYERS],
}

impl ExplorandumScore {
    pub(crate) fn new(game: &Game<'_>, available: u32) -> Self {
        let tally = game.claims().tally();
        let cells =
            core::array::from_fn(|seat| Seat::new(seat).map_or(0, |seat| tally.cells(seat)));
        Self { digest: tally.digest().0, available, players: game.explorers().len() as u32, cells }
    }
}

/// Gives the current score. It scans every cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_game_score(
    game: *const ExplorandumGame,
    score: *mut ExplorandumScore,
) -> ExplorandumStatus {
    status(|| {
        // SAFETY: the header's contract.
        let ((game, _), score) = unsafe { (pointers::from_handle(game)?, Out::new(score)?) };
        score.set(ExplorandumScore::new(&game.game, game.available))
    })
}
