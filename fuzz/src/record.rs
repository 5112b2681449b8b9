use std::convert::Infallible;

use explorandum_core::Setup;
use explorandum_core::replay::{Event, Outcome, Replay, Sink, Writer};

struct Buffer(Vec<u8>);

impl Sink for Buffer {
    type Error = Infallible;

    fn put(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        self.0.extend(bytes);
        Ok(())
    }
}

/// Writes a replay, and checks that it reads back the same.
pub fn record(
    setup: &Setup<'_>,
    map_name: &str,
    names: &[&str],
    events: &[Event<'_>],
    outcome: &Outcome,
) -> Vec<u8> {
    let Ok(mut writer) = Writer::new(Buffer(Vec::new()), setup, map_name, names.iter().copied());
    for &event in events {
        let Ok(()) = writer.event(event);
    }
    let Ok(Buffer(bytes)) = writer.finish(outcome);
    let replay = Replay::from_bytes(&bytes).unwrap();
    assert_eq!((replay.setup(), replay.map_name(), replay.outcome()), (setup, map_name, outcome));
    assert_eq!(Vec::from_iter(replay.names()), names);
    assert_eq!(Vec::from_iter(replay.events()), events);
    bytes
}
