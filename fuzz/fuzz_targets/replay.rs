//! Any bytes as a replay, also inside a frame with the right checksum. All readers must agree.

#![no_main]

use explorandum_core::replay::{Outcome, ReadError, Reader, Replay, ReplayError, VERSION};
use explorandum_core::{Game, Setup};
use explorandum_engine as engine;
use explorandum_fuzz::{record, table_for, within_bytes};

/// The frame in `docs/replay-format.md`.
fn framed(body: &[u8]) -> Vec<u8> {
    let mut bytes = [b"\x89XPLORE\n", &VERSION.to_le_bytes()[..], body].concat();
    bytes.extend(crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes).to_le_bytes());
    bytes.extend(b"\x89XPLEND\n");
    bytes
}

/// Only ranges that have a table at hand are played, to keep the runs quick.
fn play<T>(setup: &Setup<'_>, verify: impl FnOnce(&mut Game<'_>) -> T) -> Option<T> {
    let mut storage = vec![0; setup.words_needed()];
    Some(verify(&mut Game::new(setup, table_for(setup.range())?, &mut storage).unwrap()))
}

/// What the verifier firmware and the C library do.
fn in_place(bytes: &[u8]) -> Option<Result<Outcome, ReplayError>> {
    let replay = match within_bytes(0, || Replay::from_bytes(bytes)) {
        Ok(replay) => replay,
        Err(error) => return Some(Err(error)),
    };
    let names = Vec::from_iter(replay.names());
    let events = Vec::from_iter(replay.events());
    record(replay.setup(), replay.map_name(), &names, &events, replay.outcome());
    play(replay.setup(), |game| replay.verify(game).map(|()| replay.outcome().clone()))
}

/// Verifies with the smallest buffer that works, so that the replay passes through it in pieces.
fn streamed(bytes: &[u8]) -> Option<Result<Outcome, ReplayError>> {
    let mut size = 64 + bytes.len() % 61;
    loop {
        let verdict = match Reader::new(bytes, &mut vec![0; size]) {
            Ok(reader) => play(&reader.setup().clone(), |game| reader.verify(game))?,
            Err(error) => Err(error),
        };
        match verdict {
            Ok(outcome) => return Some(Ok(outcome)),
            Err(ReadError::Replay(error)) => return Some(Err(error)),
            Err(ReadError::BufferTooSmall) => size += size / 2,
        }
    }
}

fn check(bytes: &[u8]) {
    // A stream begins to play before it knows of damage, so it may meet a range that has no table.
    let (Some(verdict), Some(streamed)) = (in_place(bytes), streamed(bytes)) else { return };
    assert_eq!(streamed, verdict);
    let whole = engine::Replay::from_bytes(bytes.to_vec());
    assert_eq!(whole.map(|replay| replay.outcome().clone()), verdict);
    let by_the_command = engine::Replay::verify(bytes).map(|(_, outcome)| outcome);
    assert_eq!(
        by_the_command.map_err(|error| error.to_string()),
        verdict.map_err(|error| error.to_string())
    );
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    check(input);
    // A whole replay is a seed whose body can change freely.
    check(&framed(input.get(10..input.len().saturating_sub(12)).unwrap_or(input)));
});
