//! `replay receive`, from a pipe and from a pseudo-terminal.

use std::io::Write;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use super::serial::pseudo_terminal;
use crate::support::*;

fn recorded(dir: &TestDir) -> Vec<u8> {
    dir.ok("play frontier random --map tiny --hours 60 --seed 1 --replay played");
    dir.bytes("played")
}

/// Encodes a replay as the referee firmware does, with the line endings of a serial monitor's log.
fn in_hex(replay: &[u8]) -> Vec<u8> {
    let digits = |part: &[u8]| String::from_iter(part.iter().map(|byte| format!("{byte:02x}")));
    let lines = replay.chunks(32).map(|part| format!("replay {}\r\n", digits(part)));
    (String::from_iter(lines) + "claims digest=0\r\n").into()
}

#[test]
fn a_late_start_and_a_damaged_copy_are_skipped() {
    let dir = TestDir::new();
    let replay = recorded(&dir);
    let mut damaged = replay.clone();
    damaged[200] ^= 1;
    for encode in [in_hex, <[u8]>::to_vec] {
        let (whole, cut) = (encode(&replay), encode(&replay[..96]));
        dir.write("sent", [&whole[77..], &encode(&damaged), &cut, &whole].concat());
        let run = dir.shell("explorandum replay receive - saved < sent");
        assert_has(&run.stderr, "damaged");
        assert_has(&run.succeeded(), "Saved saved, which verifies");
        assert_eq!(dir.bytes("saved"), replay);
    }
}

#[test]
fn a_log_with_time_stamps_a_reset_and_no_last_newline_is_read() {
    let dir = TestDir::new();
    let replay = recorded(&dir);
    let log =
        String::from_utf8(in_hex(&replay)).unwrap().replace("\nreplay", "\n[12:00:01] replay");
    let log = log.trim_end_matches("\r\nclaims digest=0\r\n");
    dir.write("sent", [&log.as_bytes()[..100], b"\0\xff", log.as_bytes()].concat());
    dir.shell("explorandum replay receive - saved < sent").succeeded();
    assert_eq!(dir.bytes("saved"), replay);
}

#[test]
fn without_a_true_replay_nothing_is_written_and_the_cause_is_named() {
    let dir = TestDir::new();
    let mut damaged = recorded(&dir);
    damaged[200] ^= 1;
    for (sent, cause) in [
        (in_hex(&damaged).repeat(5), "gave up after 3 tries: the replay was damaged"),
        (in_hex(&damaged[..100]), "ended without a whole replay"),
        (b"error: \x1b[2Jno room\n".to_vec(), "no room"),
    ] {
        let run = dir.write("sent", sent).shell("explorandum replay receive - saved < sent");
        assert_eq!(run.status, Some(1));
        assert_has(&run.stderr, cause);
        assert!(!dir.path("saved").exists() && !run.stderr.contains('\x1b'));
    }
    let _silent = pseudo_terminal(&dir, "board");
    dir.refuses("replay receive serial:board saved --wait 0", 1, "came for 0 s");
    dir.refuses("replay receive saved serial:board", 2, "port first");
    dir.refuses("replay receive sent saved", 2, "is a file");
    let mut waiting = dir.command("replay receive - saved --wait 0");
    let mut waiting = waiting.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let _open = waiting.stdin.take();
    assert_eq!(waiting.wait().unwrap().code(), Some(1));
    dir.write("mine", "notes").refuses("replay receive serial:board mine", 2, "--force");
}

#[test]
fn a_board_that_is_already_sending_is_heard() {
    let dir = TestDir::new();
    let replay = recorded(&dir);
    let (mut board, _terminal) = pseudo_terminal(&dir, "board");
    let mut command = dir.start("replay receive serial:board@9600 saved");
    for line in in_hex(&replay).split_inclusive(|&byte| byte == b'\n').cycle() {
        if command.try_wait().unwrap().is_some() {
            break;
        }
        board.write_all(line).unwrap();
        thread::sleep(Duration::from_millis(20));
    }
    assert!(command.wait().unwrap().success());
    assert_eq!(dir.bytes("saved"), replay);
}
