use serde_json::json;

use crate::support::*;

const QUICK: &str = "--map haven --map lakes --hours 100 --seed 1";

#[test]
fn it_stops_as_soon_as_it_knows() {
    let dir = TestDir::new();
    let better = dir.json(&format!("compare frontier random {QUICK} --json"));
    assert_eq!((&better["verdict"], &better["pairs"]), (&json!("better"), &json!(30)));
    let worse = dir.json(&format!("compare random frontier {QUICK} --json"));
    assert_eq!((&worse["verdict"], &worse["new"]), (&json!("worse"), &better["old"]));
    assert_eq!(worse["interval"][0], -better["interval"][1].as_f64().unwrap());
}

#[test]
fn a_bot_is_no_different_from_itself_since_games_are_paired() {
    let same = TestDir::new().json(&format!("compare coast coast --field random {QUICK} --json"));
    assert_eq!((&same["verdict"], &same["difference"]), (&json!("no_different"), &json!(0.0)));
    assert!(same["interval"][1].as_f64().unwrap() < 0.01);
}

#[test]
fn jobs_change_nothing_and_it_may_give_up() {
    let dir = TestDir::new();
    let run = |jobs| dir.ok(&format!("compare coast frontier --solo {QUICK} --jobs {jobs}"));
    assert_eq!(run(1), run(4));
    assert_has(&dir.ok(&format!("compare coast frontier {QUICK} --max-pairs 5")), "Undecided");
}

#[test]
fn failures_are_explained() {
    let shown = TestDir::new()
        .bot("bot", "say ready; say move up")
        .ok(&format!("compare bot coast {QUICK}"));
    assert_has(&shown, "bot is worse than coast");
    assert_has(&shown, "bot failed in 30 games, first at hour 0:\n  It answered `move up`.");
}
