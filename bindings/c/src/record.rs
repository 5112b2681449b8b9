//! Recording a game's replay.

use core::ffi::{CStr, c_char, c_void};
use core::{mem, slice};

use explorandum_core::Action;
use explorandum_core::replay::{Event, Outcome, Sink, Writer};

use crate::game::ExplorandumGame;
use crate::pointers::{self, Out, Span};
use crate::status::*;

/// Receives the next bytes of a replay, most often one. It returns 0 when it has taken them all, and
/// anything else to end the recording. It must not call this library with the game.
pub type ExplorandumWrite =
    Option<unsafe extern "C" fn(context: *mut c_void, bytes: *const u8, size: usize) -> i32>;

/// The maximum bytes after the moves, apart from the seats' results: see `docs/replay-format.md`.
const MAX_END_BYTES: usize = (10 + 5 + 1) + 2 + 4 + 8;
const MAX_SEAT_RESULT_BYTES: usize = 5 + 1 + 1;

/// The state of a game's recording.
pub(crate) enum Recording {
    /// Nobody has moved, so one can start.
    Possible,
    Running(Writer<Output>),
    /// The output failed, and `explorandum_record_finish` will say so.
    Failed(ExplorandumStatus),
    /// No recording was started, or it is finished.
    Off,
}

impl Recording {
    pub(crate) fn add(&mut self, action: Action) {
        match self {
            Self::Possible => *self = Self::Off,
            Self::Running(writer) => {
                if let Err(status) = writer.event(Event::Action(action)) {
                    *self = Self::Failed(status);
                }
            }
            Self::Failed(_) | Self::Off => {}
        }
    }

    /// The state of a fork, which writes to no output of its original.
    pub(crate) fn for_fork(&self) -> Self {
        if matches!(self, Self::Possible) { Self::Possible } else { Self::Off }
    }
}

pub(crate) struct Output {
    target: Target,
    written: usize,
}

enum Target {
    Buffer { start: *mut u8, size: usize },
    Callback(unsafe extern "C" fn(*mut c_void, *const u8, usize) -> i32, *mut c_void),
}

impl Sink for Output {
    type Error = ExplorandumStatus;

    #[inline(never)]
    fn put(&mut self, bytes: &[u8]) -> Result {
        match self.target {
            Target::Buffer { size, .. } if size - self.written < bytes.len() => {
                return Err(EXPLORANDUM_BUFFER_FULL);
            }
            // SAFETY: the caller lent `size` bytes, which have room for these.
            Target::Buffer { start, .. } => unsafe {
                start.add(self.written).copy_from(bytes.as_ptr(), bytes.len());
            },
            // SAFETY: the header's contract.
            Target::Callback(write, context) => unsafe {
                if !bytes.is_empty() && write(context, bytes.as_ptr(), bytes.len()) != 0 {
                    return Err(EXPLORANDUM_WRITE_FAILED);
                }
            },
        }
        self.written = self.written.saturating_add(bytes.len());
        Ok(())
    }
}

/// The names that a replay begins with.
struct Names<'a> {
    map: &'a str,
    players: &'a [*const c_char],
}

impl<'a> Names<'a> {
    unsafe fn new(
        game: &ExplorandumGame,
        map: *const c_char,
        players: *const *const c_char,
    ) -> Result<Self> {
        pointers::check(players)?;
        // SAFETY: the caller vouches for a string for the map, and one for each player.
        unsafe {
            let players = slice::from_raw_parts(players, game.game.explorers().len());
            players.iter().try_for_each(|&name| text(name).map(drop))?;
            Ok(Self { map: text(map)?, players })
        }
    }

    fn write_header(&self, game: &ExplorandumGame, target: Target) -> Result<Writer<Output>> {
        // SAFETY: the caller of `new` vouches for them.
        let players = self.players.iter().map(|&name| unsafe { text(name) }.unwrap_or_default());
        Writer::new(Output { target, written: 0 }, &game.settings.setup()?, self.map, players)
    }
}

unsafe fn text<'a>(string: *const c_char) -> Result<&'a str> {
    pointers::check(string)?;
    // SAFETY: the caller vouches that it ends.
    unsafe { CStr::from_ptr(string) }.to_str().map_err(|_| EXPLORANDUM_BAD_NAME)
}

fn start(game: &mut ExplorandumGame, names: &Names<'_>, target: Target) -> Result {
    if !matches!(game.recording, Recording::Possible) {
        return Err(EXPLORANDUM_TOO_LATE);
    }
    game.recording = Recording::Running(names.write_header(game, target)?);
    Ok(())
}

/// Gives the maximum size in bytes of the game's replay with these names, whatever the moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_record_size(
    game: *const ExplorandumGame,
    map_name: *const c_char,
    player_names: *const *const c_char,
    size: *mut usize,
) -> ExplorandumStatus {
    unsafe extern "C" fn count(total: *mut c_void, _: *const u8, size: usize) -> i32 {
        // SAFETY: it points at `header` below.
        unsafe { *total.cast::<usize>() += size };
        0
    }
    status(|| {
        // SAFETY: the header's contract.
        let ((game, _), size) = unsafe { (pointers::from_handle(game)?, Out::new(size)?) };
        // SAFETY: the header's contract.
        let names = unsafe { Names::new(game, map_name, player_names)? };
        let mut header = 0_usize;
        names.write_header(game, Target::Callback(count, (&raw mut header).cast()))?;
        // A move takes one byte, and at least an hour.
        let each_player = game.settings.hours.0 as usize + MAX_SEAT_RESULT_BYTES;
        size.set(header + names.players.len() * each_player + MAX_END_BYTES)
    })
}

/// Starts the game's replay in `buffer`, before the first move. `explorandum_game_move` then adds
/// each move. `player_names` has a name for each seat. Names are UTF-8, and are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_record_to_buffer(
    game: *mut ExplorandumGame,
    map_name: *const c_char,
    player_names: *const *const c_char,
    buffer: *mut u8,
    buffer_size: usize,
) -> ExplorandumStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (span, game) =
            unsafe { (pointers::from_handle(game)?.1, pointers::from_handle_mut(game)?) };
        // SAFETY: the header's contract.
        let names = unsafe { Names::new(game, map_name, player_names)? };
        pointers::check(buffer)?;
        let output: Span = buffer.addr()..buffer.addr().saturating_add(buffer_size);
        pointers::check_disjoint(&output, &game.in_use(span))?;
        start(game, &names, Target::Buffer { start: buffer, size: buffer_size })?;
        game.record_buffer = output;
        Ok(())
    })
}

/// Works like `explorandum_record_to_buffer`, but gives the bytes to `write` as they are made, and
/// keeps none. `context` is passed on, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_record_to_callback(
    game: *mut ExplorandumGame,
    map_name: *const c_char,
    player_names: *const *const c_char,
    write: ExplorandumWrite,
    context: *mut c_void,
) -> ExplorandumStatus {
    status(|| {
        // SAFETY: the header's contract.
        let game = unsafe { pointers::from_handle_mut(game)? };
        // SAFETY: the header's contract.
        let names = unsafe { Names::new(game, map_name, player_names)? };
        start(game, &names, Target::Callback(write.ok_or(EXPLORANDUM_NULL_POINTER)?, context))
    })
}

/// Ends the replay once the game is over, and gives its whole size in bytes. A full buffer or a failed
/// write does not stop a game: it is reported here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_record_finish(
    game: *mut ExplorandumGame,
    size: *mut usize,
) -> ExplorandumStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (game, size) = unsafe { (pointers::from_handle_mut(game)?, Out::new(size)?) };
        if game.game.turn().is_some() {
            return Err(EXPLORANDUM_GAME_NOT_OVER);
        }
        game.record_buffer = Span::default();
        match mem::replace(&mut game.recording, Recording::Off) {
            Recording::Running(writer) => {
                let players = game.game.explorers().len();
                let outcome = Outcome::new(&game.game.claims().tally(), players, game.available);
                size.set(writer.finish(&outcome)?.written)
            }
            Recording::Failed(status) => Err(status),
            Recording::Possible | Recording::Off => Err(EXPLORANDUM_NOT_RECORDING),
        }
    })
}
