//! Any bytes as a replay, also inside a frame with the right checksum.

#![no_main]

use explorandum_core::Game;
use explorandum_core::replay::{Replay, VERSION};
use explorandum_fuzz::{record, table_for, within_bytes};

/// The frame in `docs/replay-format.md`.
fn sealed(body: &[u8]) -> Vec<u8> {
    let mut bytes = [b"\x89XPLORE\n", &VERSION.to_le_bytes()[..], body].concat();
    bytes.extend(crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes).to_le_bytes());
    bytes.extend(b"\x89XPLEND\n");
    bytes
}

fn check(bytes: &[u8]) {
    let Ok(replay) = within_bytes(0, || Replay::from_bytes(bytes)) else { return };
    let names = Vec::from_iter(replay.names());
    let events = Vec::from_iter(replay.events());
    record(replay.setup(), replay.map_name(), &names, &events, replay.outcome());
    if let Some(sight) = table_for(replay.setup().range()) {
        let mut storage = vec![0; replay.setup().words_needed()];
        let _ = replay.verify(&mut Game::new(replay.setup(), sight, &mut storage).unwrap());
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    check(input);
    // A whole replay is a seed whose body can change freely.
    check(&sealed(input.get(10..input.len().saturating_sub(12)).unwrap_or(input)));
});
