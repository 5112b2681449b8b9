//! However a tournament is interrupted or sharded, it gives the same standings.

use crate::support::*;

const COMMAND: &str =
    "tournament frontier coast bot --map map --range 2,3 --hours 30 --seats 2 --rounds 10";

/// Returns a folder in which the tournament has been played in one go, into `plain`.
fn setup() -> TestDir {
    let dir = TestDir::new();
    dir.bot("bot", GOES_EAST).ok("map convert haven map");
    dir.ok(&format!("{COMMAND} --seed 5 --out plain"));
    dir
}

#[track_caller]
fn assert_resumes(dir: &TestDir) {
    dir.ok(&format!("{COMMAND} --out t"));
    assert_eq!(games(dir, "t"), games(dir, "plain"));
    assert_eq!(standings(dir, "t"), standings(dir, "plain"));
}

#[test]
fn merged_shards_equal_a_plain_run() {
    let dir = setup();
    for shard in 0..4 {
        dir.ok(&format!("{COMMAND} --seed 5 --shard {shard}/4 --out s{shard}"));
    }
    assert_eq!(standings(&dir, "s2 s0 s3 s1"), standings(&dir, "plain"));
    assert_has(&dir.ok("standings s0 s1 s3"), "Unfinished: 15 games missing.");
    assert_eq!(standings(&dir, "s0 s1 s3")["missing"]["first"][1], 6);
    assert_has(&dir.ok("standings plain s1"), "15 games found twice, and counted once");
    assert_eq!(standings(&dir, "s1 plain")["overall"], standings(&dir, "plain")["overall"]);
}

#[test]
fn foreign_games_are_named_and_left_out() {
    let dir = setup();
    dir.ok(&format!("{COMMAND} --seed 6 --out other"));
    let run = dir.run("standings plain other");
    assert_eq!(run.status, Some(1));
    assert_has(&run.stdout, "60 foreign games left out: all of other (--seed 6 instead of 5)");
    let before = standings(&dir, "plain");
    let other = dir.read("other/games.jsonl");
    let seventh = other.lines().find(|line| line.contains("\"game\":7,")).unwrap();
    dir.write("plain/games.jsonl", format!("{}{seventh}\njunk\n", dir.read("plain/games.jsonl")));
    let run = dir.run("standings plain");
    assert_has(&run.stdout, "1 foreign game left out: game 7 (plain/games.jsonl, line 61)");
    assert_has(&run.stdout, "1 unreadable line left out: plain/games.jsonl, line 62");
    assert_has(&run.stdout, &format!("{} of 60 games", before["games"]));
}

#[test]
fn it_resumes_after_kills_at_many_moments() {
    let dir = setup();
    for milliseconds in (0..150).step_by(10) {
        let mut run = dir.start(&format!("{COMMAND} --seed 5 --out t --replays all"));
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        run.kill().and_then(|()| run.wait()).unwrap();
    }
    dir.ok(&format!("{COMMAND} --seed 5 --out t --replays all"));
    assert_resumes(&dir);
    assert_eq!(dir.list("t/replays").iter().filter(|name| name.ends_with(".replay")).count(), 60);
}

#[test]
fn it_resumes_after_a_torn_line_with_the_folders_seed() {
    let dir = setup();
    let whole = dir.bytes("plain/games.jsonl");
    for length in [0, 1, whole.len() / 2, whole.len() - 1] {
        dir.write("t/tournament.json", dir.bytes("plain/tournament.json"))
            .write("t/games.jsonl", &whole[..length]);
        assert_eq!(standings(&dir, "t")["unreadable"]["count"], 0);
        assert_resumes(&dir);
    }
}

#[test]
#[cfg(unix)]
fn it_resumes_after_a_full_disk() {
    let dir = setup();
    // The puppet's inventory lists every file beside it, and would exceed the size limit.
    std::fs::remove_file(dir.path("bot")).unwrap();
    dir.write("bot", format!("#!/bin/sh\n{EAST}"));
    let run =
        dir.shell(&format!("trap '' XFSZ; ulimit -f 8; explorandum {COMMAND} --seed 5 --out t"));
    assert_eq!(run.status, Some(1));
    assert_has(&run.stderr, "the same command resumes it: cannot save games in t");
    assert!((1..60).contains(&games(&dir, "t").len()));
    assert_resumes(&dir);
}

#[test]
fn a_running_folder_can_be_read_and_not_run_again() {
    let dir = setup();
    dir.bot("bot", &format!("append started; await go; {GOES_EAST}"));
    std::fs::remove_file(dir.path("plain/games.jsonl")).unwrap();
    let mut run = dir.start(&format!("{COMMAND} --out plain"));
    eventually(|| dir.path("started").exists());
    dir.refuses(&format!("{COMMAND} --out plain"), 1, "in use by another run");
    assert_has(&dir.ok("standings plain"), "0 of 60 games");
    dir.write("go", "");
    assert!(run.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn a_game_whose_bot_dies_in_a_shutdown_counts_against_nobody() {
    use rustix::process::{Pid, Signal, kill_process};

    let dir = setup();
    // While `hold` exists, the bot records its process id and hangs in any game after its trial.
    let hang = "hello) case $rest in *hours=30*) [ -e hold ] && echo $$ > new && mv new held && exec sleep 600;; esac;";
    std::fs::remove_file(dir.path("bot")).unwrap();
    dir.write("bot", format!("#!/bin/sh\n{}", EAST.replace("hello)", hang))).write("hold", "");
    let mut run = dir.start(&format!("{COMMAND} --seed 5 --out t --jobs 1"));
    eventually(|| dir.path("held").exists());

    let bot = dir.read("held").trim().to_owned();
    kill_process(Pid::from_raw(bot.parse().unwrap()).unwrap(), Signal::TERM).unwrap();
    eventually(|| !std::path::Path::new("/proc").join(&bot).exists());
    kill_process(Pid::from_child(&run), Signal::TERM).unwrap();
    run.wait().unwrap();
    std::fs::remove_file(dir.path("hold")).unwrap();
    assert_resumes(&dir);
}

#[test]
fn another_tournaments_folder_is_refused_and_left_untouched() {
    let dir = setup();
    let state = |file: String| {
        (dir.bytes(&file), dir.path(&file).metadata().unwrap().modified().unwrap(), file)
    };
    let files = |folder| dir.list(folder).into_iter().map(move |name| format!("{folder}/{name}"));
    let snapshot = || {
        let all = ["plain", "plain/reviews", "notes"].into_iter().flat_map(files);
        Vec::from_iter(all.filter(|file| file != "plain/reviews").map(state))
    };
    dir.write("plain/games.jsonl", dir.read("plain/games.jsonl") + "torn").write("notes/mine", "");
    let before = snapshot();
    for (change, cause) in [
        ("--seed 6", "--seed 6 instead of 5"),
        ("--range 9", "--range 2,3,9 instead of 2,3"),
        ("--turn-ms 5", "--turn-ms 5 instead of 1000"),
        ("--seed 5 --shard 0/2", "--shard 0/2 instead of 0/1"),
        ("random", "a round robin, which random cannot join"),
    ] {
        dir.refuses(&format!("{COMMAND} --out plain {change}"), 1, cause);
    }
    dir.refuses(&format!("{COMMAND} --out notes"), 1, "is not a tournament folder");
    dir.ok("map convert ring map");
    dir.refuses(&format!("{COMMAND} --out plain"), 1, "the map map has changed");
    assert_eq!(snapshot(), before);

    dir.write(
        "plain/tournament.json",
        dir.read("plain/tournament.json").replace("\"schedule\": 1", "\"schedule\": 2"),
    );
    dir.refuses("standings plain", 1, "newer release");
}

#[test]
fn a_changed_bot_is_reported() {
    let dir = setup();
    let command = COMMAND.replace(" bot ", " 'bot weights' ");
    dir.write("weights", "1").ok(&format!("{command} --out t"));
    dir.write("t/games.jsonl", &dir.bytes("t/games.jsonl")[..2000]).write("weights", "2");
    let run = dir.run(&format!("{command} --out t"));
    assert_has(&run.stderr, "bot has changed since this tournament began");
    assert_has(&run.succeeded(), "bot was changed between games.");
}

#[test]
fn without_a_folder_the_same_command_still_resumes() {
    let dir = TestDir::new();
    assert_has(&dir.run("tournament random --rounds 3").stderr, "3 games to play");
    assert_has(&dir.run("tournament random --rounds 3").stderr, "0 games to play");
    assert_has(&dir.run("tournament random --rounds 4").stderr, "1 game to play");
}
