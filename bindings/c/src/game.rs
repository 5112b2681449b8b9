//! Starting a game, moving in it and forking it.

use core::ffi::c_void;

use explorandum_core::{Action, Direction, Game, Hour, Map, Range, Seat, Setup, Starts};

use crate::island::ExplorandumIsland;
use crate::pointers::{self, Handle, Out, Span};
use crate::record::Recording;
use crate::status::{self, *};

/// The maximum number of players in a game.
pub const EXPLORANDUM_MAX_PLAYERS: usize = 32;

const _: () = assert!(Seat::COUNT == EXPLORANDUM_MAX_PLAYERS);

/// The seed deals each explorer an arrival point.
pub const EXPLORANDUM_STARTS_DEALT: u32 = 0;
/// The seed draws one arrival point for all.
pub const EXPLORANDUM_STARTS_SHARED: u32 = 1;

/// A step north, of 2 hours.
pub const EXPLORANDUM_MOVE_N: u32 = 0;
/// A step north-east, of 3 hours.
pub const EXPLORANDUM_MOVE_NE: u32 = 1;
/// A step east, of 2 hours.
pub const EXPLORANDUM_MOVE_E: u32 = 2;
/// A step south-east, of 3 hours.
pub const EXPLORANDUM_MOVE_SE: u32 = 3;
/// A step south, of 2 hours.
pub const EXPLORANDUM_MOVE_S: u32 = 4;
/// A step south-west, of 3 hours.
pub const EXPLORANDUM_MOVE_SW: u32 = 5;
/// A step west, of 2 hours.
pub const EXPLORANDUM_MOVE_W: u32 = 6;
/// A step north-west, of 3 hours.
pub const EXPLORANDUM_MOVE_NW: u32 = 7;
/// Stay for one hour.
pub const EXPLORANDUM_MOVE_WAIT: u32 = 8;
/// Stop moving for the rest of the game.
pub const EXPLORANDUM_MOVE_RETIRE: u32 = 9;

/// A game in progress.
pub struct ExplorandumGame {
    pub(crate) game: Game<'static>,
    pub(crate) available: u32,
    pub(crate) recording: Recording,
    /// Where the recording goes, if that is a buffer.
    pub(crate) record_buffer: Span,
    pub(crate) settings: Settings,
    words: usize,
    /// The island's storage, its packed map and its stored sight table.
    borrowed: [Span; 3],
}

/// What a game was started with. It is smaller than the [`Setup`] that follows from it.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    map: Map<'static>,
    range: Range,
    pub(crate) hours: Hour,
    seed: u64,
    starts: Starts<'static>,
}

impl Settings {
    pub(crate) fn setup(&self) -> Result<Setup<'static>> {
        Setup::new(self.map, self.range, self.hours, self.seed, self.starts)
            .map_err(status::from_setup_error)
    }
}

impl ExplorandumGame {
    /// All the memory that the game uses, given its own `storage`.
    pub(crate) fn in_use(&self, storage: Span) -> [Span; 5] {
        let [island, map, sight] = self.borrowed.clone();
        [storage, island, map, sight, self.record_buffer.clone()]
    }
}

impl Handle for ExplorandumGame {
    const MAGIC: u64 = u64::from_le_bytes(*b"one game");
}

fn words_needed(island: &ExplorandumIsland, players: u32) -> Result<usize> {
    let players = Some(players as usize).filter(|players| (1..=Seat::COUNT).contains(players));
    let players = players.ok_or(EXPLORANDUM_BAD_PLAYERS)?;
    Ok(Game::words_needed(island.map.size(), island.sight.range(), players))
}

/// Gives the bytes of storage that `explorandum_game_start` needs. Each fork needs as many.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_game_size(
    island: *const ExplorandumIsland,
    players: u32,
    size: *mut usize,
) -> ExplorandumStatus {
    status(|| {
        // SAFETY: the header's contract.
        let ((island, _), size) = unsafe { (pointers::from_handle(island)?, Out::new(size)?) };
        size.set(pointers::size_for::<ExplorandumGame>(words_needed(island, players)?))
    })
}

/// Lands the explorers. It is the game of `explorandum play` with these `--hours` and this `--seed`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_game_start(
    island: *const ExplorandumIsland,
    players: u32,
    starts: u32,
    hours: u32,
    seed: u64,
    storage: *mut c_void,
    storage_size: usize,
    game: *mut *mut ExplorandumGame,
) -> ExplorandumStatus {
    status(|| {
        // SAFETY: the header's contract.
        let ((island, span), game) = unsafe { (pointers::from_handle(island)?, Out::new(game)?) };
        let words = words_needed(island, players)?;
        let starts = match starts {
            EXPLORANDUM_STARTS_DEALT => Starts::Dealt(players as usize),
            EXPLORANDUM_STARTS_SHARED => Starts::Shared(players as usize),
            _ => return Err(EXPLORANDUM_BAD_STARTS),
        };
        let (map, range) = (island.map, island.sight.range());
        let settings = Settings { map, range, hours: Hour(hours), seed, starts };
        let setup = settings.setup()?;
        let borrowed = [span, pointers::span_of(map.as_bytes()), island.stored_sight.clone()];
        let make = |own| {
            Ok(ExplorandumGame {
                game: Game::new(&setup, island.sight, own).map_err(status::from_setup_error)?,
                available: island.available,
                recording: Recording::Possible,
                record_buffer: Span::default(),
                settings,
                words,
                borrowed: borrowed.clone(),
            })
        };
        // SAFETY: the header's contract.
        game.set(unsafe { pointers::init_in_place(storage, storage_size, words, &borrowed, make)? })
    })
}

/// Makes the move of the explorer whose turn it is. A step onto water or mountain wastes its hours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_game_move(
    game: *mut ExplorandumGame,
    action: u32,
) -> ExplorandumStatus {
    status(|| {
        // SAFETY: the header's contract.
        let game = unsafe { pointers::from_handle_mut(game)? };
        let action = match action {
            EXPLORANDUM_MOVE_N => Action::Step(Direction::N),
            EXPLORANDUM_MOVE_NE => Action::Step(Direction::NE),
            EXPLORANDUM_MOVE_E => Action::Step(Direction::E),
            EXPLORANDUM_MOVE_SE => Action::Step(Direction::SE),
            EXPLORANDUM_MOVE_S => Action::Step(Direction::S),
            EXPLORANDUM_MOVE_SW => Action::Step(Direction::SW),
            EXPLORANDUM_MOVE_W => Action::Step(Direction::W),
            EXPLORANDUM_MOVE_NW => Action::Step(Direction::NW),
            EXPLORANDUM_MOVE_WAIT => Action::Wait,
            EXPLORANDUM_MOVE_RETIRE => Action::Retire,
            _ => return Err(EXPLORANDUM_BAD_MOVE),
        };
        game.game.submit(action).map_err(|_| EXPLORANDUM_GAME_OVER)?;
        game.recording.add(action);
        Ok(())
    })
}

/// Makes a copy to play on without changing `game`, which it may outlive. Its moves are not
/// recorded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_game_fork(
    game: *const ExplorandumGame,
    storage: *mut c_void,
    storage_size: usize,
    copy: *mut *mut ExplorandumGame,
) -> ExplorandumStatus {
    status(|| {
        // SAFETY: the header's contract.
        let ((original, span), copy) = unsafe { (pointers::from_handle(game)?, Out::new(copy)?) };
        let make = |own| {
            Ok(ExplorandumGame {
                game: original.game.fork(own).map_err(|_| EXPLORANDUM_TOO_SMALL)?,
                recording: original.recording.for_fork(),
                record_buffer: Span::default(),
                borrowed: original.borrowed.clone(),
                ..*original
            })
        };
        let in_use = original.in_use(span);
        // SAFETY: the header's contract.
        copy.set(unsafe {
            pointers::init_in_place(storage, storage_size, original.words, &in_use, make)?
        })
    })
}
