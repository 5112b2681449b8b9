//! Boards that are reset when their port is set up, and whose boot loader stays while bytes come.

use std::io::{Read, Write};
use std::thread;
use std::time::{Duration, Instant};

use rustix::fs::OFlags;
use serde_json::json;

use super::serial::pseudo_terminal;
use super::troubleshooting::bot;
use crate::support::*;

#[derive(Clone, Copy)]
struct BootLoader {
    after_reset: Duration,
    after_a_byte: Duration,
}

/// The timing of an Arduino Mega's boot loader, as measured on avr8js.
const MEGA: BootLoader =
    BootLoader { after_reset: Duration::from_millis(830), after_a_byte: Duration::from_secs(5) };

/// Runs a command with a board on `port` whose sketch uses `sketch_baud`. Each change of rate resets it.
fn run(loader: BootLoader, sketch_baud: u32, command: &str) -> String {
    let dir = TestDir::new();
    let (mut master, _terminal) = pseudo_terminal(&dir, "port");
    rustix::fs::fcntl_setfl(&master, OFlags::NONBLOCK).unwrap();
    thread::scope(|scope| {
        let harness = scope.spawn(|| dir.run(command).stdout);
        let mut sketch = bot(b'\n', usize::MAX);
        let (mut baud, mut starts, mut looked) = (0, Instant::now(), Instant::now());
        while !harness.is_finished() {
            let now = Instant::now();
            let mut bytes = [0; 4096];
            let length = master.read(&mut bytes).unwrap_or(0);
            let rate = rustix::termios::tcgetattr(&master).unwrap().output_speed();
            if rate != baud {
                // Count from the earliest time of the reset, since this thread may run late.
                (baud, starts) = (rate, looked + loader.after_reset);
            }
            looked = now;
            for &byte in &bytes[..length] {
                if Instant::now() < starts {
                    starts = now + loader.after_a_byte;
                } else if baud == sketch_baud {
                    master.write_all(&sketch(byte)).unwrap();
                }
            }
            thread::sleep(Duration::from_millis(5));
        }
        harness.join().unwrap()
    })
}

fn assert_plays(loader: BootLoader) {
    let game = run(loader, 115_200, "play serial:port --hours 5 --turn-ms 60000 --json");
    assert_eq!(each(&serde_json::from_str(&game).unwrap(), "status"), json!(["ok"]), "{game}");
}

#[test]
fn no_byte_is_sent_just_after_a_reset() {
    assert_plays(BootLoader { after_a_byte: Duration::from_secs(3600), ..MEGA });
}

#[test]
fn a_boot_loader_that_read_a_hello_gets_time_to_exit() {
    assert_plays(BootLoader { after_reset: Duration::from_secs(3), ..MEGA });
}

#[test]
fn each_trial_of_a_rate_waits_for_the_boot_loader() {
    let report = run(MEGA, 57_600, "check serial:port --ready-ms 100");
    assert_has(&report, "answers at 57600 baud, and not at 115200; seat it as serial:port@57600");
}
