//! However a tournament is interrupted or sharded, it gives the same standings.

use crate::support::*;

const COMMAND: &str =
    "tournament frontier coast bot --map map --range 2,3 --hours 30 --seats 2 --rounds 10";

/// Returns a folder in which the tournament has been played in one go, into `plain`.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.bot("bot", GOES_EAST).ok("map convert haven map");
    desk.ok(&format!("{COMMAND} --seed 5 --out plain"));
    desk
}

#[track_caller]
fn assert_resumes(desk: &Desk) {
    desk.ok(&format!("{COMMAND} --out t"));
    assert_eq!(games(desk, "t"), games(desk, "plain"));
    assert_eq!(standings(desk, "t"), standings(desk, "plain"));
}

#[test]
fn merged_shards_equal_a_plain_run() {
    let desk = desk();
    for shard in 0..4 {
        desk.ok(&format!("{COMMAND} --seed 5 --shard {shard}/4 --out s{shard}"));
    }
    assert_eq!(standings(&desk, "s2 s0 s3 s1"), standings(&desk, "plain"));
    assert_has(&desk.ok("standings s0 s1 s3"), "Unfinished: 15 games missing.");
    assert_eq!(standings(&desk, "s0 s1 s3")["missing"]["first"][1], 6);
    assert_has(&desk.ok("standings plain s1"), "15 games found twice, and counted once");
    assert_eq!(standings(&desk, "s1 plain")["overall"], standings(&desk, "plain")["overall"]);
}

#[test]
fn foreign_games_are_named_and_left_out() {
    let desk = desk();
    desk.ok(&format!("{COMMAND} --seed 6 --out other"));
    let run = desk.run("standings plain other");
    assert_eq!(run.status, Some(1));
    assert_has(&run.stdout, "60 foreign games left out: all of other (--seed 6 instead of 5)");
    let before = standings(&desk, "plain");
    let other = desk.read("other/games.jsonl");
    let seventh = other.lines().find(|line| line.contains("\"game\":7,")).unwrap();
    desk.write("plain/games.jsonl", format!("{}{seventh}\njunk\n", desk.read("plain/games.jsonl")));
    let run = desk.run("standings plain");
    assert_has(&run.stdout, "1 foreign game left out: game 7 (plain/games.jsonl, line 61)");
    assert_has(&run.stdout, "1 unreadable line left out: plain/games.jsonl, line 62");
    assert_has(&run.stdout, &format!("{} of 60 games", before["games"]));
}

#[test]
fn it_resumes_after_kills_at_many_moments() {
    let desk = desk();
    for milliseconds in (0..150).step_by(10) {
        let mut run = desk.start(&format!("{COMMAND} --seed 5 --out t --replays all"));
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        run.kill().and_then(|()| run.wait()).unwrap();
    }
    desk.ok(&format!("{COMMAND} --seed 5 --out t --replays all"));
    assert_resumes(&desk);
    assert_eq!(desk.list("t/replays").iter().filter(|name| name.ends_with(".replay")).count(), 60);
}

#[test]
fn it_resumes_after_a_torn_line_with_the_folders_seed() {
    let desk = desk();
    let whole = desk.bytes("plain/games.jsonl");
    for length in [0, 1, whole.len() / 2, whole.len() - 1] {
        desk.write("t/tournament.json", desk.bytes("plain/tournament.json"))
            .write("t/games.jsonl", &whole[..length]);
        assert_eq!(standings(&desk, "t")["unreadable"]["count"], 0);
        assert_resumes(&desk);
    }
}

#[test]
#[cfg(unix)]
fn it_resumes_after_a_full_disk() {
    let desk = desk();
    // The puppet's inventory lists every file beside it, and would exceed the size limit.
    std::fs::remove_file(desk.path("bot")).unwrap();
    desk.write("bot", format!("#!/bin/sh\n{EAST}"));
    let run =
        desk.shell(&format!("trap '' XFSZ; ulimit -f 8; explorandum {COMMAND} --seed 5 --out t"));
    assert_eq!(run.status, Some(1));
    assert_has(&run.stderr, "the same command resumes it: cannot save games in t");
    assert!((1..60).contains(&games(&desk, "t").len()));
    assert_resumes(&desk);
}

#[test]
fn a_running_folder_can_be_read_and_not_run_again() {
    let desk = desk();
    desk.bot("bot", &format!("append started; await go; {GOES_EAST}"));
    std::fs::remove_file(desk.path("plain/games.jsonl")).unwrap();
    let mut run = desk.start(&format!("{COMMAND} --out plain"));
    eventually(|| desk.path("started").exists());
    desk.refuses(&format!("{COMMAND} --out plain"), 1, "in use by another run");
    assert_has(&desk.ok("standings plain"), "0 of 60 games");
    desk.write("go", "");
    assert!(run.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn a_game_whose_bot_dies_in_a_shutdown_counts_against_nobody() {
    use rustix::process::{Pid, Signal, kill_process};

    let desk = desk();
    // While `hold` exists, the bot records its process id and hangs in any game after its trial.
    let hang = "hello) case $rest in *hours=30*) [ -e hold ] && echo $$ > new && mv new held && exec sleep 600;; esac;";
    std::fs::remove_file(desk.path("bot")).unwrap();
    desk.write("bot", format!("#!/bin/sh\n{}", EAST.replace("hello)", hang))).write("hold", "");
    let mut run = desk.start(&format!("{COMMAND} --seed 5 --out t --jobs 1"));
    eventually(|| desk.path("held").exists());

    let bot = desk.read("held").trim().to_owned();
    kill_process(Pid::from_raw(bot.parse().unwrap()).unwrap(), Signal::TERM).unwrap();
    eventually(|| !std::path::Path::new("/proc").join(&bot).exists());
    kill_process(Pid::from_child(&run), Signal::TERM).unwrap();
    run.wait().unwrap();
    std::fs::remove_file(desk.path("hold")).unwrap();
    assert_resumes(&desk);
}

#[test]
fn another_tournaments_folder_is_refused_and_left_untouched() {
    let desk = desk();
    let state = |file: String| {
        (desk.bytes(&file), desk.path(&file).metadata().unwrap().modified().unwrap(), file)
    };
    let files = |folder| desk.list(folder).into_iter().map(move |name| format!("{folder}/{name}"));
    let snapshot = || {
        let all = ["plain", "plain/reviews", "notes"].into_iter().flat_map(files);
        Vec::from_iter(all.filter(|file| file != "plain/reviews").map(state))
    };
    desk.write("plain/games.jsonl", desk.read("plain/games.jsonl") + "torn")
        .write("notes/mine", "");
    let before = snapshot();
    for (change, cause) in [
        ("--seed 6", "--seed 6 instead of 5"),
        ("--range 9", "--range 2,3,9 instead of 2,3"),
        ("--turn-ms 5", "--turn-ms 5 instead of 1000"),
        ("--seed 5 --shard 0/2", "--shard 0/2 instead of 0/1"),
        ("random", "a round robin, which random cannot join"),
    ] {
        desk.refuses(&format!("{COMMAND} --out plain {change}"), 1, cause);
    }
    desk.refuses(&format!("{COMMAND} --out notes"), 1, "is not a tournament folder");
    desk.ok("map convert ring map");
    desk.refuses(&format!("{COMMAND} --out plain"), 1, "the map map has changed");
    assert_eq!(snapshot(), before);

    desk.write(
        "plain/tournament.json",
        desk.read("plain/tournament.json").replace("\"schedule\": 1", "\"schedule\": 2"),
    );
    desk.refuses("standings plain", 1, "newer release");
}

#[test]
fn a_changed_bot_is_reported() {
    let desk = desk();
    let command = COMMAND.replace(" bot ", " 'bot weights' ");
    desk.write("weights", "1").ok(&format!("{command} --out t"));
    desk.write("t/games.jsonl", &desk.bytes("t/games.jsonl")[..2000]).write("weights", "2");
    let run = desk.run(&format!("{command} --out t"));
    assert_has(&run.stderr, "bot has changed since this tournament began");
    assert_has(&run.succeeded(), "bot was changed between games.");
}

#[test]
fn without_a_folder_the_same_command_still_resumes() {
    let desk = Desk::new();
    assert_has(&desk.run("tournament random --rounds 3").stderr, "3 games to play");
    assert_has(&desk.run("tournament random --rounds 3").stderr, "0 games to play");
    assert_has(&desk.run("tournament random --rounds 4").stderr, "1 game to play");
}
