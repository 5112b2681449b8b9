use serde_json::json;

use crate::support::*;

#[test]
#[ignore = "needs the course's boards"]
fn all_course_boards_load_and_play() {
    let (desk, boards) = (Desk::new(), course_boards());
    assert_eq!(boards.len(), 20);
    for board in boards {
        let game = desk.json(&format!("play random random --map {board} --json"));
        assert_eq!(
            (each(&game, "status"), each(&game, "blocked")),
            (json!(["ok", "ok"]), json!([0, 0]))
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn the_python_starter_takes_a_seat_and_beats_random() {
    let desk = Desk::new();
    std::fs::copy(repository("harness/starters/python/bot.py"), desk.path("bot.py")).unwrap();
    let game = desk.json("play bot.py random --seed 1 --json");
    assert_eq!(each(&game, "status"), json!(["ok", "ok"]));
    assert!(game["players"][0]["cells"].as_u64() > game["players"][1]["cells"].as_u64());
}
