use std::process::Stdio;

use serde_json::json;

use crate::support::*;

#[test]
fn with_no_arguments_it_shows_a_whole_game() {
    let dir = TestDir::new();
    let shown = dir.ok("play");
    let (title, _) = shown.split_once('\n').unwrap();
    let seed = title.strip_prefix("haven, range 5, 500 hours, seed ").unwrap();
    assert!(seed.parse::<u64>().unwrap() < 1 << 53);
    assert_has(&shown, "available cells were claimed");
    assert_eq!(dir.ok(&format!("play --seed {seed}")), shown);
}

#[test]
fn a_game_worked_out_by_hand() {
    let dir = TestDir::new();
    dir.write("strip.txt", "S...\n").write("east", "E n WAIT E E").write("idle", "");
    let game = dir.json("play a=script:east script:idle --map strip.txt --range 1 --hours 8 --start 0,0 --start 3,0 --seed 5 --json");
    // The explorer claims three columns and the sea to the west. Its last step would end in hour 9.
    let players = json!([
        {"name": "a", "start": [0, 0], "cells": 10, "score": 0.7143, "moves": 4, "blocked": 1, "status": "ok"},
        {"name": "idle", "start": [3, 0], "cells": 4, "score": 0.2857, "moves": 0, "blocked": 0, "status": "ok"},
    ]);
    let expected = json!({"map": "strip", "range": 1, "hours": 8, "seed": 5, "available": 14,
        "digest": game["digest"], "players": players});
    assert!(game["players"][0]["think_ms"].is_number() && game["digest"].is_string());
    assert_eq!(without_timings(game), expected);
}

#[test]
fn the_picture_is_legible_without_colour() {
    let dir = TestDir::new();
    dir.write("map", "S.^.\n....\n").write("idle", "");
    let shown = dir.ok("play script:idle script:idle --map map --range 1 --start 0,0 --start 3,0");
    let picture: Vec<_> = shown.lines().skip(1).take(3).collect();
    assert_eq!(picture, ["  a     b", "a @AAA^b@Bb", "  AA....BB"]);
}

#[test]
fn the_picture_fits_the_terminal() {
    let dir = TestDir::new();
    for colour in ["", "CLICOLOR_FORCE=1", "CLICOLOR_FORCE=1 COLORTERM=truecolor"] {
        let mut command = dir.command("play --map continent --hours 9");
        command.envs(colour.split(' ').filter_map(|setting| setting.split_once('=')));
        let shown = Run::from(command.env("COLUMNS", "80").env("LINES", "40").output().unwrap())
            .succeeded();
        assert_eq!(shown.contains('\x1b'), !colour.is_empty());
        let plain = anstream::adapter::strip_str(&shown).to_string();
        assert!(
            plain.lines().count() <= 40 && plain.lines().all(|line| line.chars().count() <= 80),
            "{plain}"
        );
    }
}

#[test]
fn names_come_from_the_argument_then_ready_then_the_file() {
    let dir = TestDir::new();
    dir.bot("named", "say ready Ada L; say retire").bot("my bots/plain", GOES_EAST);
    let game = dir.json("play x=named named 'my bots/plain' random random --hours 4 --json");
    assert_eq!(each(&game, "name"), json!(["x", "Ada L", "plain", "random#1", "random#2"]));
    assert_eq!(each(&game, "status"), json!(vec!["ok"; 5]));
}

#[test]
fn a_shared_start_puts_all_on_one_point() {
    let starts =
        each(&TestDir::new().json("play random random random --shared-start --json"), "start");
    assert!(starts[0].is_array() && starts[0] == starts[1] && starts[1] == starts[2]);
}

#[test]
fn the_limits_themselves_are_allowed() {
    let dir = TestDir::new();
    let game =
        dir.json(&format!("play {} --range 64 --hours 6 --map tiny --json", "random ".repeat(32)));
    assert_eq!(game["players"].as_array().unwrap().len(), 32);
    let game = dir.json("play random --range 0 --hours 0 --json");
    assert_eq!((each(&game, "cells"), each(&game, "moves")), (json!([1]), json!([0])));
}

#[test]
fn wrong_usage_names_the_limit() {
    let dir = TestDir::new();
    dir.refuses("play --range 64.5", 2, "0 to 64");
    dir.refuses("play --range -1", 2, "0 to 64");
    dir.refuses("play --hours 10000001", 2, "0 to 10000000");
    dir.refuses(&format!("play {}", "random ".repeat(33)), 2, "1 to 32 explorers");
    dir.refuses("play random random --start 9,9", 2, "once for each bot");
    dir.refuses("play random --start 9", 2, "such as 12,7");
    dir.refuses("play random --start -1,0", 1, "-1,0 is not on land");
}

#[test]
fn a_missing_bot_is_an_error_before_the_game() {
    let dir = TestDir::new();
    dir.bot("first", "append started")
        .write("bot.c", "")
        .write("data", "")
        .write("moves", "N E\nup");
    for (bot, cause) in [
        ("nobody.py", "there is no bot `nobody.py`"),
        #[cfg(unix)]
        ("'sh gone.sh'", "there is no file `gone.sh`"),
        ("bot.c", "compile it"),
        ("data", if cfg!(unix) { "chmod +x" } else { ".exe, .bat or .cmd" }),
        ("random:fast", "has no settings"),
        ("script:gone", "cannot read gone"),
        ("script:moves", "line 2: `up` is not a move"),
        ("\"sh 'open\"", "cannot split"),
        ("a=", "a bot is empty"),
    ] {
        dir.refuses(&format!("play first {bot} --replay game"), 1, cause);
    }
    assert!(!dir.path("started").exists() && !dir.path("game").exists());
}

#[test]
fn a_script_may_be_saved_in_any_ordinary_way() {
    let dir = TestDir::new();
    let utf16: Vec<_> = "\u{feff}S\r\nE SE\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    dir.write("plain", "S E SE").write("bom", "\u{feff}s\te\r\n\r\nse").write("wide", utf16);
    let digest = |file| dir.json(&format!("play script:{file} --seed 1 --json"))["digest"].clone();
    assert_eq!([digest("bom"), digest("wide")], [digest("plain"), digest("plain")]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let dir = TestDir::new();
    dir.ok("play --map continent --range 30 --replay game");
    let mut command = dir.command("replay export game");
    let mut export = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(export.stdout.take());
    let run = Run::from(export.wait_with_output().unwrap());
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
}
