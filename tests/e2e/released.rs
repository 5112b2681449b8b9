//! Tournaments that earlier releases left half finished still resume.

use crate::support::*;

fn setup() -> TestDir {
    let dir = TestDir::new();
    dir.copy(&repository("tests/fixtures/v1.unfinished"), "");
    dir
}

#[test]
#[cfg(unix)]
fn the_same_command_resumes_to_the_known_result() {
    let dir = setup();
    let run = dir.run(
        "tournament --roster roster.toml script:west script:west --map cove.txt \
         --map gen:lakes,size=16,seed=5 --range 2,3.5 --hours 14 --seats 2 --rounds 2",
    );
    assert_has(&run.stderr, "12 games to play, into tournament-5c0c6233");
    assert!(!run.stderr.contains("changed"), "{}", run.stderr);
    let known = std::fs::read(repository("tests/fixtures/v1.unfinished.json")).unwrap();
    let known: serde_json::Value = serde_json::from_slice(&known).unwrap();
    let resumed = standings(&dir, "tournament-5c0c6233");
    for (key, value) in without_move_times(known).as_object().unwrap() {
        assert_eq!(&resumed[key], value, "{key}");
    }
}

#[test]
fn the_default_field_resumes_too() {
    let dir = setup();
    let run = dir.run("tournament --hours 6 --rounds 1");
    assert_has(&run.stderr, "4 games to play, into tournament-19de9147");
    assert_has(&run.stderr, "pioneer has changed since this tournament began");
    assert_has(&run.succeeded(), "8 of 8 games");
    assert_eq!(
        standings(&dir, "tournament-19de9147")["changed_bots"],
        serde_json::json!(["pioneer"])
    );
}

#[test]
#[cfg(unix)]
fn a_stored_list_of_a_bots_files_still_detects_a_change() {
    for is_edited in [false, true] {
        let dir = setup();
        dir.copy(&repository("tests/fixtures/v1.bot-files"), "t");
        if is_edited {
            dir.write("zigzag/ways.txt", dir.read("zigzag/ways.txt") + "\n");
        }
        let run =
            dir.run("tournament --roster roster.toml --map cape --hours 6 --rounds 2 --out t");
        assert_has(&run.stderr, "1 game to play");
        assert_eq!(run.stderr.contains("in ways.txt"), is_edited, "{}", run.stderr);
    }
}

#[test]
#[cfg(unix)]
fn a_stored_snapshot_plays_on_when_the_original_is_broken() {
    let dir = setup();
    dir.copy(&repository("tests/fixtures/v1.snapshots"), "t");
    let run = dir
        .write("zigzag/bot.sh", "exit 1")
        .run("tournament --roster roster.toml --map cape --hours 6 --rounds 2 --out t");
    assert_has(&run.stderr, "1 game to play");
    assert_has(&run.stderr, "in bot.sh, and its old version still plays");
    assert_eq!(standings(&dir, "t")["overall"][0]["failures"], 0);
}

#[test]
#[cfg(unix)]
fn a_gauntlet_of_format_2_resumes_from_its_folder_and_its_snapshot() {
    let dir = TestDir::new();
    dir.copy(&repository("tests/fixtures/v2.gauntlet"), "");
    let sandbox = if HAS_SANDBOX { "" } else { "--no-sandbox" };
    let run = dir.write("ada/bot.sh", "exit 1").run(&format!("tournament --out t {sandbox}"));
    assert_has(&run.stderr, "5 games to play");
    let rows = standings(&dir, "t")["overall"].take();
    assert_eq!([&rows[0]["mean"], &rows[1]["mean"]], [0.454_082, 0.272_109]);
    assert_has(&dir.read("t/standings.csv"), "\"007\",true");
}
