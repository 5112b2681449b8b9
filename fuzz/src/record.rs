use explorandum_core::Setup;
use explorandum_core::replay::{Event, Outcome, Replay, Writer};

/// Writes a replay, and checks that it reads back the same.
pub fn record(
    setup: &Setup<'_>,
    map_name: &str,
    names: &[&str],
    events: &[Event<'_>],
    outcome: &Outcome,
) -> Vec<u8> {
    let Ok(mut writer) = Writer::new(Vec::new(), setup, map_name, names.iter().copied());
    for &event in events {
        let Ok(()) = writer.event(event);
    }
    let Ok(bytes) = writer.finish(outcome);
    let replay = Replay::from_bytes(&bytes).unwrap();
    assert_eq!((replay.setup(), replay.map_name(), replay.outcome()), (setup, map_name, outcome));
    assert_eq!(Vec::from_iter(replay.names()), names);
    assert_eq!(Vec::from_iter(replay.events()), events);
    bytes
}
