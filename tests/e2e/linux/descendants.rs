//! Nothing that a bot starts outlives its game.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::with_default_signals;
use crate::support::*;

/// A bot that records the ids of its keeper, itself, a child, a grandchild in a new session and a
/// daemon. All ignore the catchable signals, and none reads its input.
const FORKER: &str = "trap '' TERM INT HUP
sleep 600 & child=$!
setsid sh -c 'sleep 600 & echo $! $$ > session; wait' &
(setsid sh -c 'echo $$ > daemon; exec sleep 600' &)
until [ -s session ] && [ -s daemon ]; do sleep 0.01; done
echo $PPID $$ $child $(cat session daemon) > new; mv new pids
echo ready";

/// Returns the live ids. A zombie counts, unless it is a killed harness's keeper, which init must reap.
fn survivors(dir: &TestDir) -> Vec<String> {
    let pids = dir.read("pids");
    assert_eq!(pids.split_whitespace().count(), 6);
    let remains = |&(place, pid): &(usize, &str)| {
        let stat = std::fs::read_to_string(format!("/proc/{pid}/stat"));
        stat.is_ok_and(|stat| place > 0 || !stat.contains(") Z "))
    };
    pids.split_whitespace().enumerate().filter(remains).map(|(_, pid)| pid.into()).collect()
}

#[test]
fn none_remains_when_the_harness_returns() {
    for (ending, status) in
        [("echo retire; sleep 600", "ok"), ("sleep 600", "timeout"), ("exit", "crashed")]
    {
        let dir = TestDir::new();
        dir.write("bot.sh", format!("{FORKER}\n{ending}"));
        assert_eq!(dir.json("play bot.sh random --json")["players"][0]["status"], status);
        assert_eq!(survivors(&dir), [""; 0]);
        assert!(!Path::new("/proc").join(dir.read("pids").split(' ').next().unwrap()).exists());
    }
}

#[test]
fn none_remains_after_the_harness_is_interrupted_or_killed() {
    // Ctrl-C goes to the whole foreground group.
    for (signal, to_group) in
        [(Signal::INT, true), (Signal::TERM, false), (Signal::KILL, false), (Signal::KILL, true)]
    {
        let dir = TestDir::new();
        dir.write("bot.sh", format!("{FORKER}\nsleep 600"));
        let mut command = dir.command("play bot.sh --turn-ms 0 --replay game");
        let mut harness = with_default_signals(&mut command)
            .process_group(0)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        eventually(|| dir.path("pids").exists());
        assert_eq!(survivors(&dir).len(), 6);
        let send = if to_group { kill_process_group } else { kill_process };
        send(Pid::from_child(&harness), signal).unwrap();
        assert!(!harness.wait().unwrap().success());
        eventually(|| survivors(&dir).is_empty());
        assert_eq!(dir.list("."), ["bot.sh", "daemon", "pids", "session"]);
    }
}

#[test]
fn orphans_are_reaped_during_the_game() {
    let dir = TestDir::new();
    let bot = "(true & echo $! > orphan); while [ -e /proc/$(cat orphan) ]; do sleep 0.01; done; echo retire";
    assert_eq!(dir.write("bot.sh", bot).json("play bot.sh --json")["players"][0]["status"], "ok");
}

#[test]
fn a_bot_that_keeps_forking_is_still_ended() {
    let dir = TestDir::new();
    // Each generation leaves its session and its parent. The count bounds it if the harness fails.
    dir.write("hop.sh", "echo $1 >> hops; [ $1 -lt 5000 ] && setsid sh hop.sh $(($1 + 1)) &");
    dir.write("bot.sh", "sh hop.sh 0; sleep 0.2; echo retire").ok("play bot.sh");
    let at_end = dir.read("hops");
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert!(at_end.lines().count() > 1 && dir.read("hops") == at_end);
}
