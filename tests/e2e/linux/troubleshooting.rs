//! What `check` says about a board that does not answer. These boards read bytes, and not whole lines.

use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::{mem, thread};

use explorandum_bots::Random;

use super::serial::{answer, pseudo_terminal};
use crate::support::*;

/// Returns `check`'s report on a board that maps each byte to a reply.
fn report(mut board: impl FnMut(u8) -> Vec<u8> + Send + 'static) -> String {
    let dir = TestDir::new();
    let (master, _terminal) = pseudo_terminal(&dir, "port");
    thread::spawn(move || {
        let mut master: &File = &master;
        for byte in BufReader::new(master).bytes().map_while(Result::ok) {
            let _ = master.write_all(&board(byte));
        }
    });
    dir.run("check serial:port --ready-ms 700 --turn-ms 700").stdout
}

/// Returns a board that answers each line that ends in `end` and fits in `capacity` bytes.
pub(super) fn bot(end: u8, capacity: usize) -> impl FnMut(u8) -> Vec<u8> {
    let mut line = Vec::new();
    let mut random = Random::default();
    move |byte| {
        if byte != end {
            line.push(byte);
            return Vec::new();
        }
        match String::from_utf8(mem::take(&mut line)).unwrap() {
            line if line.len() > capacity => Vec::new(),
            line if line.starts_with("hello") => b"ready\r\n".into(),
            line if !line.starts_with("turn ") => Vec::new(),
            line => answer(&mut random, &line).into(),
        }
    }
}

/// Both boards are tried at every rate, which is slow, so they run in parallel.
#[test]
fn noise_points_to_the_rate_and_silence_does_not() {
    let silent = thread::spawn(|| report(|_| Vec::new()));
    let noisy = report(|byte| if byte == b'\n' { b"\xf8\0\x80x".into() } else { Vec::new() });
    assert_has(&noisy, "its baud rate is probably not 115200");
    let silent = silent.join().unwrap();
    assert_has(&silent, "no answer came over the serial line; check that its firmware is running");
}

#[test]
fn an_echo_is_named() {
    assert_has(&report(|byte| vec![byte]), "it echoes what it is sent, and does not answer");
}

#[test]
fn a_board_that_echoes_and_answers_passes() {
    let mut bot = bot(b'\n', usize::MAX);
    let report = report(move |byte| [vec![byte], bot(byte)].concat());
    assert_has(&report, "passed all");
    assert_has(&report, "Advice: it echoes");
}

/// MicroPython's prompt ignores a newline, and so shows itself only after a CR.
#[test]
fn a_python_prompt_is_not_mistaken_for_an_echo() {
    let report = report(|byte| match byte {
        b'\r' => b"\r\nSyntaxError: invalid syntax\r\n>>> ".into(),
        b'\n' => Vec::new(),
        _ => vec![byte],
    });
    assert_has(&report, "it is at a Python prompt");
}

#[test]
fn a_program_that_waits_for_a_return_is_not_mistaken_for_a_prompt() {
    let mut bot = bot(b'\r', usize::MAX);
    let report = report(move |byte| match byte {
        b'\r' => [b"\r\n".into(), bot(byte)].concat(),
        b'\n' => Vec::new(),
        _ => [vec![byte], bot(byte)].concat(),
    });
    assert_has(&report, "only after a carriage return");
}

#[test]
fn a_buffer_that_is_too_short_is_measured() {
    for (capacity, finding) in [
        (64, "answers a short line but not one of 99 bytes"),
        (105, "play with --range 2"),
        (512, "play with --range 7"),
    ] {
        let report = report(bot(b'\n', capacity));
        assert_has(&report, "too long for its buffer");
        assert_has(&report, finding);
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_missing_port_lists_those_that_are_there() {
    let dir = TestDir::new();
    let computer = "bwrap --bind / / --dev /dev --tmpfs /sys";
    let ports = ["ttyUSB1", "ttyACM0"]
        .map(|name| format!("--dir /sys/class/tty/{name} --dev-bind /dev/null /dev/{name}"));
    for seat in ["serial:", "serial:/dev/ttyAMC0"] {
        let said = dir.shell(&format!("{computer} {} explorandum check {seat}", ports.join(" ")));
        assert_has(&said.stderr, "here: serial:/dev/ttyACM0, serial:/dev/ttyUSB1\n");
        let said = dir.shell(&format!("{computer} explorandum check {seat}"));
        assert_has(&said.stderr, "this computer has no serial port");
    }
}
