use serde_json::json;

use crate::support::*;

#[test]
fn the_same_seed_and_bots_give_the_same_bytes() {
    let dir = TestDir::new();
    dir.bot("bots/east", GOES_EAST)
        .bot("bots/crash", "say ready; say note bye; say move N; exit 1");
    for (seed, file) in [(7, "first"), (7, "again"), (8, "other")] {
        dir.ok(&format!("play bots/east random bots/crash --seed {seed} --replay {file}"));
    }
    assert_eq!(dir.bytes("first"), dir.bytes("again"));
    assert_ne!(dir.bytes("first"), dir.bytes("other"));
    assert_eq!(dir.list("."), ["again", "bots", "first", "other"]);
}

#[test]
fn export_is_the_result_with_paths_and_claims() {
    let dir = TestDir::new();
    dir.write("map", "S.\n").write("moves", "E NE WAIT");
    let played = dir.json("play script:moves --map map --range 1 --hours 6 --replay game --json");
    std::fs::remove_file(dir.path("map")).unwrap();
    let mut expected = without_timings(played);
    expected["players"][0]["path"] = json!([[0, 0, 0], [2, 1, 0], [5, 1, 0], [6, 1, 0]]);
    expected["claims"] = json!([
        [0, -1, 0],
        [1, -1, 0],
        [-1, 0, 0],
        [0, 0, 0],
        [1, 0, 0],
        [2, 0, 0],
        [0, 1, 0],
        [1, 1, 0]
    ]);
    assert_eq!(dir.json("replay export game"), expected);
}

#[test]
fn show_gives_the_position_and_the_notes_of_an_hour() {
    let dir = TestDir::new();
    dir.write("map", "S....\n")
        .bot("bot", "say ready; say note one; say move E; say note two; times 2 say move E");
    dir.ok("play bot --map map --range 0 --replay game");
    let at_3 = dir.ok("replay show game --hour 3");
    assert_has(&at_3, "\nAA@A......\n");
    assert!(at_3.contains("bot: two") && !at_3.contains("one") && !at_3.contains("crashed"));
    assert_has(&dir.ok("replay show game --hour 0"), "bot: one");
    assert_has(&dir.ok("replay show game"), "bot (seat 0): crashed at hour 6");
    dir.refuses("replay show game --hour 501", 2, "ends at hour 500");
}

#[test]
fn a_bad_replay_is_refused_with_the_reason() {
    let dir = TestDir::new();
    dir.ok("play --replay game");
    assert_has(&dir.ok("replay verify game"), "game: ok");
    let mut bytes = dir.bytes("game");
    dir.write("cut", &bytes[..bytes.len() / 2]).write("text", "not a replay at all");
    bytes[700] ^= 4;
    dir.write("flipped", bytes);
    let newer = repository("tests/fixtures/from-the-future.replay");
    std::fs::copy(newer, dir.path("future")).unwrap();
    for command in ["verify", "export", "show"] {
        for (file, cause) in [
            ("cut", "truncated"),
            ("flipped", "damaged"),
            ("future", "newer"),
            ("text", "not an Explorandum replay"),
        ] {
            dir.refuses(&format!("replay {command} {file}"), 1, cause);
        }
    }
}

#[test]
fn a_replay_that_cannot_be_written_stops_the_game_before_it_starts() {
    let dir = TestDir::new();
    dir.bot("bot", "append started");
    dir.refuses("play bot --replay missing/game", 1, "check that its folder exists");
    dir.refuses("play bot --replay .", 1, "it is a folder");
    assert!(!dir.path("started").exists());
}

#[test]
#[cfg(unix)]
fn a_game_that_is_cut_off_leaves_the_old_replay() {
    let dir = TestDir::new();
    dir.write("game", "old");
    // The limit on file size ends the harness in the middle of writing.
    let run =
        dir.shell("ulimit -f 4; explorandum play random --hours 100000 --replay game --force");
    assert!(run.status.is_none_or(|status| status > 128), "{}", run.stderr);
    assert_eq!((dir.read("game"), dir.list(".")), ("old".into(), vec!["game".into()]));
}

#[test]
fn every_format_version_still_opens() {
    let dir = TestDir::new();
    for version in 1..=explorandum_core::replay::VERSION {
        let fixture = |extension| repository(&format!("tests/fixtures/v{version}.{extension}"));
        std::fs::copy(fixture("replay"), dir.path("game")).unwrap();
        let expected: serde_json::Value =
            serde_json::from_slice(&std::fs::read(fixture("json")).unwrap()).unwrap();
        assert_eq!(dir.json("replay export game"), expected);
        assert_has(&dir.ok("replay verify game"), "ok");
        assert_has(&dir.ok("replay show game --hour 0"), "talker: héllo");
    }
}
