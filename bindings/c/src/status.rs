//! Status codes and their messages.

use core::ffi::c_char;

use explorandum_core::replay::ReplayError;
use explorandum_core::{MapError, SetupError, StoredTableError};

/// One of the values from `EXPLORANDUM_OK` on. Later releases may add more.
pub type ExplorandumStatus = i32;

/// Success.
pub const EXPLORANDUM_OK: ExplorandumStatus = 0;
/// A pointer is null.
pub const EXPLORANDUM_NULL_POINTER: ExplorandumStatus = 1;
/// A pointer is not aligned for its type, or storage is not aligned for `uint64_t`.
pub const EXPLORANDUM_MISALIGNED: ExplorandumStatus = 2;
/// A buffer is shorter than its `_size` function or its comment says.
pub const EXPLORANDUM_TOO_SMALL: ExplorandumStatus = 3;
/// A buffer to be written overlaps what the call, or its result, reads.
pub const EXPLORANDUM_OVERLAP: ExplorandumStatus = 4;
/// The island or game is not one that this library made at that address.
pub const EXPLORANDUM_BAD_HANDLE: ExplorandumStatus = 5;
/// The bytes are not a valid packed map.
pub const EXPLORANDUM_BAD_MAP: ExplorandumStatus = 6;
/// The range is past 64 cells.
pub const EXPLORANDUM_BAD_RANGE: ExplorandumStatus = 7;
/// There are no players, or too many.
pub const EXPLORANDUM_BAD_PLAYERS: ExplorandumStatus = 8;
/// The game is too long.
pub const EXPLORANDUM_BAD_HOURS: ExplorandumStatus = 9;
/// The starts are not one of the `EXPLORANDUM_STARTS_` values.
pub const EXPLORANDUM_BAD_STARTS: ExplorandumStatus = 10;
/// The move is not one of the `EXPLORANDUM_MOVE_` values.
pub const EXPLORANDUM_BAD_MOVE: ExplorandumStatus = 11;
/// The game has no turns left.
pub const EXPLORANDUM_GAME_OVER: ExplorandumStatus = 12;
/// The bytes are not a valid replay.
pub const EXPLORANDUM_BAD_REPLAY: ExplorandumStatus = 13;
/// The map or replay is from a later release.
pub const EXPLORANDUM_NEWER_FORMAT: ExplorandumStatus = 14;
/// A replay's moves do not give the result that it records.
pub const EXPLORANDUM_MISMATCH: ExplorandumStatus = 15;
/// The sight table is damaged, or is for another range or release.
pub const EXPLORANDUM_BAD_SIGHT_TABLE: ExplorandumStatus = 16;
/// The sight table was written on a machine with the other byte order.
pub const EXPLORANDUM_BYTE_ORDER: ExplorandumStatus = 17;
/// A name is not UTF-8.
pub const EXPLORANDUM_BAD_NAME: ExplorandumStatus = 18;
/// A recording cannot start after a move, or after another recording.
pub const EXPLORANDUM_TOO_LATE: ExplorandumStatus = 19;
/// The game has no recording to finish.
pub const EXPLORANDUM_NOT_RECORDING: ExplorandumStatus = 20;
/// A recording cannot finish while someone is left to move.
pub const EXPLORANDUM_GAME_NOT_OVER: ExplorandumStatus = 21;
/// The replay does not fit in its buffer.
pub const EXPLORANDUM_BUFFER_FULL: ExplorandumStatus = 22;
/// The callback refused some of the replay.
pub const EXPLORANDUM_WRITE_FAILED: ExplorandumStatus = 23;

/// Returns a static string with the cause of a status and its fix. It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn explorandum_message(status: ExplorandumStatus) -> *const c_char {
    let message = match status {
        EXPLORANDUM_OK => c"success",
        EXPLORANDUM_NULL_POINTER => c"a pointer is null; every one must point at something",
        EXPLORANDUM_MISALIGNED => c"a pointer is misaligned; declare storage as an array of uint64_t",
        EXPLORANDUM_TOO_SMALL => c"a buffer is too small; ask the matching _size function, and give the size in bytes",
        EXPLORANDUM_OVERLAP => c"the storage is in use by the map, island, game or replay that was given; use other storage",
        EXPLORANDUM_BAD_HANDLE => c"this is not an island or a game, or its storage was moved or overwritten; use explorandum_game_fork to copy a game",
        EXPLORANDUM_BAD_MAP => c"the bytes are not a valid packed map; make it with `explorandum map convert MAP FILE.bin`, and give its exact size",
        EXPLORANDUM_BAD_RANGE => c"the range is too long; give at most 64 * EXPLORANDUM_CELL",
        EXPLORANDUM_BAD_PLAYERS => c"a game takes 1 to 32 players",
        EXPLORANDUM_BAD_HOURS => c"a game lasts at most 10000000 hours",
        EXPLORANDUM_BAD_STARTS => c"the starts are unknown; give EXPLORANDUM_STARTS_DEALT or EXPLORANDUM_STARTS_SHARED",
        EXPLORANDUM_BAD_MOVE => c"the move is unknown; give one of the EXPLORANDUM_MOVE_ values",
        EXPLORANDUM_GAME_OVER => c"the game is over; nobody is left to observe or move",
        EXPLORANDUM_BAD_REPLAY => c"the bytes are not a replay, or are truncated or damaged; copy it again in binary mode, and give its exact size",
        EXPLORANDUM_NEWER_FORMAT => c"the map or replay is from a later release; upgrade this library",
        EXPLORANDUM_MISMATCH => c"the replay does not verify: its moves lead to another result than it records",
        EXPLORANDUM_BAD_SIGHT_TABLE => c"the sight table is damaged, or is for another range or release; write it again with this release's `explorandum map embed`, and give its size in bytes",
        EXPLORANDUM_BYTE_ORDER => c"the sight table is for the other byte order; use explorandum_island_load, which builds one",
        EXPLORANDUM_BAD_NAME => c"a name is not UTF-8; convert it, or keep to ASCII",
        EXPLORANDUM_TOO_LATE => c"the game has begun or is already recorded; start one recording, before the first move",
        EXPLORANDUM_NOT_RECORDING => c"the game is not being recorded; start a recording before the first move, and finish it once",
        EXPLORANDUM_GAME_NOT_OVER => c"the game is not over; play it to the end, or retire each explorer",
        EXPLORANDUM_BUFFER_FULL => c"the replay does not fit in its buffer; explorandum_record_size says how much is enough",
        EXPLORANDUM_WRITE_FAILED => c"the write callback failed, so the replay is incomplete",
        _ => c"the status code is unknown",
    };
    message.as_ptr()
}

pub(crate) type Result<T = ()> = core::result::Result<T, ExplorandumStatus>;

pub(crate) fn status(call: impl FnOnce() -> Result) -> ExplorandumStatus {
    call().err().unwrap_or(EXPLORANDUM_OK)
}

pub(crate) fn from_map_error(error: MapError) -> ExplorandumStatus {
    match error {
        MapError::Newer(_) => EXPLORANDUM_NEWER_FORMAT,
        _ => EXPLORANDUM_BAD_MAP,
    }
}

pub(crate) fn from_table_error(error: StoredTableError) -> ExplorandumStatus {
    match error {
        StoredTableError::ByteOrder => EXPLORANDUM_BYTE_ORDER,
        StoredTableError::Storage(_) => EXPLORANDUM_TOO_SMALL,
        _ => EXPLORANDUM_BAD_SIGHT_TABLE,
    }
}

pub(crate) fn from_setup_error(error: SetupError) -> ExplorandumStatus {
    match error {
        SetupError::Hours(_) => EXPLORANDUM_BAD_HOURS,
        SetupError::Storage(_) => EXPLORANDUM_TOO_SMALL,
        _ => EXPLORANDUM_BAD_PLAYERS,
    }
}

pub(crate) fn from_replay_error(error: ReplayError) -> ExplorandumStatus {
    match error {
        ReplayError::Newer(_) => EXPLORANDUM_NEWER_FORMAT,
        ReplayError::Mismatch(_) => EXPLORANDUM_MISMATCH,
        _ => EXPLORANDUM_BAD_REPLAY,
    }
}
