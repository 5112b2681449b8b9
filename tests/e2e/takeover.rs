//! `explorandum replay rerun --from`

use serde_json::{Value, json};

use crate::support::*;

const GAME: &str = "--map haven --range 3 --hours 120 --seed 4";

fn cells(report: &Value, key: &str) -> Vec<u64> {
    each(report, key).as_array().unwrap().iter().map(|cells| cells.as_u64().unwrap()).collect()
}

#[test]
fn the_same_bot_plays_the_same_game_from_any_hour() {
    let dir = TestDir::new();
    let played = dir.json(&format!("play coast frontier random {GAME} --replay old --json"));
    for (seat, bot, hour) in [(0, "coast", 0), (1, "frontier", 61), (2, "random", 120)] {
        let new = format!("new{seat}");
        let report = dir.json(&format!(
            "replay rerun old --seat {seat} --from {hour} {bot} --replay {new} --json"
        ));
        assert_eq!(
            [cells(&report, "cells"), cells(&report, "recorded")],
            [(); 2].map(|()| cells(&played, "cells"))
        );
        assert_has(&dir.ok(&format!("replay verify {new}")), played["digest"].as_str().unwrap());
    }
}

#[test]
fn the_bot_is_shown_the_past_and_the_rivals_repeat_their_moves_notes_and_failures() {
    let dir = TestDir::new();
    dir.write("east", "E ".repeat(60)).write("turned", "E E E E E ".to_owned() + &"S ".repeat(55));
    dir.bot("south", "play say note going south,say move S");
    dir.bot("talker", "play say note chatter,say move W").bot("crasher", "say ready");
    let rivals = format!("./talker ./crasher {GAME}");
    dir.ok(&format!("play script:east {rivals} --replay old"));
    let told = dir.ok("replay rerun old --seat 0 --from 9 ./south --replay new --logs new-logs");

    let expected = dir.json(&format!("play script:turned {rivals} --json --logs logs"));
    let new = dir.json("review new --json");
    assert_eq!(new["digest"], expected["digest"]);
    assert_eq!(each(&new, "name"), json!(["south from hour 9", "talker", "crasher"]));
    assert_eq!(each(&new, "status"), json!(["ok", "ok", "crashed"]));
    assert_eq!(dir.read("new-logs/0-south.transcript"), dir.read("logs/0-turned.transcript"));
    assert_has(&told, &format!("seat 0 ends with {} cells", expected["players"][0]["cells"]));

    let shown = |hour| dir.ok(&format!("replay show new --hour {hour}"));
    assert!(shown(8).contains("talker: chatter") && !shown(8).contains("going south"));
    assert_has(&shown(10), "going south");
}

#[test]
fn a_finding_offers_the_command_and_a_crashed_seat_can_be_taken_over() {
    let dir = TestDir::new();
    dir.bot("crasher", "say ready;say move E");
    dir.ok(&format!("play ./crasher coast {GAME} --replay 'my game'"));
    let finding = &dir.json("review 'my game' --json")["players"][0]["findings"][0];
    let command = finding["command"].as_str().unwrap();
    assert_has(&dir.ok("review 'my game'"), command);
    // Windows's own quotes are not those that the tests split by.
    let arguments = command.strip_prefix("explorandum ").unwrap().replace('"', "'");
    let report = dir.json(&format!("{arguments} --replay new --json"));
    assert!(report["from"] == 2 && cells(&report, "cells")[0] > 2 * cells(&report, "recorded")[0]);
    assert_eq!(each(&dir.json("review new --json"), "status"), json!(["ok", "ok"]));
    dir.refuses("replay rerun 'my game' --seat 0 --from 3 coast", 2, "give --from 0 to 2");
}

#[test]
fn a_failure_counts_once_the_bot_has_the_seat_and_is_an_error_before() {
    let dir = TestDir::new();
    dir.bot("crasher", "say ready;say move E");
    dir.ok(&format!("play coast frontier {GAME} --replay old"));
    let report = dir.json("replay rerun old --seat 0 --from 1 ./crasher --replay new --json");
    assert_eq!(
        dir.json("review new --json")["players"][0]["failure"]["hour"],
        report["failure"]["hour"]
    );
    assert!(cells(&report, "cells")[0] < cells(&report, "recorded")[0]);

    let run = dir.run("replay rerun old --seat 0 --from 50 ./crasher --replay none");
    assert_has(&run.stderr, "failed before hour 50");
    assert!(run.status == Some(1) && !dir.path("none").exists());
}

#[test]
fn a_bot_that_retires_is_asked_no_more_even_before_it_has_the_seat() {
    let dir = TestDir::new();
    dir.bot("quitter", "say ready;say move E;say retire");
    dir.ok(&format!("play coast frontier {GAME} --replay old"));
    let report = dir.json("replay rerun old --seat 0 --from 50 ./quitter --json");
    assert!(report["failure"].is_null() && report["retired"].as_u64().unwrap() <= 3);
    assert_has(&dir.ok("replay rerun old --seat 0 --from 50 ./quitter"), "quitter retired at hour");
}

#[test]
fn mistakes_are_named_and_the_old_replay_is_kept() {
    let dir = TestDir::new();
    dir.ok(&format!("play coast {GAME} --replay old"));
    let old = dir.bytes("old");
    dir.refuses("replay rerun old --seat 0 --from 121 coast", 2, "give --from 0 to 120");
    dir.refuses("replay rerun old --seat 0 coast --replay new", 2, "--from");
    assert_ne!(dir.run("replay rerun old --seat 0 --from 5 random --replay old").status, Some(0));
    assert_eq!(dir.bytes("old"), old);
}
