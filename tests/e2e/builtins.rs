use serde_json::json;

use crate::support::*;

const RANGES: [u32; 4] = [0, 1, 3, 10];

fn builtins(dir: &TestDir) -> Vec<String> {
    let list = dir.ok("bot --list");
    let rows = list.lines().skip(1).take_while(|line| !line.is_empty());
    rows.map(|row| row.split(' ').next().unwrap().into()).collect()
}

/// Seats every built-in bot, once in process and once over stdio, and compares the replays.
fn assert_all_play_cleanly(maps: impl Iterator<Item = String>) {
    let dir = TestDir::new();
    let bots = builtins(&dir);
    let piped: Vec<_> = bots.iter().map(|bot| format!("'explorandum bot {bot}'")).collect();
    for (seed, map) in maps.enumerate() {
        for range in RANGES {
            let setting =
                format!("--map {map} --range {range} --hours 150 --seed {seed} --turn-ms 0 --json");
            let game = dir.json(&format!("play {} {setting} --replay direct", bots.join(" ")));
            assert_eq!(each(&game, "status"), json!(vec!["ok"; bots.len()]), "{setting}");
            assert_eq!(each(&game, "blocked"), json!(vec![0; bots.len()]), "{setting}");
            dir.ok(&format!("play {} {setting} --replay piped", piped.join(" ")));
            assert!(dir.bytes("direct") == dir.bytes("piped"), "{setting}");
        }
    }
}

#[test]
fn the_list_has_them_all() {
    let listed = builtins(&TestDir::new());
    for bot in ["pioneer", "frontier", "coast", "sectors", "scouts", "cardinal", "flood", "random"]
    {
        assert!(listed.contains(&bot.into()), "{bot}");
    }
}

#[test]
fn all_play_every_bundled_map_unblocked_and_the_same_over_stdio() {
    assert_all_play_cleanly(bundled_maps().map(String::from));
}

#[test]
#[ignore = "needs the course's boards"]
fn all_play_every_course_board_unblocked_and_the_same_over_stdio() {
    assert_all_play_cleanly(course_boards().into_iter());
}

#[test]
fn frontier_alone_claims_every_available_cell_and_retires() {
    let dir = TestDir::new();
    for (map, range) in bundled_maps().flat_map(|map| RANGES.map(|range| (map, range))) {
        let game = dir.json(&format!(
            "play frontier --map {map} --range {range} --hours 1000000 --seed 1 --json"
        ));
        assert_eq!(game["players"][0]["cells"], game["available"], "{map} at range {range}");
        assert!(game["players"][0]["moves"].as_u64().unwrap() < 100_000, "{map} at range {range}");
    }
}

#[test]
fn with_too_little_storage_they_play_on() {
    let dir = TestDir::new();
    let bots = "frontier:tiles=12,slots=100 coast:tiles=12,slots=100 frontier:tiles=1,slots=16 flood:tiles=2,slots=16";
    let game = dir.json(&format!(
        "play {bots} random --map continent --range 3 --hours 6000 --seed 1 --json"
    ));
    let players = game["players"].as_array().unwrap();
    assert!(
        players
            .iter()
            .all(|player| player["blocked"] == 0 && player["moves"].as_u64() >= Some(2000))
    );
    assert!(
        players[..2].iter().all(|player| player["cells"].as_u64() > players[4]["cells"].as_u64())
    );
}

#[test]
#[cfg(unix)]
fn a_second_hello_starts_afresh() {
    let dir = TestDir::new();
    for bot in builtins(&dir) {
        dir.ok(&format!("play a={bot} --hours 200 --logs ."));
        let once = dir.shell(&format!("explorandum bot {bot} < 0-a.transcript")).succeeded();
        let twice = dir
            .shell(&format!("cat 0-a.transcript 0-a.transcript | explorandum bot {bot}"))
            .succeeded();
        assert_has(&once, "move ");
        assert_eq!(twice, once.repeat(2), "{bot}");
    }
}

#[test]
fn a_wrong_setting_is_explained() {
    let dir = TestDir::new();
    dir.refuses("play frontier:depth=3", 1, "it has tiles=N, slots=N");
    dir.refuses("play frontier:tiles=0", 1, "from 1 to 65535");
    dir.refuses("bot nobody", 2, "there is no built-in bot");
}
