//! The two positions here are those that `docs/planning.md` draws.

use serde_json::json;

use crate::support::*;

/// Seat 0 stands in the west, and seat 1 in the middle of the short way east.
fn ford() -> TestDir {
    let dir = TestDir::new();
    dir.write("map", "S........~.\n.^^^^^^^.~~\n.^^^^^^^.~~\n.........~~\n").write("idle", "");
    dir.ok("play script:idle script:idle --map map --range 2 --hours 0 --start 0,0 --start 5,0 --replay game");
    dir
}

/// Seat 1 has walked the northern row from east to west, and seen the two south of it.
fn field() -> TestDir {
    let dir = TestDir::new();
    dir.write("map", "S......\n.......\n.......\n").write("idle", "").write("west", "W W W W");
    dir.ok("play script:idle script:west --map map --range 2 --hours 8 --start 0,0 --start 6,0 --replay game");
    dir
}

#[test]
fn difficulty_goes_round_a_rival_where_steps_go_through() {
    let dir = ford();
    let short = dir.json("plan game --hour 0 --seat 0 --to 8,0 --cost steps --json");
    // Two of seat 0's cells, five of the rival's at distances 2, 1, 0, 1, 2, and one unclaimed.
    assert_eq!(
        (&short["cost"], &short["difficulty"]),
        (&json!(8), &json!(2 + 2 + 6 + 10 + 6 + 2 + 1))
    );
    assert_eq!(short["moves"], json!(vec!["E"; 8]));
    let easy = dir.json("plan game --hour 0 --seat 0 --to 8,0 --cost difficulty --json");
    assert_eq!(
        (&easy["cost"], &easy["steps"], &easy["hours"]),
        (&json!(12), &json!(12), &json!(26))
    );
    assert_eq!(easy["path"][3], json!([1, 3]));
}

#[test]
fn difficulty_crosses_where_the_rival_is_weakest() {
    let dir = field();
    let plan = |cost| dir.json(&format!("plan game --seat 0 --to 6,0 --cost {cost} --json"));
    assert_eq!((&plan("steps")["difficulty"], &plan("hours")["cost"]), (&json!(51), &json!(12)));
    assert_eq!(
        plan("difficulty")["path"],
        json!([[0, 0], [1, 1], [2, 2], [3, 2], [4, 2], [5, 1], [6, 0]])
    );
    assert_eq!(plan("difficulty")["cost"], 1 + 2 + 2 + 2 + 6 + 10);
}

#[test]
fn the_hour_chooses_the_position() {
    let dir = field();
    let from = |hour| {
        dir.json(&format!("plan game --seat 1 --hour {hour} --to 0,2 --json"))["from"].clone()
    };
    assert_eq!([from(0), from(3), from(4)], [json!([6, 0]), json!([5, 0]), json!([4, 0])]);
}

#[test]
fn a_raid_leaves_its_own_land_at_once_and_the_best_source_is_found() {
    let dir = ford();
    let raid = dir.json("plan game --seat 0 --to 5,0 --raid --from best --cost steps --json");
    assert_eq!(raid["path"], json!([[2, 0], [3, 0], [4, 0], [5, 0]]));
    let round = dir.json("plan game --seat 0 --to 5,0 --raid --from 0,2 --cost steps --json");
    assert_eq!((&round["path"][1], &round["cost"]), (&json!([1, 3]), &json!(12)));
}

#[test]
fn the_path_is_drawn() {
    let shown = ford().ok("plan game --seat 0 --to 8,0 --cost difficulty");
    assert_has(&shown, "++AAAABBBB@BBBBB##");
    assert_has(&shown, "..**************..");
    assert_has(&shown, "12 steps, 26 hours, difficulty 12\nS S SE E E E E E E NE N N");
}

#[test]
fn a_long_path_outgrows_the_first_storage() {
    let dir = TestDir::new();
    dir.write("map", (".".repeat(300) + "\n").repeat(300));
    dir.ok("play random --map map --hours 0 --start 0,0 --replay game");
    assert_eq!(dir.json("plan game --seat 0 --to 299,299 --json")["cost"], 3 * 299);
}

#[test]
fn an_impossible_request_says_why() {
    let dir = ford();
    for (request, status, cause) in [
        ("--seat 0 --to 9,0", 1, "the target 9,0 is water"),
        ("--seat 0 --to 8,0 --from 1,1", 1, "the source 1,1 is a mountain"),
        ("--seat 0 --to 10,0", 1, "no way over land from 0,0 to 10,0"),
        ("--seat 0 --to 8,0 --raid", 1, "8,0 is unclaimed"),
        ("--seat 0 --to 1,0 --raid", 1, "1,0 is seat 0's"),
        ("--seat 0 --to 5,0 --raid --from 4,0", 1, "source must be seat 0's, and 4,0 is seat 1's"),
        ("--seat 0 --to 5,0 --raid", 1, "enters a cell of seat 0's own"),
        ("--seat 2 --to 5,0", 2, "give --seat 0 to 1"),
        ("--seat 0 --to 5,0 --hour 1", 2, "ends at hour 0"),
    ] {
        dir.refuses(&format!("plan game {request}"), status, cause);
    }
}
