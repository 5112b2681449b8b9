//! Verifying a replay.

use core::ffi::c_void;

use explorandum_core::replay::Replay;
use explorandum_core::{Game, Setup, SightTable};

use crate::pointers::{self, Out};
use crate::score::ExplorandumScore;
use crate::status::{self, *};

fn words_needed(setup: &Setup<'_>) -> usize {
    SightTable::words_needed(setup.range()) + setup.words_needed()
}

/// Gives the bytes of storage that `explorandum_replay_verify` needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_replay_size(
    replay: *const u8,
    replay_size: usize,
    size: *mut usize,
) -> ExplorandumStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (bytes, size) = unsafe { (pointers::bytes(replay, replay_size)?, Out::new(size)?) };
        let replay = Replay::from_bytes(bytes).map_err(status::from_replay_error)?;
        size.set(words_needed(replay.setup()) * size_of::<u64>())
    })
}

/// Plays a file from `explorandum play --replay FILE` again, and checks that it ends as it records.
/// The storage is free again afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_replay_verify(
    replay: *const u8,
    replay_size: usize,
    storage: *mut c_void,
    storage_size: usize,
    score: *mut ExplorandumScore,
) -> ExplorandumStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (bytes, score) = unsafe { (pointers::bytes(replay, replay_size)?, Out::new(score)?) };
        let replay = Replay::from_bytes(bytes).map_err(status::from_replay_error)?;
        let setup = replay.setup();
        let in_use = [pointers::span_of(bytes)];
        // SAFETY: the header's contract.
        let words = unsafe {
            pointers::buffer(storage.cast(), storage_size, words_needed(setup), &in_use)?
        };

        let (table, words) = words.split_at_mut(SightTable::words_needed(setup.range()));
        let sight = SightTable::build(setup.range(), table).map_err(|_| EXPLORANDUM_TOO_SMALL)?;
        let mut game = Game::new(setup, sight, words).map_err(status::from_setup_error)?;
        replay.verify(&mut game).map_err(status::from_replay_error)?;
        score.set(ExplorandumScore::new(&game, replay.outcome().available()))
    })
}
