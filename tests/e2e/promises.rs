//! How a broken bot is handled on every system. `linux/misbehaving.rs` has many more ways to break.

use std::fs::File;

use serde_json::{Value, json};

use crate::support::*;

const NO_LIMITS: &str = "--ready-ms 0 --turn-ms 0";
const FOR_EVER: &str = "sleep 600000";

/// Returns the bot's part of a game of 200 moves with the longest lines.
fn play(dir: &TestDir, steps: &str, options: &str) -> Value {
    dir.bot("bot", steps);
    let game =
        format!("play bot --map plain --start 20,20 --range 64 --hours 400 --json {options}");
    dir.json(&game)["players"][0].take()
}

#[track_caller]
fn assert_fails(steps: &str, options: &str, status: &str, words: &str) {
    let player = play(&TestDir::new(), steps, options);
    assert_eq!(player["status"], status, "{player}");
    assert_has(&player["failure"].to_string(), words);
}

#[test]
fn a_full_pipe_blocks_nobody() {
    let steps = format!("say ready; times 30 say move E; {FOR_EVER}");
    assert_fails(&steps, "", "timeout", "not reading its input");
    let player =
        play(&TestDir::new(), &format!("say ready; times 200 say move E; {FOR_EVER}"), NO_LIMITS);
    assert_eq!((&player["moves"], &player["stopped_reading"]), (&json!(200), &json!(true)));
}

#[test]
fn a_late_reader_loses_no_line() {
    let dir = TestDir::new();
    play(&dir, "say ready; times 200 say move E; count", "--logs .");
    assert_eq!(dir.read("0-bot.log"), "202 lines\n");
}

#[test]
fn floods_are_drained_or_cut_off() {
    let line = "x".repeat(999);
    assert_fails(
        &format!("say ready; times 9999999 say {line}"),
        NO_LIMITS,
        "invalid",
        "over 1 MiB",
    );
    assert_fails(
        &format!("say ready; times 999999999 complain {line}"),
        "",
        "timeout",
        "within 1000 ms",
    );
    let player =
        play(&TestDir::new(), &format!("times 3000 complain {line}; {GOES_EAST}"), NO_LIMITS);
    assert_eq!(player["moves"], 200);
}

#[test]
fn an_exit_is_seen_while_a_child_holds_the_pipes() {
    let dir = TestDir::new();
    let player = play(dir.bot("child", FOR_EVER), "start ./child; say ready; exit 7", NO_LIMITS);
    assert_has(player["failure"]["reason"].as_str().unwrap(), "exited with status 7");
}

/// Makes a bot, its child and an orphaned grandchild, which each hold a lock for as long as they live.
fn family(dir: &TestDir, ending: &str) {
    dir.bot("orphan", &format!("hold 2; append 2.held; {FOR_EVER}"))
        .bot("parent", "start ./orphan");
    dir.bot("child", &format!("hold 1; append 1.held; {FOR_EVER}"));
    let born = "hold 0; start ./child; start ./parent; await 1.held; await 2.held; append born";
    dir.bot("bot", &format!("{born}; say ready; {ending}"));
}

fn survivors(dir: &TestDir) -> usize {
    let is_held = |name: &&str| File::open(dir.path(name)).unwrap().try_lock().is_err();
    ["0", "1", "2"].into_iter().filter(is_held).count()
}

#[test]
fn descendants_die_with_the_game() {
    for ending in [&format!("say retire; {FOR_EVER}"), FOR_EVER, "exit 1"] {
        let dir = TestDir::new();
        family(&dir, ending);
        dir.ok("play bot --ready-ms 0");
        eventually(|| survivors(&dir) == 0);
    }
}

#[test]
fn descendants_die_with_a_failed_bot_while_the_game_goes_on() {
    let dir = TestDir::new();
    family(&dir, "exit 1");
    dir.bot("rival", "play await go, say retire");
    let mut game = dir.start(&format!("play bot rival {NO_LIMITS}"));
    eventually(|| dir.path("born").exists() && survivors(&dir) == 0);
    dir.write("go", "");
    assert!(game.wait().unwrap().success());
}

#[test]
fn descendants_die_with_a_killed_harness_and_no_file_is_left() {
    let dir = TestDir::new();
    family(&dir, FOR_EVER);
    dir.write("out/game", "");
    let mut game = dir.start(&format!("play bot {NO_LIMITS} --replay out/game"));
    eventually(|| dir.path("born").exists());
    assert_eq!(survivors(&dir), 3);
    game.kill().and_then(|()| game.wait()).unwrap();
    eventually(|| survivors(&dir) == 0 && dir.list("out") == ["game"]);
    assert_eq!(dir.read("out/game"), "");
}

/// Wine enforces no limit on memory, so `.ci/run windows` skips this test.
#[test]
fn memory_is_limited() {
    let steps = format!("eat 300; {GOES_EAST}");
    assert_fails(&steps, "--memory-mb 100", "crashed", "raise --memory-mb");
    assert_eq!(play(&TestDir::new(), &steps, "--memory-mb 600")["status"], "ok");
}

#[test]
fn a_path_may_have_spaces_with_or_without_quotes() {
    let dir = TestDir::new();
    dir.bot("my bots/é 島", &format!("arguments; {GOES_EAST}"));
    for command in [r#"'"my bots/é 島" "a b" c'"#, r#"'my bots/é 島 "a b" c'"#] {
        assert_eq!(dir.player(&format!("a={command} --logs ."))["status"], "ok");
        assert_eq!(dir.read("0-a.log"), "[\"a b\", \"c\"]\n");
    }
}

#[test]
#[cfg(not(target_os = "linux"))]
fn the_sandbox_is_refused_before_anything_is_written() {
    let dir = TestDir::new();
    for command in ["play random", "check random", "tournament random", "compare random coast"] {
        dir.refuses(
            &format!("{command} --sandbox"),
            1,
            "cannot work on this machine: it needs Linux",
        );
    }
    assert_eq!(dir.list("."), [""; 0]);
}
