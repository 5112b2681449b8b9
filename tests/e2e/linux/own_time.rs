//! A bot is charged only for its own time. `harness/src/bot/clock.rs` tests the arithmetic.

use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use super::each_turn;
use crate::support::*;

/// A turn that spins for a tenth of a second of processor time.
const WORK: &str = "read from rest < /proc/$$/schedstat; now=$from
    while [ $((now - from)) -lt 100000000 ]; do read now rest < /proc/$$/schedstat; done; echo move E";

#[test]
fn twelve_jobs_on_one_processor_make_no_timeout() {
    let dir = TestDir::new();
    dir.write("bot.sh", each_turn(WORK));
    let processor = rustix::thread::sched_getcpu();
    let series = "--map cape --hours 4 --rounds 12 --jobs 12 --turn-ms 500 --game-ms 800 --out t";
    dir.shell(&format!("taskset -c {processor} explorandum tournament bot.sh {series}"))
        .succeeded();
    assert_eq!(standings(&dir, "t")["overall"][0]["failures"], 0);
}

/// Returns the bot's status after the harness, the bot or both are stopped for three times its limit.
fn status_after_pausing(harness: bool, bot: bool) -> Value {
    let dir = TestDir::new();
    dir.write(
        "bot.sh",
        each_turn("[ -e pid ] || { echo $$ > new; mv new pid; read go < gate; }; echo move E"),
    );
    // Keep the FIFO open, so that we can write to it while the bot is stopped.
    dir.shell("mkfifo gate").succeeded();
    let mut gate = std::fs::File::options().read(true).write(true).open(dir.path("gate")).unwrap();
    let mut command = dir.command("play bot.sh --hours 8 --turn-ms 1000 --game-ms 1000 --json");
    let game = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    eventually(|| dir.path("pid").exists());
    let bot = bot.then(|| Pid::from_raw(dir.read("pid").trim().parse().unwrap()).unwrap());
    let paused = || bot.into_iter().chain(harness.then(|| Pid::from_child(&game)));
    paused().for_each(|process| kill_process(process, Signal::STOP).unwrap());
    std::io::Write::write_all(&mut gate, b"\n").unwrap();
    std::thread::sleep(Duration::from_secs(3));
    paused().for_each(|process| _ = kill_process(process, Signal::CONT));
    let result: Value = serde_json::from_slice(&game.wait_with_output().unwrap().stdout).unwrap();
    result["players"][0]["status"].clone()
}

#[test]
fn time_spent_stopped_is_not_charged() {
    std::thread::scope(|scope| {
        for (harness, bot) in [(true, true), (true, false), (false, true)] {
            scope.spawn(move || {
                assert_eq!(status_after_pausing(harness, bot), "ok", "{harness} {bot}")
            });
        }
    });
}

#[test]
fn sleeping_spinning_and_spinning_in_many_processes_still_time_out() {
    let spin = "while :; do :; done";
    for idle in ["sleep 600", spin, &format!("for n in 1 2 3 4 5 6; do {spin} & done; wait")] {
        let dir = TestDir::new();
        assert_eq!(
            dir.write("bot.sh", each_turn(idle)).player("bot.sh --turn-ms 200")["status"],
            "timeout"
        );
    }
}
