//! The tools for finding out what is wrong with a bot.

use serde_json::{Value, json};

use crate::support::*;

const GOOD: &str = "while read kind hour rest; do case $kind in hello) echo ready;; turn) echo move WAIT $hour;; esac; done";

/// Returns the names of the probes that a bot fails, and the output of `check`.
fn check(bot: &str) -> (Vec<String>, String) {
    let dir = TestDir::new();
    let run = dir.write("bot.sh", bot).run("check bot.sh --json --ready-ms 2000");
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(run.status, Some(if report["passed"] == true { 0 } else { 1 }));
    let failed =
        report["probes"].as_array().unwrap().iter().filter(|probe| probe["passed"] == false);
    (failed.map(|probe| probe["name"].as_str().unwrap().into()).collect(), run.stdout)
}

#[test]
fn good_bots_pass_without_advice() {
    let dir = TestDir::new();
    dir.write("bot.sh", GOOD);
    for bot in ["bot.sh", "frontier:tiles=500", "random"] {
        let said = dir.ok(&format!("check {bot}"));
        assert!(said.contains("passed all 9 probes") && !said.contains("Advice"), "{said}");
    }
}

#[test]
fn each_probe_catches_its_own_mistake() {
    for (mistake, probe, fix) in [
        (r#"*"view=. "*) exit 1"#, "range 0", "the view is one cell"),
        ("*range=2.5*) exit 1", "range 2.5", "decimals"),
        ("*) [ ${#rest} -gt 9999 ] && exit 1", "range 64", "17 KB"),
        ("*around=~~~~~~~~*) exit 1", "an island of one cell", "no open step"),
        ("*others=*' '*) exit 1", "unknown fields", "skip them"),
        ("hello*|turn*|end*) ;; *) echo move WAIT", "unknown lines", "without answering"),
        ("end*) exit", "a second hello", "start afresh"),
    ] {
        let (failed, said) = check(
            &GOOD.replace("do case", &format!("do case \"$kind $rest\" in {mistake};; esac; case")),
        );
        assert_eq!(failed, [probe]);
        assert_has(&said, fix);
    }
}

#[test]
fn a_whole_game_is_played_in_the_setting_that_is_given() {
    let crashes_on = |pattern: &str| {
        GOOD.replace(
            "do case",
            &format!("do case \"$hour $rest\" in {pattern}) exit 3;; esac; case"),
        )
    };
    assert_eq!(check(&crashes_on("hour=499*")).0, ["a whole game"]);

    let dir = TestDir::new();
    dir.write("bot.sh", crashes_on("hour=600*|*range=7*|*around=~~.~~~~~*"))
        .write("spit.txt", "S.")
        .write("roster.toml", "[[entrant]]\nname = 'a'\ncommand = 'bot.sh'");
    for bot in ["bot.sh", "--roster roster.toml"] {
        dir.ok(&format!("check {bot}"));
        for setting in ["--hours 700", "--range 7", "--map spit.txt"] {
            let run = dir.run(&format!("check {bot} {setting}"));
            assert_eq!(run.status, Some(1));
            assert_has(&run.stdout, "FAIL  a whole game");
            assert_eq!(run.stdout.contains("--seed"), bot == "bot.sh", "{}", run.stdout);
        }
    }
    dir.refuses("check bot.sh --map nowhere.txt", 1, "nowhere.txt");
}

#[test]
fn the_advice_for_a_crash_is_a_command_that_repeats_it() {
    for (hour, command) in [
        (20, "play 'my bot.sh' coast --map gen:lakes,size=32 --range 2.5 --turn-ms 9000"),
        (20, "play coast a='my bot.sh' --map 'a map' --start 0,0 --start 2,0"),
        (20, "check 'my bot.sh'"),
        (200, "check 'my bot.sh' --map gen:lakes,size=32 --range 2"),
    ] {
        let dir = TestDir::new();
        let spy = format!(
            "do echo $kind $hour $rest >> heard; [ $hour = hour={hour} ] && [ ! -e first ] && cp heard first; \
             [ $hour = hour={hour} ] && exit 3; [ $kind = hello ] && echo $kind $hour $rest > heard; case"
        );
        dir.write("my bot.sh", GOOD.replace("do case", &spy)).write("a map", "S....");
        let follow = |said: String| {
            let advice = said.split("run `").nth(1).unwrap_or_else(|| panic!("{said}"));
            dir.shell(advice.split('`').next().unwrap())
        };
        let with_logs = follow(dir.run(command).stdout).succeeded();
        assert_eq!(follow(with_logs).status, Some(3));
        assert_eq!(dir.read("heard"), dir.read("first"));
    }
}

#[test]
fn a_bot_that_cannot_play_is_told_once() {
    let (failed, said) = check(&EAST.replace("echo move E", "echo move E; echo move E"));
    assert_eq!(failed, ["an ordinary game"]);
    assert_has(&said, "30 moves more than it had turns");
}

#[test]
fn harmless_quirks_get_advice() {
    let (failed, said) = check(&format!("echo starting; {EAST}"));
    assert!(failed.is_empty());
    for advice in ["`starting`, which is not a reply", "add `hour=H`", "walked into water"] {
        assert_has(&said, advice);
    }
}

#[test]
fn rerun_finds_the_first_move_that_differs() {
    let dir = TestDir::new();
    dir.write("old", "E E S S").write("new", "E E W S");
    dir.ok("play frontier script:old --map plain --start 20,20 --start 22,20 --hours 100 --replay game");
    assert_has(&dir.ok("replay rerun game --seat 0 'explorandum bot frontier'"), "as recorded.");
    assert_eq!(
        dir.ok("replay rerun game --seat 1 script:old"),
        "old played all 5 turns as recorded.\n"
    );
    let run = dir.run("replay rerun game --seat 1 script:new");
    assert_eq!(run.status, Some(1));
    assert_has(
        &run.stdout,
        "new played 2 turns as recorded, and differs at hour 4, on 24,20.\n  Sent:     turn hour=4 x=2 y=0",
    );
    assert_has(&run.stdout, "Recorded: S\n  Now:      W");
}

#[test]
fn rerun_repeats_a_crash_and_shows_when_it_is_fixed() {
    let dir = TestDir::new();
    dir.write("bot.sh", "echo ready; echo move E; echo boom >&2; exit 1")
        .ok("play bot.sh --replay game");
    assert_has(&dir.ok("replay rerun game --seat 0 bot.sh"), "| boom");
    let fixed: Value = serde_json::from_str(
        &dir.write("bot.sh", EAST).run("replay rerun game --seat 0 bot.sh --json").stdout,
    )
    .unwrap();
    let difference = &fixed["difference"];
    assert_eq!(
        [&difference["hour"], &difference["recorded"], &difference["played"]],
        [&json!(2), &json!("crashed"), &json!("E")]
    );
}

#[test]
fn the_transcript_is_exactly_the_bots_input() {
    let dir = TestDir::new();
    dir.write("bot.sh", format!("tee heard | {{ {EAST}; }}")).ok("play bot.sh random --logs logs");
    assert_eq!(dir.read("logs/0-bot.transcript"), dir.read("heard"));
}

#[test]
fn version_help_and_completions() {
    let dir = TestDir::new();
    assert_eq!(dir.ok("--version"), concat!("explorandum ", env!("CARGO_PKG_VERSION"), "\n"));
    for command in
        ["", "play", "replay", "plan", "map", "check", "tournament", "standings", "compare"]
    {
        assert_has(&dir.ok(&format!("{command} --help")), "Examples:");
    }
    for shell in ["bash", "zsh", "fish"] {
        assert_has(&dir.ok(&format!("completions {shell}")), "shared-start");
    }
}
