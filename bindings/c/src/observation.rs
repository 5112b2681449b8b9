//! What the explorer whose turn it is knows.

use core::ffi::c_char;

use explorandum_core::{Direction, Offset, Terrain};

use crate::game::{EXPLORANDUM_MAX_PLAYERS, ExplorandumGame};
use crate::pointers::{self, Out};
use crate::status::*;

const HIDDEN: u8 = b'?';

/// Another explorer in sight.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct ExplorandumRival {
    /// The rival's seat, from 0.
    pub seat: u32,
    /// Cells east of where the observer landed.
    pub x: i32,
    /// Cells south of that place.
    pub y: i32,
}

/// What the protocol's `turn` line tells a bot, without the view.
#[repr(C)]
pub struct ExplorandumTurn {
    /// The seat to move, from 0.
    pub seat: u32,
    /// Hours since landing.
    pub hour: u32,
    /// Cells east of where the explorer landed.
    pub x: i32,
    /// Cells south of that place.
    pub y: i32,
    /// The neighbouring cells, indexed by `EXPLORANDUM_MOVE_`: '.' for land, '~' for water and '^'
    /// for mountain. It is not a string.
    pub around: [c_char; 8],
    /// How many of `rivals` are in use.
    pub rival_count: u32,
    /// The rivals in sight, in seat order.
    pub rivals: [ExplorandumRival; EXPLORANDUM_MAX_PLAYERS],
}

/// Gives the next turn, or returns `EXPLORANDUM_GAME_OVER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_game_observe(
    game: *const ExplorandumGame,
    turn: *mut ExplorandumTurn,
) -> ExplorandumStatus {
    status(|| {
        // SAFETY: the header's contract.
        let ((game, _), turn) = unsafe { (pointers::from_handle(game)?, Out::new(turn)?) };
        let (seat, observation) = game.game.turn().ok_or(EXPLORANDUM_GAME_OVER)?;
        let mut rivals = [ExplorandumRival::default(); EXPLORANDUM_MAX_PLAYERS];
        let mut rival_count = 0;
        for (slot, rival) in rivals.iter_mut().zip(observation.others.iter()) {
            let Offset { x, y } = rival.position;
            *slot = ExplorandumRival { seat: rival.seat.index() as u32, x, y };
            rival_count += 1;
        }
        turn.set(ExplorandumTurn {
            seat: seat.index() as u32,
            hour: observation.hour.0,
            x: observation.position.x,
            y: observation.position.y,
            around: Direction::ALL.map(|way| observation.around.get(way).symbol() as c_char),
            rival_count,
            rivals,
        })
    })
}

/// Gives the view on that turn: a square of `2 * radius + 1` rows from north to south, with the
/// explorer in the middle and '?' for a cell out of sight. `radius` is the range in cells, rounded
/// down. There are no separators and no terminator, so `view` needs one byte for each cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_game_view(
    game: *const ExplorandumGame,
    view: *mut c_char,
    view_size: usize,
) -> ExplorandumStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (game, span) = unsafe { pointers::from_handle(game)? };
        let (_, observation) = game.game.turn().ok_or(EXPLORANDUM_GAME_OVER)?;
        let radius = observation.view.radius() as i32;
        let side = 2 * radius + 1;
        let area = (side * side) as usize;
        // SAFETY: the header's contract.
        let cells =
            unsafe { pointers::buffer(view.cast::<u8>(), view_size, area, &game.in_use(span))? };
        cells.fill(HIDDEN);
        for (Offset { x, y }, terrain) in observation.view.cells() {
            cells[((y + radius) * side + x + radius) as usize] = Terrain::symbol(terrain);
        }
        Ok(())
    })
}
